// Plays a saved match again under the present rules.

import type { ExportedStep } from '../../../protocol/export';
import { describeCall, type Finding, type Issue, type Play, type Start } from '../jobs';
import { note } from '../journal';
import { issueOf, show } from './issues';
import { runStep } from './repeat';
import { parseState, type Rules } from './rules';
import { findDifference } from './values';

type Saved = NonNullable<ExportedStep['state']>;

function compare(saved: Saved, made: Saved, play?: Play): Issue | undefined {
  const difference = findDifference(saved, made);
  if (!difference) return undefined;
  const [was, is] = difference.values.map(show);
  const message = `After ${describeCall(play)}, ${difference.path} was ${was}, and now is ${is}`;
  return { kind: 'differs', id: '', message };
}

interface Replayed {
  /** Up to the first difference. */
  steps: ExportedStep[];
  finding?: Finding;
}

/** Each play starts from the saved state before it, so a step that no rule made is taken as it is. */
export function replay(rules: Rules, start: Start, saved: ExportedStep[]): Replayed {
  const steps: ExportedStep[] = [];
  const plays: Play[] = [];
  for (const [index, step] of saved.entries()) {
    const play = step.play && 'name' in step.play ? step.play : undefined;
    const before = steps.at(-1)?.state;
    let { state } = step;
    let issue: Issue | undefined;
    if (!step.edited && (index === 0 || (play && before))) {
      const from = play && { json: JSON.stringify({ ...before, _stateID: index - 1 }), play };
      const attempt = runStep({ start, index, from }, rules);
      issue =
        attempt.type === 'rejected'
          ? { kind: 'differs', id: '', message: `validateSetupData says: ${attempt.reason}` }
          : issueOf(attempt, play);
      if ('json' in attempt && attempt.json) {
        const { G, ctx, plugins } = parseState(attempt.json);
        // Some plugins draw ids with `Math.random`, and many games deal with it.
        const isUnseeded = Object.keys(attempt.calls).length > 0;
        const made = { G, ctx, plugins: isUnseeded && state ? state.plugins : plugins };
        if (state && !(isUnseeded && index === 0)) issue ??= compare(state, made, play);
        state ??= made;
      }
    }
    steps.push({ play: step.play, state });
    // Only their number is read, so a step without a play needs none.
    if (index > 0) plays.push(play!);
    if (issue) return { steps, finding: { ...issue, plays, failed: true } };
    if (index > 0) note('kept');
  }
  return { steps };
}
