import { type FinishedLeg, legJustEnded, type RingoState } from '../../../games/ringo/match';
import type { Board } from '../../../games/ringo/rules';

/** The part of `G` that the board draws. */
export interface BoardSnapshot {
  board: Board;
  rings: number;
  leg: number;
  lastMove: RingoState['lastMove'];
  /** How this leg ended, once it has. */
  ending?: FinishedLeg;
}

/** The leg in play. A second leg starts with no last move, as that was made in the first. */
export function snapshotOf(G: RingoState): BoardSnapshot {
  return {
    board: G.board,
    rings: G.options.rings,
    leg: G.leg,
    lastMove: legJustEnded(G) ? null : G.lastMove,
    ending: G.finishedLegs[G.leg - 1],
  };
}

/** The board as the last move left it, before the pieces were set up for a second leg. */
export function snapshotAfterMove(G: RingoState): BoardSnapshot {
  const ending = legJustEnded(G);
  if (!ending) return snapshotOf(G);
  return { board: ending.board, rings: G.options.rings, leg: 1, lastMove: G.lastMove, ending };
}
