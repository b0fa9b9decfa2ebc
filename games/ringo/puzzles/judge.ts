/** Answers a player's moves in a puzzle: from its line while they follow it, and else by search. */

import type { Failure, Mistake, PuzzleJudge, Verdict } from '../../puzzles';
import type { Move } from '../../traits';
import { type Reason, whyWrong } from '../analysis/ideas';
import { toGameMove } from '../match';
import { makeMove } from '../notation';
import { applyMove, judgeMove, type Board, type RingoMove } from '../rules';
import { mostForcing, Prover, STANDARD } from './prover';
import {
  boardOf,
  LONGEST_REFUTATION,
  movesToFind,
  readLine,
  readMove,
  type RingoPuzzle,
} from './puzzle';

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

/** What a move that does not win in time comes to, and the opponent's best play after it. */
function refute(prover: Prover, progress: Progress): { failure: Failure; line: RingoMove[] } {
  const { puzzle, board, written, movesLeft } = progress;
  const loss = prover.winningLine(board, LONGEST_REFUTATION);
  if (loss.length > 0) return { failure: 'lost', line: loss };
  return puzzle.refutations && written.length === 1
    ? { failure: 'no-win', line: [storedReply(progress)] }
    : { failure: 'not-in-time', line: [prover.escape(board, movesLeft + SLOWER_BY)] };
}

/** The right play for the player, whose turn it is. */
function bestLine(
  prover: Prover,
  { puzzle, board, written, onLine, movesLeft }: Progress,
): RingoMove[] {
  return onLine
    ? readLine(board, puzzle.line.slice(written.length))
    : prover.winningLine(board, movesLeft);
}

function mistakeOf(reason: Reason): Mistake<Reason> {
  return {
    theme: reason.idea,
    shown: reason.fault === 'allows' ? 'after' : 'before',
    detail: reason,
  };
}

/** Judges a move that has left the line. `before` is where the try stood without it. */
function judgeBySearch(prover: Prover, progress: Progress, before: Progress): Verdict {
  const { puzzle, board, written, movesLeft } = progress;
  // The tablebases have shown that no other move holds, and that no other first move wins.
  const mayWin = puzzle.goal === 'win' && !(puzzle.refutations && written.length === 1);
  const winsIn = mayWin ? prover.losesIn(board, movesLeft + SLOWER_BY) : undefined;
  if (winsIn === 0) return { is: 'right' };
  if (winsIn !== undefined) {
    if (winsIn > movesLeft) return { is: 'slower' };
    return { is: 'right', reply: toGameMove(mostForcing(prover.longestDefences(board, winsIn))) };
  }

  const { failure, line } = refute(prover, progress);
  const wrong = [readMove(before.board, written.at(-1)!), ...line];
  const reason = whyWrong(before.board, STANDARD, wrong, bestLine(prover, before));
  const mistake = reason && mistakeOf(reason);
  return { is: 'wrong', failure, refutation: line.map(toGameMove), mistake };
}

export function createJudge(): PuzzleJudge<RingoPuzzle> {
  const prover = new Prover();

  return {
    judge(puzzle, played) {
      const progress = replay(puzzle, played);
      if (progress.onLine) return { is: 'right', reply: nextOfLine(progress) };
      return judgeBySearch(prover, progress, replay(puzzle, played.slice(0, -1)));
    },
    hint: (puzzle, played) => toGameMove(bestLine(prover, replay(puzzle, played))[0]),
  };
}
