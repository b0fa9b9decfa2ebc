// The few moves that Carrom offers to boardgame.io's own bots, through `ai.enumerate`.

import type { Move } from '../traits';
import {
  contactPoint,
  contactWaypoint,
  cutCosine,
  isPathClear,
  placesAlong,
  STRIKER,
  strikerAt,
  strokeAlong,
  strokeFor,
} from './aim';
import { shootersEdge, shootersSpans } from './board';
import {
  BASELINE_Y,
  COIN_RADIUS,
  type Physics,
  type Piece,
  POCKETS,
  type Point,
  STRIKER_RADIUS,
} from './geometry';
import { outcomeOf, rulebookOf } from './rulebook';
import { seenFrom } from './seats';
import { nearestPlacing } from './spots';
import type { CarromState } from './state';
import { MAX_SPEED, type Stroke } from './striker';

const MOST_STROKES = 4;
/** The most between two places tried for the striker, in mm. */
const PLACE_GAP = 95;
/** How fast a potted coin reaches the pocket, in mm/s. */
const POT_SPEED = 250;

/**
 * A few moves worth making, found without simulating: clear pots, or else hard hits on own coins.
 * Pots keep the playouts of a tree search short.
 */
export function sensibleMoves(G: CarromState): Move[] {
  if (outcomeOf(G)) return [];
  if (G.placings.length > 0) {
    return placingsTowards(G.pieces, POCKETS).map((spot) => ({ name: 'place', args: [spot] }));
  }
  const pieces = seenFrom(shootersEdge(G), G.pieces);
  const targets = rulebookOf(G).targets(G, pieces);
  const places = placesAlong(shootersSpans(G), PLACE_GAP);
  const pots: Stroke[] = [];
  for (const target of targets) {
    const pot = clearPot(target, pieces, places, G);
    if (pot && pots.push(pot) === MOST_STROKES) break;
  }
  const strokes = pots.length > 0 ? pots : hardHits(targets, places);
  return strokes.map((stroke) => ({ name: 'strike', args: [stroke] }));
}

/** The distinct legal placings that are nearest to each of `points`. */
export function placingsTowards(pieces: readonly Point[], points: readonly Point[]): Point[] {
  const spots = points.flatMap((point) => nearestPlacing(pieces, point) ?? []);
  return [...new Map(spots.map((spot) => [`${spot.x},${spot.y}`, spot])).values()];
}

function clearPot(
  target: Piece,
  pieces: readonly Piece[],
  places: number[],
  physics: Physics,
): Stroke | undefined {
  for (const pocket of POCKETS) {
    if (!isPathClear(target, pocket, COIN_RADIUS, pieces, target)) continue;
    const contact = contactPoint(target, pocket, STRIKER);
    const cuts = places.map((x) => cutCosine(strikerAt(x), contact, target));
    const x = places[cuts.indexOf(Math.max(...cuts))];
    const goal = contactWaypoint(
      target,
      { ...pocket, speed: POT_SPEED },
      strikerAt(x),
      STRIKER,
      physics,
    );
    if (goal && isPathClear(strikerAt(x), goal, STRIKER_RADIUS, pieces, target)) {
      return strokeFor(x, goal);
    }
  }
  return undefined;
}

function hardHits(targets: readonly Piece[], places: number[]): Stroke[] {
  const count = Math.min(MOST_STROKES, places.length * targets.length);
  return Array.from({ length: count }, (_, index) => {
    const target = targets[index % targets.length];
    const x = places[Math.floor((index * places.length) / count)];
    return strokeAlong(x, target.x - x, target.y - BASELINE_Y, 0.8 * MAX_SPEED);
  });
}
