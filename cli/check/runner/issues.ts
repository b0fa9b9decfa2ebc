// Words for what went wrong in a step.

import { inspect } from 'node:util';
import { describeCall, type Issue, type Play } from '../jobs';
import type { Attempt } from './rules';

/** `play` is one that was tried and not kept. `isGuess` blames the issue on its being a guess. */
export type Report = (issue: Issue, play?: Play, isGuess?: boolean) => void;

/** A value on one short line. */
export function show(value: unknown): string {
  const text = inspect(value, { depth: 1, breakLength: Infinity, compact: true });
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

/** `subject` threw. With no place in the source, errors that differ only in numbers count as one. */
export function thrown(kind: Issue['kind'], subject: string, error: unknown): Issue {
  const text = error instanceof Error ? String(error) : show(error);
  const stack = error instanceof Error ? error.stack : undefined;
  return { kind, id: text.replace(/\d+/g, ''), message: `${subject} throws ${text}`, stack };
}

/** The part of a state that a path lies in, such as `G.hands` for `G.hands[2].size`. */
function partOf(path: string): string {
  return /^\w+(\.[\w$]+)?/.exec(path)![0];
}

export function issueOf(attempt: Attempt, play?: Play, isListed = false): Issue | undefined {
  if (attempt.type === 'state' || attempt.type === 'rejected') return undefined;
  const subject = describeCall(play);
  if (attempt.type === 'threw') return thrown('throw', subject, attempt.error);
  if (attempt.type === 'refused') {
    const { reason, stack } = attempt;
    const lead =
      play && isListed ? `ai.enumerate lists ${subject}, which is refused` : `${subject} fails`;
    return { kind: 'refused', id: `${play?.name} ${reason}`, message: `${lead}: ${reason}`, stack };
  }
  const { found } = attempt.fault;
  const path = attempt.fault.path.slice(1);
  const message = `After ${subject}, ${path} is ${found}, which JSON does not keep`;
  // A wrong argument can leave a `NaN` or a gap, but no `Set`.
  const isCertain = /^an? (?!named|circular)/.test(found);
  return { kind: 'not-json', id: `${partOf(path)} ${found}`, message, isCertain };
}
