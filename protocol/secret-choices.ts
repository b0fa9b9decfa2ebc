// A move's name can be a secret as much as its arguments, as with `voteYes` and `voteNo`.

import type { Game, Move, State } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import { argumentRule, seenOf } from '../games/secrets';
import { attempt, tryMove, type SeatMove } from './trials';

const arityOf = (move: Move | null): number | undefined =>
  (typeof move === 'function' ? move : move?.move)?.length;

/**
 * The moves that a spectator could not tell from the one that led from `before` to `after`, although
 * they do something else, with that move itself. Empty if there are none.
 */
export function secretChoices(
  game: Game,
  [before, after]: [State, State],
  move: SeatMove,
): string[] {
  if (move.args.length > 0 || !argumentRule(game)('move', move.name)) return [];
  const { moveNames, flow } = ProcessGameConfig({ ...game });
  const arity = (name: string) => arityOf(flow.getMove(before.ctx, name, move.playerID));
  const seen = (state: State): string =>
    JSON.stringify([attempt(() => seenOf(game, state, null)), state.ctx]);
  const rivals = moveNames.filter((name) => {
    if (name === move.name || arity(name) !== arity(move.name)) return false;
    const other = tryMove(game, before, { ...move, name });
    return (
      other && JSON.stringify(other.G) !== JSON.stringify(after.G) && seen(other) === seen(after)
    );
  });
  return rivals.length > 0 ? [move.name, ...rivals] : [];
}
