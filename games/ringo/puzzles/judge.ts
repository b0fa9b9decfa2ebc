/** Answers a player's moves in a puzzle: from its line while they follow it, and else by search. */

import type { PuzzleJudge, Verdict } from '../../puzzles';
import type { Move } from '../../traits';
import { toGameMove } from '../match';
import { makeMove } from '../notation';
import { applyMove, judgeMove, type Board, type RingoMove } from '../rules';
import { mostForcing, Prover, STANDARD } from './prover';
import { boardOf, LONGEST_REFUTATION, movesToFind, readMove, type RingoPuzzle } from './puzzle';

/** A win that takes up to this many moves too many is called slower, not wrong. */
const SLOWER_BY = 2;

/** Where a try at a puzzle stands. */
interface Progress {
  puzzle: RingoPuzzle;
  board: Board;
  written: string[];
  /** Whether every move so far is the line's. */
  onLine: boolean;
  /** How many more moves the player has. */
  movesLeft: number;
}

function replay(puzzle: RingoPuzzle, played: Move[]): Progress {
  let board = boardOf(puzzle);
  const written = played.map(({ args: [from, to] }) => {
    const move = judgeMove(board, STANDARD, from, to);
    if (typeof move === 'string') throw new Error(`Illegal move in puzzle ${puzzle.id}: ${move}`);
    board = applyMove(board, move);
    return makeMove(move);
  });
  return {
    puzzle,
    board,
    written,
    onLine: written.every((move, ply) => move === puzzle.line[ply]),
    movesLeft: movesToFind(puzzle) - Math.ceil(played.length / 2),
  };
}

function nextOfLine({ puzzle, board, written }: Progress): Move | undefined {
  const next = puzzle.line.at(written.length);
  return next === undefined ? undefined : toGameMove(readMove(board, next));
}

function storedReply({ puzzle, board, written }: Progress): RingoMove {
  const found = Object.entries(puzzle.refutations ?? {}).find(([, answered]) =>
    answered.split(' ').includes(written[0]),
  );
  if (!found) throw new Error(`Puzzle ${puzzle.id} has no refutation of ${written[0]}`);
  return readMove(board, found[0]);
}

/** Judges a move that has left the line. */
function judgeBySearch(prover: Prover, progress: Progress): Verdict {
  const { puzzle, board, written, movesLeft } = progress;
  const isFirst = written.length === 1;
  // A first move, and every move of a hold, is the only right one.
  const mayWin = puzzle.goal === 'win' && !isFirst;
  const winsIn = mayWin ? prover.losesIn(board, movesLeft + SLOWER_BY) : undefined;
  if (winsIn === 0) return { is: 'right' };
  if (winsIn !== undefined) {
    if (winsIn > movesLeft) return { is: 'slower' };
    return { is: 'right', reply: toGameMove(mostForcing(prover.longestDefences(board, winsIn))) };
  }

  const loss = prover.winningLine(board, LONGEST_REFUTATION);
  if (loss.length > 0) return { is: 'wrong', failure: 'lost', refutation: loss.map(toGameMove) };
  if (isFirst) {
    return { is: 'wrong', failure: 'no-win', refutation: [toGameMove(storedReply(progress))] };
  }
  const reply = prover.escape(board, movesLeft + SLOWER_BY);
  return { is: 'wrong', failure: 'not-in-time', refutation: [toGameMove(reply)] };
}

export function createJudge(): PuzzleJudge<RingoPuzzle> {
  const prover = new Prover();

  return {
    judge(puzzle, played) {
      const progress = replay(puzzle, played);
      if (progress.onLine) return { is: 'right', reply: nextOfLine(progress) };
      return judgeBySearch(prover, progress);
    },
    hint(puzzle, played) {
      const progress = replay(puzzle, played);
      const stored = progress.onLine ? nextOfLine(progress) : undefined;
      return stored ?? toGameMove(prover.winningLine(progress.board, progress.movesLeft)[0]);
    },
  };
}
