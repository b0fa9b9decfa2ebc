// The types of `G`, Carrom's state, and of what a stroke leaves in it.

import type { Colour, Physics, Piece, PieceKind } from './geometry';
import type { SideCoins } from './handicap';
import type { Side } from './seats';
import type { RuleSet, Stroke } from './striker';

export const LENGTHS = ['board', 'game', 'match'] as const;
type MatchLength = (typeof LENGTHS)[number];

/**
 * Where the queen is: on the board, down and waiting for her cover, or covered by a colour. In the
 * points game, where nobody has a colour, she is simply `covered`.
 */
export const QUEEN_STATES = ['on-table', 'pending', 'white', 'black', 'covered'] as const;
export type QueenState = (typeof QUEEN_STATES)[number];

/** Anything that slides, and so can fall into a pocket. */
export type DiscKind = PieceKind | 'striker';

/** The row of the rules that a stroke fell under. */
export const RULINGS = [
  // A break that touched nothing.
  'break-missed',
  'break-lost',
  'break-striker',
  // A plain stroke.
  'striker-and-own',
  'striker',
  'own',
  'only-opposing',
  'nothing',
  // A stroke that pocketed the queen.
  'queen-while-owing',
  'queen-striker-and-own',
  'queen-striker-all-nine',
  'queen-striker',
  'queen-and-cover',
  'queen-and-first-coin',
  'queen-alone',
  'queen-without-right',
  'queen-last',
  // A stroke that had to cover her.
  'cover-striker-and-own',
  'cover-striker',
  'covered',
  'cover-missed',
] as const;
export type Ruling = (typeof RULINGS)[number];

/** How a board ended. */
export const FINISHES = [
  // The shooter pocketed their own last coin, and won.
  'cleared',
  // The shooter pocketed the other side's last coin.
  'cleared-for-opponent',
  // The shooter pocketed their own last coin with the queen on the board, and lost.
  'queen-left',
  // Both last coins fell in one stroke.
  'both-cleared',
  // Too many strokes in a row pocketed nothing.
  'stalled',
] as const;
export type Finish = (typeof FINISHES)[number];

export interface BoardEnding {
  finish: Finish;
  /** Null for a drawn board. */
  winner: Colour | null;
  points: number;
}

/** What the rules make of a stroke. */
export interface Verdict {
  ruling: Ruling;
  /** Why the simple rules changed the ruling's result, if they did. */
  overruled: 'opposing-coin' | 'striker' | 'last-coin' | null;
  turn: 'keeps' | 'passes';
  /** What became of a queen that fell or was pending. */
  queen: 'returns' | 'pending' | 'covered' | null;
  /** Whether the stroke cost a due, be it paid at once or owed. */
  due: boolean;
  /** How many coins go back on the board, dues included. */
  returns: Record<Colour, number>;
  /** What each colour still owes. */
  dues: Record<Colour, number>;
  /** Always null in the points game, whose end is read from the scores. */
  ending: BoardEnding | null;
}

export interface LastStroke {
  move: 'strike';
  seat: number;
  /** The shooter's colour in the board that the stroke belongs to. The points game ignores it. */
  colour: Colour;
  stroke: Stroke;
  /** How long the pieces slid. */
  ms: number;
  /** In the order of dropping. */
  fell: DiscKind[];
  verdict: Verdict;
}

interface LastPlacing {
  move: 'place';
  seat: number;
  piece: Piece;
}

interface LastLeaving {
  move: 'leave';
  seat: number;
}

/** A finished board, as the score sheet records it. */
export interface BoardResult {
  finish: Finish;
  winner: Side | null;
  points: number;
}

/** The state of the board in play: everything that is reset when the pieces are racked. */
export interface BoardState {
  pieces: Piece[];
  /** The seat whose side plays white. */
  breaker: number;
  /** The seat that strikes next, once every returning coin is placed. */
  shooter: number;
  /** The tries that the shooter has left to break; 0 once the break is made. */
  breakTries: number;
  queen: QueenState;
  dues: Record<Colour, number>;
  /** Whether a coin of the colour has been pocketed, which earns the right to the queen. */
  opened: Record<Colour, boolean>;
  /** Strokes in a row that pocketed neither a coin nor the queen. */
  idleStrokes: number;
  /** The coins that wait to be put back, and the seat that places each. */
  placings: { kind: Colour; seat: number }[];
  /** In the points game, the pieces that have been pocketed, and the seat that has each. */
  won?: { kind: PieceKind; seat: number }[];
}

/** `G`: the board in play, with the match's options and score. Default physics is left out. */
export interface CarromState extends BoardState, Physics {
  rules: RuleSet;
  length: MatchLength;
  /** Whether players are shown the aiming guide. */
  guide: boolean;
  /** Under a handicap, how many coins seat 0's side plays with, and how many seat 1's. */
  coins?: SideCoins;
  /** In the points game, the score that wins at once. */
  target?: number;
  numPlayers: number;
  /** In the points game, the seats that have left. */
  out?: number[];
  /** The finished boards of each game. The last list is the game in play. */
  sheet: BoardResult[][];
  /** The move that led here. `racked` says why the pieces were then set up afresh. */
  last:
    | ((LastStroke | LastPlacing | LastLeaving) & { racked: 'next-board' | 'no-room' | null })
    | null;
}
