// The direct pots of a coin, and the chance of each, in the shooter's view. They are worked out
// once for each cell of a grid over the board.

import { contactPoint, cutCosine, placesAlong, STRIKER, strikerAt } from '../aim';
import {
  COIN_RADIUS,
  distance,
  HALF_SURFACE,
  POCKET_RADIUS,
  POCKETS,
  type Point,
  STRIKER_RADIUS,
} from '../geometry';
import { markedSpans } from '../striker';

/** A direct pot: into which pocket, from where, and its chance with nothing in the way. */
interface DirectPot {
  pocket: Point;
  from: Point;
  chance: number;
}

const CELL_SIZE = 20;
const CELLS_ACROSS = (2 * HALF_SURFACE) / CELL_SIZE;
const PLACES = placesAlong(markedSpans('icf'), 46).map(strikerAt);
/** A good player's error of aim, in radians. */
const TYPICAL_AIM_ERROR = 0.0022;
/** For each pocket, the best place and the third best: what blocks one often blocks the next. */
const RANKS = [0, 2];
/** The chance of potting a coin with no good direct pot. Less likely direct pots are left out. */
export const INDIRECT_CHANCE = 0.75;
const THINNEST_CUT = 0.25;

const cells = Array.from<DirectPot[] | undefined>({ length: CELLS_ACROSS * CELLS_ACROSS });

/** The direct pots of a coin, the surest first. */
export function directPotsFor({ x, y }: Point): DirectPot[] {
  const column = Math.floor((x + HALF_SURFACE) / CELL_SIZE);
  const row = Math.floor((y + HALF_SURFACE) / CELL_SIZE);
  return (cells[row * CELLS_ACROSS + column] ??= findDirectPots(column, row));
}

function findDirectPots(column: number, row: number): DirectPot[] {
  const limit = HALF_SURFACE - COIN_RADIUS;
  const middle = (index: number): number =>
    Math.min(Math.max((index + 0.5) * CELL_SIZE - HALF_SURFACE, -limit), limit);
  const coin = { x: middle(column), y: middle(row) };
  return POCKETS.flatMap((pocket) =>
    PLACES.map((from) => ({ pocket, from, chance: chanceOf(coin, pocket, from) }))
      .filter(({ chance }) => chance > INDIRECT_CHANCE)
      .sort(bySurest)
      .filter((_, rank) => RANKS.includes(rank)),
  ).sort(bySurest);
}

function chanceOf(coin: Point, pocket: Point, from: Point): number {
  const touching = STRIKER_RADIUS + COIN_RADIUS;
  const contact = contactPoint(coin, pocket, STRIKER);
  const cut = cutCosine(from, contact, coin);
  if (!(cut > THINNEST_CUT)) return 0;
  const swerve = (TYPICAL_AIM_ERROR * distance(from, contact)) / (touching * cut);
  const miss = (swerve * distance(coin, pocket)) / POCKET_RADIUS;
  // Close to the share of a bell curve that lies within 1 / miss standard deviations.
  return 1 / (1 + 0.55 * miss * miss * miss);
}

function bySurest(one: DirectPot, other: DirectPot): number {
  return other.chance - one.chance;
}
