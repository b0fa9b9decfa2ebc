// Finds steps that the state and the seed do not decide, by running them again elsewhere: in another
// copy of the game's module, at another time, with other random numbers.

import { describeCall, type Issue, type Play, type Start } from '../jobs';
import { setAmbient, type Ambient, type AmbientCalls } from './ambient';
import { findDifference, type Difference } from './values';
import { show } from './issues';
import { parseState, type Attempt, type Rules } from './rules';

/** The step that leads to state `index`: the setup, or else a play on the state `json`. */
export interface Step {
  start: Start;
  index: number;
  from?: { json: string; play: Play };
}

type Run = Attempt & { calls: AmbientCalls };

export function runStep(
  { start, index, from }: Step,
  rules: Rules,
  changed?: Partial<Ambient>,
): Run {
  const calls = setAmbient(`${start.seed}/${index}`, changed);
  return { ...(from ? rules.play(from.json, from.play) : rules.setUp(start)), calls };
}

function compare(a: Run, b: Run): Difference | undefined {
  if (a.type !== 'state' || b.type !== 'state') {
    const [first, second] = [a, b].map(({ type }) => (type === 'state' ? 'accepted' : type));
    return findDifference(first, second, 'the result');
  }
  return a.json === b.json ? undefined : findDifference(parseState(a.json), parseState(b.json));
}

function isInPlugin({ path }: Difference): boolean {
  return path.startsWith('plugins.');
}

const ADVICE = {
  random: "Use boardgame.io's random API instead.",
  clock: 'Pass the time as an argument of the move instead.',
  outside:
    'Look for a variable outside G that changes, or that is drawn at random as the file loads.',
};

/** Runs a step again in `other`, `times` times, and names the cause if it then comes out otherwise. */
export function repeatStep(step: Step, first: Run, other: Rules, times: number): Issue | undefined {
  const seed = `${step.start.seed}/${step.index}/again`;
  let difference: Difference | undefined;
  for (let count = 0; count < times; count++) {
    difference ??= compare(first, runStep(step, other, { random: seed, clock: seed }));
  }
  if (!difference) return undefined;

  const { path, values } = difference;
  const inPlugin = isInPlugin(difference);
  // `G` and `ctx` are compared first, so a plugin's own difference never hides theirs.
  function differsWith(only: Partial<Ambient>): boolean {
    const again = compare(first, runStep(step, other, only));
    return again !== undefined && isInPlugin(again) === inPlugin;
  }
  const source = differsWith({ random: seed }) ? 'random' : 'clock';
  const call = differsWith({}) ? undefined : first.calls[source];
  const cause = call?.name ?? 'more than the state';
  return {
    kind: 'not-reproducible',
    id: `${cause} ${inPlugin}`,
    message:
      `${describeCall(step.from?.play)} depends on ${cause}, so the seed does not reproduce it: ` +
      `${path} was ${show(values[0])}, then ${show(values[1])}. ${ADVICE[call ? source : 'outside']}`,
    stack: call?.stack,
    isCertain: true,
    pluginPath: inPlugin ? path : undefined,
  };
}
