import type { Game } from 'boardgame.io';

/** A game without an end, whose state stays the same size: any growth in cost is the host's. */
export const Tally: Game<{ total: number }> = {
  name: 'tally',
  setup: () => ({ total: 0 }),
  moves: { add: ({ G }) => ({ total: G.total + 1 }) },
  turn: { maxMoves: 1 },
};
