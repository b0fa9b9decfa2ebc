// How easily a lone coin is potted from each part of the table, as the shooter sees it.

import { contactFor, fullness, placesAlong, STRIKER, strikerAt } from '../aim';
import { markedSpans } from '../striker';
import {
  COIN_RADIUS,
  distance,
  HALF_TABLE,
  POCKET_RADIUS,
  POCKETS,
  type Point,
  STRIKER_RADIUS,
} from '../geometry';

/** A direct pot: into which pocket, from where, and its chance with nothing in the way. */
export interface Line {
  pocket: Point;
  from: Point;
  chance: number;
}

const CELL = 20;
const CELLS_ACROSS = (2 * HALF_TABLE) / CELL;
const PLACES = placesAlong(markedSpans('icf'), 46).map(strikerAt);
/** A good player's error of aim, in radians. */
const AIM_ERROR = 0.0022;
/** For each pocket, the best place and the third best: what blocks one often blocks the next. */
const RANKS = [0, 2];
/** The chance of potting a coin that has no good direct line. Worse lines are not listed. */
export const AWKWARD = 0.75;
const THINNEST_CUT = 0.25;

const cells = Array.from<Line[] | undefined>({ length: CELLS_ACROSS * CELLS_ACROSS });

/** The direct pots of a coin, the surest first. */
export function linesFor({ x, y }: Point): Line[] {
  const column = Math.floor((x + HALF_TABLE) / CELL);
  const row = Math.floor((y + HALF_TABLE) / CELL);
  return (cells[row * CELLS_ACROSS + column] ??= linesIn(column, row));
}

function linesIn(column: number, row: number): Line[] {
  const limit = HALF_TABLE - COIN_RADIUS;
  const middle = (index: number): number =>
    Math.min(Math.max((index + 0.5) * CELL - HALF_TABLE, -limit), limit);
  const coin = { x: middle(column), y: middle(row) };
  return POCKETS.flatMap((pocket) =>
    PLACES.map((from) => ({ pocket, from, chance: chanceOf(coin, pocket, from) }))
      .filter(({ chance }) => chance > AWKWARD)
      .sort(bySurest)
      .filter((_, rank) => RANKS.includes(rank)),
  ).sort(bySurest);
}

function chanceOf(coin: Point, pocket: Point, from: Point): number {
  const touching = STRIKER_RADIUS + COIN_RADIUS;
  const contact = contactFor(coin, pocket, STRIKER);
  const cut = fullness(from, contact, coin);
  if (!(cut > THINNEST_CUT)) return 0;
  const swerve = (AIM_ERROR * distance(from, contact)) / (touching * cut);
  const miss = (swerve * distance(coin, pocket)) / POCKET_RADIUS;
  // Close to the share of a bell curve that lies within 1 / miss standard deviations.
  return 1 / (1 + 0.55 * miss * miss * miss);
}

function bySurest(one: Line, other: Line): number {
  return other.chance - one.chance;
}
