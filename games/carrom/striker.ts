// A stroke, and where on the baseline the striker may stand for it.

import { BASELINE_Y, COIN_RADIUS, EPSILON, type Point, STRIKER_RADIUS } from './geometry';
import { type Edge, toView } from './seats';

export const RULE_SETS = ['simple', 'icf', 'points'] as const;
export type RuleSet = (typeof RULE_SETS)[number];

/** The striker's place on the baseline and its velocity in mm/s, as the shooter sees the board. */
export interface Stroke {
  x: number;
  vx: number;
  vy: number;
}

export const MAX_SPEED = 4000;

/** A stretch of the baseline, ends included, as the shooter sees it. */
export type Span = readonly [from: number, to: number];

const CLEAR_OF_CIRCLE = 182.55;
const COVERS_CIRCLE = 214.35;
/** The federation's striker must also stay off the arrow beyond the circle. */
const FURTHEST: Record<RuleSet, number> = { simple: 223.85, icf: 222.3, points: 223.85 };

const CONTACT_DISTANCE = STRIKER_RADIUS + COIN_RADIUS;

/** Where the markings allow the striker: on either base circle, or between the two. */
export function markedSpans(rules: RuleSet): Span[] {
  return [
    [-FURTHEST[rules], -COVERS_CIRCLE],
    [-CLEAR_OF_CIRCLE, CLEAR_OF_CIRCLE],
    [COVERS_CIRCLE, FURTHEST[rules]],
  ];
}

/** Where the player at `edge` may put the striker, from left to right. */
export function strikerSpans(pieces: readonly Point[], edge: Edge, rules: RuleSet): Span[] {
  let spans = markedSpans(rules);
  for (const piece of pieces) {
    const { x, y } = toView(edge, piece);
    const off = y - BASELINE_Y;
    if (Math.abs(off) >= CONTACT_DISTANCE) continue;
    const blocked = Math.sqrt(CONTACT_DISTANCE * CONTACT_DISTANCE - off * off);
    spans = spans
      .flatMap(([from, to]): Span[] => [
        [from, Math.min(to, x - blocked)],
        [Math.max(from, x + blocked), to],
      ])
      .filter(([from, to]) => from <= to);
  }
  return spans;
}

export function isWithin(spans: readonly Span[], x: number): boolean {
  return spans.some(([from, to]) => from - EPSILON <= x && x <= to + EPSILON);
}

/** The place in `spans`, of which there must be one, that is closest to `x`. */
export function nearestWithin(spans: readonly Span[], x: number): number {
  let nearest = Infinity;
  for (const [from, to] of spans) {
    const place = Math.min(Math.max(x, from), to);
    if (Math.abs(place - x) < Math.abs(nearest - x)) nearest = place;
  }
  return nearest;
}
