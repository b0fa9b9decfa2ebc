/** A puzzle as `puzzles.json` holds it, and how to read its position and moves. */

import { unwrap } from '../../parse';
import type { Puzzle } from '../../puzzles';
import type { RingoIdea } from '../analysis/ideas';
import { makeMove, parsePosition } from '../notation';
import { applyMove, legalMoves, type Board, type RingoMove } from '../rules';
import { STANDARD } from './prover';

/** In a puzzle to hold, every wrong move loses within this many of the opponent's moves. */
export const LONGEST_REFUTATION = 5;

export interface RingoPuzzle extends Pick<Puzzle, 'id' | 'goal' | 'rating'> {
  position: string;
  /** Both sides' moves, such as `b2-b1`. The player's are the first and the last. */
  line: string[];
  /** How many of the player's moves in the line give up the piece that moved. */
  sacrifices: number;
  themes?: RingoIdea[];
  /**
   * In a puzzle to win: each reply that the solver says leaves no win, with the wrong first moves
   * that it answers, as `"b1xd1": "c2-c1 e2-e1"`. A search could show only that no win is near.
   * A puzzle without them is proved by search alone, and another first move may win more slowly.
   */
  refutations?: Record<string, string>;
}

export function boardOf({ position }: Pick<RingoPuzzle, 'position'>): Board {
  return unwrap(parsePosition(position)).board;
}

export function readMove(board: Board, written: string): RingoMove {
  const move = legalMoves(board, STANDARD).find((legal) => makeMove(legal) === written);
  if (!move) throw new Error(`${written} is not a legal move`);
  return move;
}

/** Written moves that follow each other from a board. */
export function readLine(board: Board, [first, ...rest]: string[]): RingoMove[] {
  if (!first) return [];
  const move = readMove(board, first);
  return [move, ...readLine(applyMove(board, move), rest)];
}

/** The puzzle's first board, and the board after each move of its line. */
export function boardsOf(puzzle: Pick<RingoPuzzle, 'position' | 'line'>): Board[] {
  const boards = [boardOf(puzzle)];
  for (const [ply, written] of puzzle.line.entries()) {
    boards.push(applyMove(boards[ply], readMove(boards[ply], written)));
  }
  return boards;
}

export function movesToFind({ line }: Pick<RingoPuzzle, 'line'>): number {
  return (line.length + 1) / 2;
}

export function describePuzzle(puzzle: RingoPuzzle): Puzzle<RingoPuzzle> {
  const { id, goal, rating, themes, position } = puzzle;
  return {
    id,
    goal,
    rating,
    themes,
    moves: movesToFind(puzzle),
    setupData: { position },
    solution: puzzle,
  };
}
