// Whether a move is legal, and if it is not, why.

import type { Move, Problem } from '../traits';
import { shootersSpans } from './board';
import { BASE_CIRCLE_X, coinsOverlap, EPSILON, magnitude } from './geometry';
import { outcomeOf } from './rulebook';
import { isInPlacingRing, PLACING_RING } from './spots';
import type { CarromState } from './state';
import { isWithin, markedSpans, MAX_SPEED } from './striker';

export const MOVE_PROBLEM_CODES = [
  'game-over',
  'unknown-move',
  'must-place',
  'nothing-to-place',
  'cannot-leave',
  'bad-stroke',
  'too-fast',
  'striker-off-baseline',
  'striker-cuts-circle',
  'striker-on-piece',
  'bad-placing',
  'placing-outside-ring',
  'placing-on-piece',
] as const;
export type MoveProblem = Problem<(typeof MOVE_PROBLEM_CODES)[number]>;

const STROKE_FIELDS = ['x', 'vx', 'vy'] as const;
const PLACING_FIELDS = ['x', 'y'] as const;

/** A move's one argument, with only the fields that the rules read, in the order they came in. */
export function usedArgs({ name, args: [argument] }: Move): unknown[] {
  if (name === 'leave') return [];
  const fields: readonly string[] = name === 'place' ? PLACING_FIELDS : STROKE_FIELDS;
  const used = Object.entries(argument ?? {}).filter(([field]) => fields.includes(field));
  return [Object.fromEntries(used)];
}

/** Why the rules refuse a move by the seat whose turn it is. */
export function checkMove(G: CarromState, { name, args }: Move): MoveProblem | undefined {
  if (outcomeOf(G)) return { code: 'game-over', message: 'The match is over' };
  if (name === 'strike') return checkStroke(G, args[0]);
  if (name === 'place') return checkPlacing(G, args[0]);
  if (name !== 'leave') {
    return { code: 'unknown-move', message: 'The moves are strike, place and leave' };
  }
  if (G.rules === 'points') return undefined;
  return { code: 'cannot-leave', message: 'Only the points game goes on without a player' };
}

function checkStroke(G: CarromState, stroke: unknown): MoveProblem | undefined {
  if (G.placings.length > 0) {
    return { code: 'must-place', message: 'A returning coin must be placed first' };
  }
  if (!hasFinite(stroke, STROKE_FIELDS)) {
    return { code: 'bad-stroke', message: 'A stroke is { x, vx, vy }, each a finite number' };
  }
  const { x, vx, vy } = stroke;
  if (magnitude(vx, vy) > MAX_SPEED + EPSILON) {
    return { code: 'too-fast', message: `The striker's speed is at most ${MAX_SPEED} mm/s` };
  }
  const marked = markedSpans(G.rules);
  if (!isWithin(marked, x)) {
    const [, [, clear], [covers, furthest]] = marked;
    const allowed = `|x| must be at most ${clear}, or from ${covers} to ${furthest}`;
    return Math.abs(x) > BASE_CIRCLE_X
      ? { code: 'striker-off-baseline', message: `The striker is off the baseline: ${allowed}` }
      : { code: 'striker-cuts-circle', message: `The striker cuts a base circle: ${allowed}` };
  }
  if (isWithin(shootersSpans(G), x)) return undefined;
  return { code: 'striker-on-piece', message: `At x = ${x} the striker overlaps a piece` };
}

function checkPlacing({ placings, pieces }: CarromState, spot: unknown): MoveProblem | undefined {
  if (placings.length === 0) {
    return { code: 'nothing-to-place', message: 'No coin is waiting to be placed' };
  }
  if (!hasFinite(spot, PLACING_FIELDS)) {
    return { code: 'bad-placing', message: 'A placing is { x, y }, each a finite number' };
  }
  if (!isInPlacingRing(spot)) {
    const range = `${PLACING_RING.inner} to ${PLACING_RING.outer} mm from the centre`;
    const message = `The coin must be inside the outer circle and clear of the centre circle: ${range}`;
    return { code: 'placing-outside-ring', message };
  }
  if (!pieces.some((piece) => coinsOverlap(piece, spot))) return undefined;
  return { code: 'placing-on-piece', message: 'The coin overlaps another piece' };
}

function hasFinite<Field extends string>(
  value: unknown,
  fields: readonly Field[],
): value is Record<Field, number> {
  if (typeof value !== 'object' || value === null) return false;
  return fields.every((field) => Number.isFinite(Reflect.get(value, field)));
}
