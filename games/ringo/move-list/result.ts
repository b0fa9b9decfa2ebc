/**
 * The `result` line of a move list, for an ending that the moves do not show: `defenders win by
 * resignation`, `draw by agreement`, `aborted`. It names a side as it plays in the list's last leg.
 */

import type { Outcome } from '../../traits';
import { seatOf, sideOf } from '../match';

/** Each `reason` of the table's, as it is written. */
const CAUSES: Record<string, string> = {
  resignation: 'by resignation',
  time: 'on time',
  abandonment: 'by abandonment',
  agreement: 'by agreement',
};

/** Matches a line's letters alone, so that any signs and spaces may stand between its words. */
const RESULT_LINE = new RegExp(
  `^result(?:(attackers|defenders)(?:wins?|won)|draw)(?:by|on)(${Object.keys(CAUSES).join('|')})$|^resultaborted$`,
);

const matchResult = (line: string) => RESULT_LINE.exec(line.replace(/[^a-z]/g, ''));

/** Nothing for an ending by the rules. */
export function makeResult(outcome: Outcome, leg: number): string | undefined {
  if (outcome.reason === 'aborted') return 'aborted';
  if (!Object.hasOwn(CAUSES, outcome.reason)) return undefined;
  const verdict = 'winner' in outcome ? `${sideOf(outcome.winner, leg)} win` : 'draw';
  return `${verdict} ${CAUSES[outcome.reason]}`;
}

/** Whether a normalised line gives a result. Any other, such as `result: 1-0`, may be a title. */
export function isResult(line: string): boolean {
  return matchResult(line) !== null;
}

/** The `ctx.gameover` that such a line stands for. */
export function parseResult(line: string, leg: number): Outcome {
  const [, side, reason = 'aborted'] = matchResult(line)!;
  if (!side) return { draw: true, winners: [], reason };
  const winner = seatOf(side === 'attackers' ? side : 'defenders', leg);
  return { winner, winners: [winner], reason };
}
