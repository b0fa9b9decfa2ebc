// The board and its pieces. Board coordinates are millimetres from the centre, with seat 0 at
// negative y and +x on their right.

export interface Point {
  x: number;
  y: number;
}

export const COLOURS = ['white', 'black'] as const;
export type Colour = (typeof COLOURS)[number];
export const KINDS = [...COLOURS, 'queen'] as const;
export type PieceKind = (typeof KINDS)[number];

export interface Piece extends Point {
  /** Unique among the pieces in play: 0 is the queen, 1 to 9 are white, 10 to 18 black. */
  id: number;
  kind: PieceKind;
}

export const COINS_A_SIDE = 9;
export const MOST_PIECES = 2 * COINS_A_SIDE + 1;
export const FIRST_ID: Record<PieceKind, number> = { queen: 0, white: 1, black: 1 + COINS_A_SIDE };

/** From the centre to the frame. */
export const HALF_SURFACE = 370;
export const POCKET_RADIUS = 22.25;
/** The pockets' centres are at plus or minus this, on both axes. */
export const POCKET_OFFSET = HALF_SURFACE - POCKET_RADIUS;
export const POCKETS: readonly Point[] = [
  { x: -POCKET_OFFSET, y: -POCKET_OFFSET },
  { x: POCKET_OFFSET, y: -POCKET_OFFSET },
  { x: POCKET_OFFSET, y: POCKET_OFFSET },
  { x: -POCKET_OFFSET, y: POCKET_OFFSET },
];

/**
 * A `forgiving` pocket takes a piece as its centre crosses the rim. A `real` one gives it time to
 * fall, in which a fast piece can rebound and come out.
 */
export const POCKET_KINDS = ['forgiving', 'real'] as const;
export type Pockets = (typeof POCKET_KINDS)[number];

/** How pieces behave on a table. Left empty, it has forgiving pockets and smooth discs. */
export interface Physics {
  pockets?: Pockets;
  /** Whether rims and the frame have friction, so that a cut coin is thrown and pieces spin. */
  spin?: boolean;
}

export function physicsOf({ pockets, spin }: Physics): Physics {
  return { pockets, spin };
}

export const COIN_RADIUS = 15.9;
export const STRIKER_RADIUS = 20.65;

export const CENTRE: Point = { x: 0, y: 0 };
export const CENTRE_CIRCLE_RADIUS = 15.9;
export const OUTER_CIRCLE_RADIUS = 85;

/** Midway between the shooter's two baselines, as the shooter sees the board. */
export const BASELINE_Y = -252.6;
export const BASE_CIRCLE_X = 219.1;
/** The baselines are tangent to the base circles, so this is also half the gap between them. */
export const BASE_CIRCLE_RADIUS = 15.9;

/** The slack for rounding: touching pieces may overlap, or a value pass a limit, by this much. */
export const EPSILON = 1e-6;

export function otherColour(colour: Colour): Colour {
  return colour === 'white' ? 'black' : 'white';
}

export function countOf(pieces: readonly { kind: PieceKind }[], kind: PieceKind): number {
  let count = 0;
  for (const piece of pieces) if (piece.kind === kind) count++;
  return count;
}

/** The length of a vector. Not `Math.hypot`, whose last bit differs between engines. */
export function magnitude(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(from: Point, to: Point): number {
  return magnitude(to.x - from.x, to.y - from.y);
}

export function coinsOverlap(one: Point, other: Point, tolerance = EPSILON): boolean {
  return distance(one, other) < 2 * COIN_RADIUS - tolerance;
}

export function isInsideFrame({ x, y }: Point, tolerance = EPSILON): boolean {
  return Math.max(Math.abs(x), Math.abs(y)) <= HALF_SURFACE - COIN_RADIUS + tolerance;
}

export function isOverPocket({ x, y }: Point, tolerance = EPSILON): boolean {
  return (
    magnitude(Math.abs(x) - POCKET_OFFSET, Math.abs(y) - POCKET_OFFSET) < POCKET_RADIUS - tolerance
  );
}

/** Whether a coin could lie at `spot`, with `others` where they are. */
export function isFree(spot: Point, others: readonly Point[], tolerance = EPSILON): boolean {
  return (
    isInsideFrame(spot, tolerance) &&
    !isOverPocket(spot, tolerance) &&
    !others.some((other) => coinsOverlap(spot, other, tolerance))
  );
}
