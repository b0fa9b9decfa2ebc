import type { LogEntry, State } from 'boardgame.io';
import type { Step } from '../../protocol/record';
import { moveOf } from '../debug/client';

/**
 * The history that ends in the host's state, or nothing if steps before it are missing.
 * A step's index is its state's id. Takebacks and refusals can have replaced known steps,
 * so those are kept only as far as their moves agree with the log.
 */
export function reconcile(
  known: Step[],
  { G, ctx, _stateID }: State,
  log: LogEntry[],
): Step[] | undefined {
  const moves = new Map<number, Step['move']>();
  for (const { action, _stateID: before } of log) {
    if (action.type === 'MAKE_MOVE') moves.set(before + 1, moveOf(action));
  }
  const written = (move: Step['move']): string => JSON.stringify([move?.name, move?.args]);
  const earlier = known.slice(0, _stateID);
  const whole =
    earlier.length === _stateID &&
    earlier.every(({ move }, index) => written(move) === written(moves.get(index)));
  return whole ? [...earlier, { G, ctx, move: moves.get(_stateID) }] : undefined;
}
