// "Clear the board": pocket every piece of the day's layout in the fewest strokes.

import { seededRandom } from '../../random';
import { distance, type Piece, type PieceKind, type Point } from '../geometry';
import { assignIds } from '../rack';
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

export function startRun(day: string): Run {
  return { pieces: layoutOfDay(day), strokes: [] };
}

export function extendRun({ strokes }: Run, { after, pots, foul }: Played): Run {
  return { pieces: after, strokes: [...strokes, { pots: pots.length, foul }] };
}

/** The strokes played, and one more for each pocketed striker. */
export function scoreOf({ strokes }: Run): number {
  return strokes.length + strokes.filter(({ foul }) => foul).length;
}
