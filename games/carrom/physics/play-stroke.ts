import { isFree, type Physics, type Piece } from '../geometry';
import type { StrokeEffect } from '../judge';
import { type Edge, fromView, seenFrom } from '../seats';
import type { Stroke } from '../striker';
import { pocketedKinds, Simulator } from './simulator';

interface StrokeResult extends StrokeEffect {
  /** What stays on the board. */
  pieces: Piece[];
  ms: number;
}

const simulator = new Simulator();

/**
 * Plays a stroke from `edge`, and returns only its result. `traceStroke` returns the motion too.
 */
export function playStroke(
  before: readonly Piece[],
  edge: Edge,
  stroke: Stroke,
  physics?: Physics,
): StrokeResult {
  simulator.run(seenFrom(edge, before), stroke, physics);
  const { discs, touched, duration } = simulator;

  const pieces: Piece[] = [];
  const moved: Piece[] = [];
  for (const [index, { id, kind, x, y }] of before.entries()) {
    if (discs[index].pocketed) continue;
    const piece = { id, kind, ...fromView(edge, discs[index]) };
    pieces.push(piece);
    if (piece.x !== x || piece.y !== y) moved.push(piece);
  }
  for (const piece of moved) roundRestingPlace(piece, pieces);

  return {
    pieces,
    fell: pocketedKinds(simulator, before),
    touched,
    ms: Math.ceil(duration * 1000),
  };
}

/** Rounds a resting place to 0.01 mm where there is room to, which keeps states and links short. */
function roundRestingPlace(piece: Piece, pieces: readonly Piece[]): void {
  const spot = { x: hundredths(piece.x), y: hundredths(piece.y) };
  const others = pieces.filter((other) => other !== piece);
  if (isFree(spot, others)) Object.assign(piece, spot);
}

function hundredths(millimetres: number): number {
  // Adding zero turns a negative zero, which JSON cannot carry, into a plain one.
  return Math.round(millimetres * 100) / 100 + 0;
}
