/** Moves and positions as text: `b5-b4`, `.AAAAAAA/......../......../......../.D.D.D.D 0 a`. */

import type { Parsed } from '../parse';
import type { Problem } from '../traits';
import { cellAt, SECTORS } from './cells';
import { occupant, type Board, type RingoMove } from './rules';

export interface PositionProblem extends Problem<
  | 'position-parts'
  | 'position-rings'
  | 'position-ring-length'
  | 'position-piece'
  | 'position-castle'
  | 'position-side'
> {
  /** The text at fault, or for `position-rings` how many rings there are. */
  found: string;
  ring?: number;
}

export const RING_COUNTS = [5, 6] as const;

/** In characters, many times what a position needs. `normalize` can take quadratic time. */
const POSITION_LIMIT = 1000;

/** The start of some input, short enough to quote in a message. */
export function excerpt(text: string): string {
  return text.length > 24 ? `${text.slice(0, 24).replace(/\p{Surrogate}$/u, '')}…` : text;
}

/** `b5-b4`, `b2xd2`, `c1-o`. */
export function makeMove({ from, to, captured }: RingoMove): string {
  return `${from}${captured ? 'x' : '-'}${to}`;
}

const LETTERS = { attackers: 'A', defenders: 'D', empty: '.' };

/** The rings from the outermost in, the attackers in the castle, and the side to move. */
export function makePosition(board: Board, rings: number): string {
  const rows = Array.from({ length: rings }, (_, row) =>
    SECTORS.map(
      (_name, sector) => LETTERS[occupant(board, cellAt(sector, rings - row)) ?? 'empty'],
    ).join(''),
  );
  return `${rows.join('/')} ${board.castle} ${board.toMove[0]}`;
}

/** Reads any well-formed position, in either case, also one in which the game is over. */
export function parsePosition(
  text: string,
): Parsed<{ board: Board; rings: number }, PositionProblem> {
  // Normalising turns the ellipsis that a phone makes of three dots back into dots.
  const parts = text.length > POSITION_LIMIT ? [] : text.normalize('NFKC').trim().split(/\s+/);
  if (parts.length !== 3) {
    return refuse('position-parts', text, 'expected the rings, the castle and the side to move');
  }
  const [layout, castle, side] = parts;
  const rows = layout.split('/');
  const rings = rows.length;
  if (!RING_COUNTS.some((count) => count === rings)) {
    return refuse('position-rings', `${rings}`, `expected ${RING_COUNTS.join(' or ')} rings`);
  }
  if (!/^[012]$/.test(castle)) {
    return refuse('position-castle', castle, 'expected 0, 1 or 2 attackers in the castle');
  }
  if (!/^[ad]$/i.test(side)) {
    return refuse('position-side', side, 'expected a or d as the side to move');
  }

  const toMove = side.toLowerCase() === 'a' ? 'attackers' : 'defenders';
  const board: Board = { attackers: [], defenders: [], castle: Number(castle), toMove };
  for (const [index, row] of rows.entries()) {
    const ring = rings - index;
    const badCharacter = /[^ADad.]/u.exec(row)?.[0];
    if (badCharacter) {
      return refuse('position-piece', badCharacter, `expected A, D or a dot on ring ${ring}`, ring);
    }
    if (row.length !== SECTORS.length) {
      return refuse('position-ring-length', row, `expected 8 cells on ring ${ring}`, ring);
    }
    for (const sector of SECTORS.keys()) {
      const letter = row[sector].toUpperCase();
      if (letter === LETTERS.attackers) board.attackers.push(cellAt(sector, ring));
      if (letter === LETTERS.defenders) board.defenders.push(cellAt(sector, ring));
    }
  }
  return { value: { board, rings } };
}

function refuse(
  code: PositionProblem['code'],
  text: string,
  expected: string,
  ring?: number,
): { error: PositionProblem } {
  const found = excerpt(text);
  return { error: { code, message: `Bad position: ${expected}, found "${found}"`, found, ring } };
}
