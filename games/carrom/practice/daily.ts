// "Clear the board": pocket every piece of the day's layout in the fewest strokes.

import { seededRandom } from '../../random';
import { contactPoint, cutCosine, placesAlong, STRIKER, strikerAt } from '../aim';
import { distance, type Piece, type PieceKind, POCKETS, type Point } from '../geometry';
import { assignIds } from '../rack';
import { markedSpans } from '../striker';
import type { Played } from './play';

/** What one stroke of a run did. */
export interface RunStroke {
  /** How many pieces it pocketed. */
  pots: number;
  /** Whether it pocketed the striker, which costs one more stroke. */
  foul: boolean;
}

/** One go at a layout. It is over when no piece is left. */
export interface Run {
  pieces: Piece[];
  strokes: RunStroke[];
}

const KINDS_OF_THE_DAY: PieceKind[] = ['queen', ...Array<PieceKind>(6).fill('white')];

/** Pieces lie ahead of the baseline and off the frame, where each can be pocketed. */
const AREA = { left: -290, right: 290, near: -170, far: 300 };
const LEAST_GAP = 70;

/**
 * The layout of a day, written as `2026-03-14`. Results are compared by day, so a change here makes
 * those already shared and stored meaningless.
 */
export function layoutOfDay(day: string): Piece[] {
  const random = seededRandom(`clear the board ${day}`);
  const between = (from: number, to: number): number => from + Math.floor(random() * (to - from));
  const spots: Point[] = [];
  while (spots.length < KINDS_OF_THE_DAY.length) {
    const spot = { x: between(AREA.left, AREA.right), y: between(AREA.near, AREA.far) };
    if (spots.every((other) => distance(spot, other) >= LEAST_GAP)) spots.push(spot);
  }
  return assignIds(spots.map((spot, index) => ({ ...spot, kind: KINDS_OF_THE_DAY[index] })));
}

const PLACES = placesAlong(markedSpans('simple'), 40).map(strikerAt);
/** A piece takes one stroke, and one more for each this much of `hardnessOf` it, in mm². */
const HARDNESS_A_STROKE = 400_000;
const MOST_STROKES_A_PIECE = 2;

/** A fair score for a layout: a stroke for each piece, and more for those that are hard to pot. */
export function parOf(pieces: readonly Point[]): number {
  const strokesFor = (piece: Point): number =>
    Math.min(1 + hardnessOf(piece) / HARDNESS_A_STROKE, MOST_STROKES_A_PIECE);
  return Math.round(pieces.reduce((sum, piece) => sum + strokesFor(piece), 0));
}

/** For a piece's easiest direct pot: the two runs and the cut, which each magnify an error of aim. */
function hardnessOf(piece: Point): number {
  const pots = POCKETS.flatMap((pocket) => {
    const contact = contactPoint(piece, pocket, STRIKER);
    return PLACES.map((from) => {
      const cut = Math.max(cutCosine(from, contact, piece), 0);
      return (distance(from, contact) * distance(piece, pocket)) / cut;
    });
  });
  return Math.min(...pots);
}

export function startRun(day: string): Run {
  return { pieces: layoutOfDay(day), strokes: [] };
}

export function extendRun({ strokes }: Run, { after, pots, foul }: Played): Run {
  return { pieces: after, strokes: [...strokes, { pots: pots.length, foul }] };
}

/** The strokes played, and one more for each pocketed striker. */
export function scoreOf({ strokes }: Pick<Run, 'strokes'>): number {
  return strokes.length + strokes.filter(({ foul }) => foul).length;
}
