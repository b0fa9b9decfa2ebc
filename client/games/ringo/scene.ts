import { type FinishedLeg, legJustEnded, type RingoState } from '../../../games/ringo/match';
import type { Board } from '../../../games/ringo/rules';

/** What there is to draw. */
export interface Scene {
  board: Board;
  rings: number;
  leg: number;
  lastMove: RingoState['lastMove'];
  /** How this leg ended, once it has. */
  ending?: FinishedLeg;
}

/** The leg in play. A second leg starts with no last move, for that one was made in the first. */
export function sceneOf(G: RingoState): Scene {
  return {
    board: G.board,
    rings: G.options.rings,
    leg: G.leg,
    lastMove: legJustEnded(G) ? null : G.lastMove,
    ending: G.finishedLegs[G.leg - 1],
  };
}

/** The board as the last move left it, before the pieces were set up for a second leg. */
export function sceneAfterMove(G: RingoState): Scene {
  const ending = legJustEnded(G);
  if (!ending) return sceneOf(G);
  return { board: ending.board, rings: G.options.rings, leg: 1, lastMove: G.lastMove, ending };
}
