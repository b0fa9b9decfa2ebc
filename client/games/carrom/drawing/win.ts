// Who has just won what, for the table to celebrate.

import type { PlayerID } from 'boardgame.io';
import type { Colour } from '../../../../games/carrom/geometry';
import { pointsIn } from '../../../../games/carrom/score';
import { seatsOf, sideOf } from '../../../../games/carrom/seats';
import type { CarromState } from '../../../../games/carrom/state';
import { isDefeat, readOutcome } from '../../../../games/outcome';
import type { Position } from '../../../../games/traits';

export interface Win {
  /** The last thing that it decides. `match` is the end of play, whatever its length. */
  of: 'board' | 'game' | 'match';
  winners: PlayerID[];
}

export function winAt({ G, ctx }: Position<CarromState>): Win | undefined {
  if (ctx.gameover !== undefined) {
    const winners = readOutcome(ctx)?.winners ?? [];
    return winners.length > 0 ? { of: 'match', winners } : undefined;
  }
  if (G.last?.racked !== 'next-board') return undefined;
  const newGame = G.sheet[G.sheet.length - 1].length === 0;
  const boards = G.sheet.at(newGame ? -2 : -1) ?? [];
  const points = pointsIn(newGame ? boards : boards.slice(-1));
  if (points[0] === points[1]) return undefined;
  const side = points[0] > points[1] ? 0 : 1;
  return { of: newGame ? 'game' : 'board', winners: seatsOf(side, G.numPlayers) };
}

/** What the table shows at a win: a banner with or without confetti, or one for the losers. */
type Banner = 'confetti' | 'won' | 'lost';

/** A lost match has no banner: the result beside the table says so, and offers what to do next. */
export function bannerFor(
  { of, winners, slam }: Win & { slam?: Colour },
  mySeats?: readonly PlayerID[],
): Banner | undefined {
  if (isDefeat(winners, mySeats)) return of === 'match' ? undefined : 'lost';
  return slam || of !== 'board' ? 'confetti' : 'won';
}

/**
 * The slam that ends `states`, if there is one: a side clears its coins and the queen in its first
 * turn of a board that began with a break.
 */
export function slamIn(states: readonly CarromState[]): Colour | undefined {
  const final = states.at(-1)?.last;
  if (final?.move !== 'strike' || final.verdict.ending?.finish !== 'cleared') return undefined;
  const start = states.findLastIndex((G, index) => index < states.length - 1 && G.breakTries > 0);
  if (start < 0) return undefined;
  const strokes = states
    .slice(start + 1)
    .flatMap(({ last }) => (last?.move === 'strike' ? [last] : []));
  const run = strokes.slice(strokes.findIndex(({ seat }) => sideOf(seat) === sideOf(final.seat)));
  const isSlam =
    run.every(({ seat }) => seat === final.seat) &&
    run.some(({ verdict }) => verdict.queen === 'covered');
  return isSlam ? final.colour : undefined;
}
