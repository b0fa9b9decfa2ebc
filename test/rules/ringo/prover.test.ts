import { expect, test } from 'vitest';
import { seededRandom } from '../../../games/random';
import { allCells } from '../../../games/ringo/cells';
import { makeMove, makePosition } from '../../../games/ringo/notation';
import { Prover, STANDARD } from '../../../games/ringo/puzzles/prover';
import { boardOf } from '../../../games/ringo/puzzles/puzzle';
import { applyMove, legalMoves, victory, type Board } from '../../../games/ringo/rules';
import { shuffled } from '../../../lab/puzzles/self-play';
import { position } from './helpers';

/** The definition of a forced win, on the plain rules. */
function winsWithin(board: Board, moves: number): boolean {
  return legalMoves(board, STANDARD).some((move) => {
    const after = applyMove(board, move);
    const over = victory(after, STANDARD);
    if (over) return over.winner === board.toMove;
    if (moves === 1) return false;
    return legalMoves(after, STANDARD).every((reply) =>
      winsWithin(applyMove(after, reply), moves - 1),
    );
  });
}

/** A few pieces near the castle, where short wins are common. */
function crowdedBoard(seed: number): Board {
  const cells = shuffled(allCells(2), seededRandom(seed));
  const defenders = 1 + (seed % 3);
  return {
    attackers: cells.slice(defenders, defenders + 2 + (seed % 2)),
    defenders: cells.slice(0, defenders),
    castle: Number(seed % 5 === 0),
    toMove: seed % 7 < 4 ? 'attackers' : 'defenders',
  };
}

test('it agrees with a search of every move on the plain rules', () => {
  const prover = new Prover();
  const lengths = Array.from({ length: 60 }, (_, seed) => {
    const board = crowdedBoard(seed);
    const expected = [1, 2, 3].find((moves) => winsWithin(board, moves));
    expect(prover.winsIn(board, 3), makePosition(board, 5)).toBe(expected);
    return expected;
  });
  expect(new Set(lengths)).toEqual(new Set([1, 2, 3, undefined]));
});

test('it finds a win by blocking, which captures nothing', () => {
  const board = boardOf({ position: position('a4 b5 c5 g5 f5 h4', 'a5') });
  expect(new Prover().winningMoves(board, 1).map(makeMove)).toEqual([]);
  const nearly = boardOf({ position: position('a4 b5 c5 h5 f5', 'a5') });
  expect(new Prover().winningLine(nearly, 1).map(makeMove)).toEqual(['f5-g5']);
  const byStep = boardOf({
    position: position('a5 a4', 'b5 c5 h5 g5 b4 c4 h4 g4 a2', 'defenders'),
  });
  expect(new Prover().winningLine(byStep, 1).map(makeMove)).toEqual(['a2-a3']);
});
