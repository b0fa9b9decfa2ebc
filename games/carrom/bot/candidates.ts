// Candidate strokes for the search, drawn at random from the kinds of shot that players know:
// direct pots, rebounds, one coin onto another, and loose hits.

import { normal, pick, type Random } from '../../random';
import {
  COIN,
  contactPoint,
  contactWaypoint,
  type Cushion,
  CUSHIONS,
  isPathClear,
  launchSpeed,
  reboundTo,
  type Start,
  STRIKER,
  strikerAt,
  type Waypoint,
} from '../aim';
import {
  COIN_RADIUS,
  distance,
  type Physics,
  POCKETS,
  type Pockets,
  type Point,
  STRIKER_RADIUS,
} from '../geometry';
import { MAX_SPEED, nearestWithin, type Span } from '../striker';

/** A stroke given by the point that it aims at, so that it still makes its pot if `x` is varied. */
export interface Candidate {
  x: number;
  aim: Point;
  speed: number;
}

/** What candidates are drawn from: the board in the shooter's view, and a source of chance. */
export interface CandidateContext {
  pieces: readonly Point[];
  targets: readonly Point[];
  spans: readonly Span[];
  physics: Physics;
  random: Random;
}

/** How often each kind of shot is drawn. Most draws of a hard kind find no possible stroke. */
const SHARE = { looseHit: 0.2, coinRebound: 0.3, combination: 0.25, strikerRebound: 0.4 };
/** The furthest that one coin is sent to hit another, in mm. */
const LONGEST_COMBINATION = 250;
/** How much faster than it must a coin may reach a pocket, in mm/s. A real one throws out the fastest. */
const MOST_SPARE_SPEED: Record<Pockets, number> = { forgiving: 3000, real: 1800 };
/** After this many draws that find no pot, a loose hit is proposed instead. */
const MOST_DRAWS = 20;

export function proposeCandidate(context: CandidateContext, triesIndirect: boolean): Candidate {
  if (triesIndirect && context.random() < SHARE.looseHit) return looseHit(context);
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const candidate = triesIndirect ? anyPot(context) : directPot(context);
    if (candidate) return candidate;
  }
  return looseHit(context);
}

/** A candidate close to the given one, with its place, aim and speed each changed a little. */
export function varyCandidate(
  { x, aim, speed }: Candidate,
  { spans, random }: CandidateContext,
): Candidate {
  const size = random();
  return {
    x: nearestWithin(spans, x + 20 * size * size * normal(random)),
    aim: { x: aim.x + 2 * (random() - 0.5), y: aim.y + 2 * (random() - 0.5) },
    speed: speed * (1 + 0.6 * size * (random() - 0.5)),
  };
}

function anyPot(context: CandidateContext): Candidate | undefined {
  const { random, pieces } = context;
  const target = pick(context.targets, random);
  const route = routeToPocket(target, context, SHARE.coinRebound);
  if (!route) return undefined;
  if (random() >= SHARE.combination) {
    return strikeTowards(target, route, context, SHARE.strikerRebound);
  }

  const first = pick(pieces, random);
  const behind =
    first === target ? undefined : contactWaypoint(target, route, first, COIN, context.physics);
  if (!behind || distance(first, target) > LONGEST_COMBINATION) return undefined;
  return strikeTowards(first, behind, context, SHARE.strikerRebound);
}

/** A pot that is straight or cut, forward or backward, and with no cushion. */
function directPot(context: CandidateContext): Candidate | undefined {
  const target = pick(context.targets, context.random);
  const route = routeToPocket(target, context, 0);
  return route && strikeTowards(target, route, context, 0);
}

/** Any hit on a piece, soft or hard: these break clusters, find lucky pots and play safe. */
function looseHit(context: CandidateContext): Candidate {
  const { random } = context;
  const piece = pick(random() < 0.7 ? context.targets : context.pieces, random);
  const wide = 2 * (STRIKER_RADIUS + COIN_RADIUS);
  const x = piece.x + wide * (random() - 0.5);
  const goal = { x, y: piece.y + wide * (random() - 0.5), speed: 0 };
  const cushion = anyCushion(context, 0.25);
  const place = anyPlace(context);
  const aim = cushion
    ? reboundTo(goal, strikerAt(place), cushion, STRIKER_RADIUS, context.physics).image
    : goal;
  return { x: place, aim, speed: MAX_SPEED * (0.1 + random()) };
}

/** The way to a random pocket, at a random speed. Spare speed sends the striker on to other pieces. */
function routeToPocket(
  coin: Point,
  context: CandidateContext,
  reboundShare: number,
): Waypoint | undefined {
  const { physics, random } = context;
  const { x, y } = pick(POCKETS, random);
  const pace = random();
  const goal = {
    x,
    y,
    speed: 150 + MOST_SPARE_SPEED[physics.pockets ?? 'forgiving'] * pace * pace,
  };
  return routeBy(anyCushion(context, reboundShare), goal, coin, COIN_RADIUS, coin, context);
}

/** A stroke from a random place that sends `coin` to `goal`, if that place has one. */
function strikeTowards(
  coin: Point,
  goal: Waypoint,
  context: CandidateContext,
  reboundShare: number,
): Candidate | undefined {
  const x = anyPlace(context);
  const from = strikerAt(x);
  const cushion = anyCushion(context, reboundShare);
  const { physics } = context;
  const comesFrom = cushion ? estimateTurn(cushion, from, coin, goal, physics) : from;
  const contact = contactWaypoint(coin, goal, comesFrom, STRIKER, physics);
  const aim = contact && routeBy(cushion, contact, from, STRIKER_RADIUS, coin, context);
  return aim && { x, aim, speed: launchSpeed(from, aim) };
}

/** Roughly where a striker leaves `cushion` to send `coin` to `goal`: as if there were no throw. */
function estimateTurn(
  cushion: Cushion,
  from: Point,
  coin: Point,
  goal: Point,
  physics: Physics,
): Start {
  const contact = { ...contactPoint(coin, goal, STRIKER), speed: 0 };
  return reboundTo(contact, from, cushion, STRIKER_RADIUS, physics).turn;
}

/** What to aim at to get from `from` to `goal`, unless a piece other than `coin` is in the way. */
function routeBy(
  cushion: Cushion | undefined,
  goal: Waypoint,
  from: Point,
  radius: number,
  coin: Point,
  { pieces, physics }: CandidateContext,
): Waypoint | undefined {
  if (!cushion) return isPathClear(from, goal, radius, pieces, coin) ? goal : undefined;
  const { image, turn } = reboundTo(goal, from, cushion, radius, physics);
  const clear =
    isPathClear(from, turn, radius, pieces, coin) && isPathClear(turn, goal, radius, pieces, coin);
  return clear ? image : undefined;
}

/** A random cushion in this share of draws. The rest go direct. */
function anyCushion({ random }: CandidateContext, share: number): Cushion | undefined {
  return random() < share ? pick(CUSHIONS, random) : undefined;
}

function anyPlace({ spans, random }: CandidateContext): number {
  return nearestWithin(spans, 480 * (random() - 0.5));
}
