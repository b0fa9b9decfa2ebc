/** Which positions of a game, and beside it, are worth trying as puzzles. */

import { pick, type Random } from '../../games/random';
import { ringOf } from '../../games/ringo/cells';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { applyMove, legalMoves, victory, type Board } from '../../games/ringo/rules';
import { hasValue } from './results';
import { shuffled } from './self-play';

const MOST_BOARDS = 30;
const VARIATIONS_EACH = 10;
const LONGEST_VARIATION = 3;

/** Whether two attackers are near the castle, or few are left. */
function isTense({ attackers, castle }: Board): boolean {
  const rings = [...(castle ? [0] : []), ...attackers.map(ringOf)].sort((a, b) => a - b);
  return rings.length <= 3 || rings[0] + rings[1] <= 4;
}

/** The board after a few random moves, unless they end the game. */
function vary(board: Board, plies: number, random: Random): Board | undefined {
  if (plies === 0) return board;
  const next = applyMove(board, pick(legalMoves(board, STANDARD), random));
  return victory(next, STANDARD) ? undefined : vary(next, plies - 1, random);
}

/**
 * A game's tense boards, and then variations on them. Bots seldom make the slip that leaves exactly
 * one way to win, and a random move is a cheap way to make it.
 */
export function* candidatesOf(game: Board[], random: Random): Generator<Board, void> {
  const tense = game.filter((board) => hasValue(board) && isTense(board));
  const boards = shuffled(tense, random).slice(0, MOST_BOARDS);
  yield* boards;
  for (let round = 0; round < VARIATIONS_EACH; round++) {
    for (const board of boards) {
      const varied = vary(board, 1 + (round % LONGEST_VARIATION), random);
      if (varied) yield varied;
    }
  }
}
