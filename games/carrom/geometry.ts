// The table, in millimetres from its centre. Seat 0 sits at negative y, with +x on their right.

export interface Point {
  x: number;
  y: number;
}

export const COLOURS = ['white', 'black'] as const;
export type Colour = (typeof COLOURS)[number];
export const KINDS = [...COLOURS, 'queen'] as const;
export type Kind = (typeof KINDS)[number];

export interface Piece extends Point {
  /** Stays with the piece for a board: 0 is the queen, 1 to 9 are white, 10 to 18 black. */
  id: number;
  kind: Kind;
}

export const COINS_A_SIDE = 9;
export const MOST_PIECES = 2 * COINS_A_SIDE + 1;
export const FIRST_ID: Record<Kind, number> = { queen: 0, white: 1, black: 1 + COINS_A_SIDE };

/** From the centre to the frame. */
export const HALF_TABLE = 370;
export const POCKET_RADIUS = 22.25;
/** The pockets' centres are at plus or minus this, on both axes. */
export const POCKET_OFFSET = HALF_TABLE - POCKET_RADIUS;
export const POCKETS: readonly Point[] = [
  { x: -POCKET_OFFSET, y: -POCKET_OFFSET },
  { x: POCKET_OFFSET, y: -POCKET_OFFSET },
  { x: POCKET_OFFSET, y: POCKET_OFFSET },
  { x: -POCKET_OFFSET, y: POCKET_OFFSET },
];

export const COIN_RADIUS = 15.9;
export const STRIKER_RADIUS = 20.65;

export const CENTRE: Point = { x: 0, y: 0 };
export const CENTRE_CIRCLE_RADIUS = 15.9;
export const OUTER_CIRCLE_RADIUS = 85;

/** Midway between the shooter's two baselines, as the shooter sees the table. */
export const BASELINE_Y = -252.6;
export const BASE_CIRCLE_X = 219.1;
/** The baselines are tangent to the base circles, so this is also half the gap between them. */
export const BASE_CIRCLE_RADIUS = 15.9;

/** Rounding may leave touching pieces this far inside each other, or inside a limit. */
export const SLACK = 1e-6;

export function otherColour(colour: Colour): Colour {
  return colour === 'white' ? 'black' : 'white';
}

export function countOf(pieces: readonly { kind: Kind }[], kind: Kind): number {
  let count = 0;
  for (const piece of pieces) if (piece.kind === kind) count++;
  return count;
}

/** Not `Math.hypot`, whose last bit differs between engines. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(from: Point, to: Point): number {
  return length(to.x - from.x, to.y - from.y);
}

export function coinsOverlap(one: Point, other: Point, slack = SLACK): boolean {
  return distance(one, other) < 2 * COIN_RADIUS - slack;
}

export function isInsideFrame({ x, y }: Point, slack = SLACK): boolean {
  return Math.max(Math.abs(x), Math.abs(y)) <= HALF_TABLE - COIN_RADIUS + slack;
}

export function isOverPocket({ x, y }: Point, slack = SLACK): boolean {
  return length(Math.abs(x) - POCKET_OFFSET, Math.abs(y) - POCKET_OFFSET) < POCKET_RADIUS - slack;
}

/** Whether a coin could lie at `spot`, with `others` where they are. */
export function isFree(spot: Point, others: readonly Point[], slack = SLACK): boolean {
  return (
    isInsideFrame(spot, slack) &&
    !isOverPocket(spot, slack) &&
    !others.some((other) => coinsOverlap(spot, other, slack))
  );
}
