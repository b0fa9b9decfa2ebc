/** How pieces move and capture, and who has won, judged from a single board. */

import {
  CASTLE,
  DIRECTIONS,
  isNeutral,
  isPlace,
  landing,
  neighbour,
  type Cell,
  type Direction,
  type Place,
} from './cells';

export type Side = 'attackers' | 'defenders';

/** The options that change how pieces move. */
export interface Variant {
  rings: number;
  neutralLimit: boolean;
  neutralLeap: boolean;
}

export interface Board {
  /** The attackers outside the castle. A piece that moves keeps its place in the list. */
  attackers: Cell[];
  defenders: Cell[];
  /** How many attackers are in the castle. */
  castle: number;
  toMove: Side;
}

export interface RingoMove {
  from: Cell;
  to: Place;
  /** Where the captured piece stood. */
  captured?: Place;
}

export const ILLEGAL_MOVE_MESSAGES = {
  'unknown-cell': 'that is not a cell of this board',
  'no-piece': 'there is no piece to move there',
  'enemy-piece': 'that piece belongs to the other side',
  'leaves-castle': 'a piece in the castle never moves again',
  'out-of-reach': 'a piece steps one cell, or jumps one enemy in a straight line',
  'attacker-outward': 'an attacker never moves outward',
  'defender-in-castle': 'a defender never enters the castle',
  occupied: 'the cell is occupied',
  'no-enemy-to-jump': 'there is no enemy to jump',
  'jump-into-castle': 'no jump ends in the castle',
  'jump-over-neutral': 'a piece in the neutral zone cannot be jumped',
  'neutral-limit': 'the neutral zone may not hold more attackers than there are defenders',
} as const;
export type IllegalMoveCode = keyof typeof ILLEGAL_MOVE_MESSAGES;

export interface Victory {
  winner: Side;
  reason: 'castle' | 'one-attacker' | 'no-defenders' | 'blocked';
}

export function opponent(side: Side): Side {
  return side === 'attackers' ? 'defenders' : 'attackers';
}

export function occupant(board: Board, place: Place): Side | undefined {
  if (place === CASTLE) return board.castle > 0 ? 'attackers' : undefined;
  if (board.attackers.includes(place)) return 'attackers';
  return board.defenders.includes(place) ? 'defenders' : undefined;
}

/** The move from one place to another, or why there is none. The game must not be over. */
export function judgeMove(
  board: Board,
  variant: Variant,
  from: unknown,
  to: unknown,
): RingoMove | IllegalMoveCode {
  if (!isPlace(from, variant.rings) || !isPlace(to, variant.rings)) return 'unknown-cell';
  const owner = occupant(board, from);
  if (!owner) return 'no-piece';
  if (owner !== board.toMove) return 'enemy-piece';
  if (from === CASTLE) return 'leaves-castle';
  for (const direction of DIRECTIONS) {
    if (to === neighbour(from, direction, variant.rings)) {
      return judgeArrival(board, variant, { from, to }, direction);
    }
    if (to === landing(from, direction, variant.rings)) {
      return judgeJump(board, variant, { from, to }, direction);
    }
  }
  return 'out-of-reach';
}

function judgeJump(
  board: Board,
  variant: Variant,
  move: RingoMove,
  direction: Direction,
): RingoMove | IllegalMoveCode {
  const over = neighbour(move.from, direction, variant.rings);
  if (!over || occupant(board, over) !== opponent(board.toMove)) return 'no-enemy-to-jump';
  if (move.to === CASTLE) return 'jump-into-castle';
  if (!isNeutral(over)) return judgeArrival(board, variant, { ...move, captured: over }, direction);
  return variant.neutralLeap ? judgeArrival(board, variant, move, direction) : 'jump-over-neutral';
}

/** The checks on direction and destination that steps and jumps share. */
function judgeArrival(
  board: Board,
  variant: Variant,
  move: RingoMove,
  direction: Direction,
): RingoMove | IllegalMoveCode {
  const attacking = board.toMove === 'attackers';
  if (attacking && direction === 'outward') return 'attacker-outward';
  if (move.to === CASTLE) return attacking ? move : 'defender-in-castle';
  if (occupant(board, move.to)) return 'occupied';
  if (attacking && variant.neutralLimit && isNeutral(move.to) && !isNeutral(move.from)) {
    const defendersLeft = board.defenders.length - (move.captured ? 1 : 0);
    if (board.attackers.filter(isNeutral).length >= defendersLeft) return 'neutral-limit';
  }
  return move;
}

function* possibleMoves(board: Board, variant: Variant): Generator<RingoMove, undefined> {
  for (const from of board[board.toMove]) {
    for (const direction of DIRECTIONS) {
      const next = neighbour(from, direction, variant.rings);
      if (!next) continue;
      const step = judgeArrival(board, variant, { from, to: next }, direction);
      if (typeof step !== 'string') {
        yield step;
        continue;
      }
      const behind = landing(from, direction, variant.rings);
      const jump = behind && judgeJump(board, variant, { from, to: behind }, direction);
      if (typeof jump === 'object') yield jump;
    }
  }
}

/** Who has won on this board, if anyone. Draws depend on the moves before: see `leg.ts`. */
export function victory(board: Board, variant: Variant): Victory | undefined {
  if (board.castle >= 2) return { winner: 'attackers', reason: 'castle' };
  if (board.attackers.length + board.castle <= 1) {
    return { winner: 'defenders', reason: 'one-attacker' };
  }
  if (board.defenders.length === 0) return { winner: 'attackers', reason: 'no-defenders' };
  if (possibleMoves(board, variant).next().done) {
    return { winner: opponent(board.toMove), reason: 'blocked' };
  }
  return undefined;
}

export function legalMoves(board: Board, variant: Variant): RingoMove[] {
  return victory(board, variant) ? [] : [...possibleMoves(board, variant)];
}

/** The board after a legal move. */
export function applyMove(board: Board, { from, to, captured }: RingoMove): Board {
  const after = (cells: Cell[]): Cell[] =>
    cells
      .filter((cell) => cell !== captured)
      .map((cell) => (cell === from ? to : cell))
      .filter((place) => place !== CASTLE);
  return {
    attackers: after(board.attackers),
    defenders: after(board.defenders),
    castle: board.castle + Number(to === CASTLE) - Number(captured === CASTLE),
    toMove: opponent(board.toMove),
  };
}
