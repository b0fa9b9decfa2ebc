/** Whether one puzzle is too much like another to be worth having. */

import { CASTLE_INDEX, indexOf } from '../../games/ringo/bot/move-codes';
import { cellAt, ringOf, sectorOf, type Cell } from '../../games/ringo/cells';
import { boardsOf, type RingoPuzzle } from '../../games/ringo/puzzles/puzzle';
import type { Board } from '../../games/ringo/rules';

const PLACES = CASTLE_INDEX + 1;

type Symmetry = (cell: Cell) => Cell;

function symmetry(turn: number, direction: 1 | -1): Symmetry {
  return (cell) => cellAt(turn + direction * sectorOf(cell), ringOf(cell));
}

/** The board is the same in a mirror. Turned, it differs by the neutral zone, but looks alike. */
const MIRRORS = [symmetry(0, 1), symmetry(0, -1)];
const TURNS = [1, 2, 3, 4, 5, 6, 7].flatMap((turn) => [symmetry(turn, 1), symmetry(turn, -1)]);

/** How many pieces must stand elsewhere than in an earlier puzzle, or in its mirror image. */
const APART = 3;
/** The same for that puzzle turned, and for the later positions of its line. */
const APART_LOOSELY = 2;

/** A number for each piece, which says its side and its place. */
function piecesOf(board: Board, map: Symmetry = (cell) => cell): number[] {
  return [
    ...board.attackers.map((cell) => indexOf(map(cell))),
    ...board.defenders.map((cell) => PLACES + indexOf(map(cell))),
    ...(board.castle > 0 ? [CASTLE_INDEX] : []),
  ];
}

/** Whether to move, add or remove fewer than `apart` pieces makes the board one of the `others`. */
function isNear(board: Board, others: number[][], apart: number): boolean {
  const pieces = piecesOf(board);
  const present = new Uint8Array(2 * PLACES);
  for (const piece of pieces) present[piece] = 1;
  return others.some((other) => {
    const shared = other.reduce((count, piece) => count + present[piece], 0);
    return Math.max(pieces.length, other.length) - shared < apart;
  });
}

function lineOf({ goal, position, line }: RingoPuzzle, map: Symmetry = (cell) => cell): string {
  const moves = line.join().replaceAll(/[a-h]\d/g, (cell) => map(cell as Cell));
  return `${goal} ${position.at(-1)} ${moves}`;
}

/** Remembers puzzles, and refuses one that is near any of them in its position or its line. */
export class DistinctPuzzles {
  readonly #lines = new Set<string>();
  readonly #starts: number[][] = [];
  readonly #turnedStarts: number[][] = [];
  readonly #laterBoards: number[][] = [];

  /** Returns whether the puzzle was new. */
  add(puzzle: RingoPuzzle): boolean {
    const [start, ...later] = boardsOf(puzzle);
    if (
      this.#lines.has(lineOf(puzzle)) ||
      isNear(start, this.#starts, APART) ||
      isNear(start, this.#turnedStarts, APART_LOOSELY) ||
      isNear(start, this.#laterBoards, APART_LOOSELY) ||
      later.some((board) => isNear(board, this.#starts, APART_LOOSELY))
    ) {
      return false;
    }

    // A line of one move says little of a puzzle, so the same move elsewhere on the board is new.
    const sameLine = puzzle.line.length > 1 ? [...MIRRORS, ...TURNS] : MIRRORS;
    for (const map of sameLine) this.#lines.add(lineOf(puzzle, map));
    this.#starts.push(...MIRRORS.map((map) => piecesOf(start, map)));
    this.#turnedStarts.push(...TURNS.map((map) => piecesOf(start, map)));
    this.#laterBoards.push(...later.flatMap((board) => MIRRORS.map((map) => piecesOf(board, map))));
    return true;
  }
}
