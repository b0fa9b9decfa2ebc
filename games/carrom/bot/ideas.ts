// Strokes worth simulating, drawn at random from the shapes that players know.

import { normal, type Random } from '../../random';
import {
  COIN,
  type Cushion,
  CUSHIONS,
  type Goal,
  goalBehind,
  imageOf,
  isClear,
  launchSpeed,
  STRIKER,
  strikerAt,
  turningPoint,
} from '../aim';
import { MAX_SPEED, nearestWithin, type Span } from '../striker';
import { COIN_RADIUS, distance, POCKETS, type Point, STRIKER_RADIUS } from '../geometry';

/** A stroke as a player thinks of it. From another place, the same aim still makes the pot. */
export interface Idea {
  x: number;
  aim: Point;
  speed: number;
}

/** The position as the shooter sees it. */
export interface Scene {
  pieces: readonly Point[];
  targets: readonly Point[];
  spans: readonly Span[];
  random: Random;
}

/** How often each shape is drawn. Most draws of a hard shape come to nothing. */
const SHARE = { scatter: 0.2, coinRebound: 0.3, combination: 0.25, strikerRebound: 0.4 };
/** In mm, from coin to coin. */
const LONGEST_COMBINATION = 250;
/** After this many draws that come to nothing, any hit will do. */
const PATIENCE = 20;

export function drawIdea(scene: Scene, inventive: boolean): Idea {
  if (inventive && scene.random() < SHARE.scatter) return scatter(scene);
  for (let draw = 0; draw < PATIENCE; draw++) {
    const idea = inventive ? anyPot(scene) : directPot(scene);
    if (idea) return idea;
  }
  return scatter(scene);
}

/** A neighbour of an idea: from a little aside, a little thicker or thinner, harder or softer. */
export function vary({ x, aim, speed }: Idea, { spans, random }: Scene): Idea {
  const size = random();
  return {
    x: nearestWithin(spans, x + 20 * size * size * normal(random)),
    aim: { x: aim.x + 2 * (random() - 0.5), y: aim.y + 2 * (random() - 0.5) },
    speed: speed * (1 + 0.6 * size * (random() - 0.5)),
  };
}

function anyPot(scene: Scene): Idea | undefined {
  const { random, pieces } = scene;
  const target = pick(scene.targets, random);
  const route = routeTo(pocketGoal(random), target, COIN_RADIUS, target, scene, SHARE.coinRebound);
  if (!route) return undefined;
  if (random() >= SHARE.combination) return send(target, route, scene, SHARE.strikerRebound);

  const first = pick(pieces, random);
  const behind = first === target ? undefined : goalBehind(target, route, first, COIN);
  if (!behind || distance(first, target) > LONGEST_COMBINATION) return undefined;
  return send(first, behind, scene, SHARE.strikerRebound);
}

/** Straight or cut, forward or backward, and with no cushion. */
function directPot(scene: Scene): Idea | undefined {
  const target = pick(scene.targets, scene.random);
  const route = routeTo(pocketGoal(scene.random), target, COIN_RADIUS, target, scene, 0);
  return route && send(target, route, scene, 0);
}

/** Any hit on a piece, soft or hard: these break clusters, find lucky pots and play safe. */
function scatter(scene: Scene): Idea {
  const { random } = scene;
  const piece = pick(random() < 0.7 ? scene.targets : scene.pieces, random);
  const wide = 2 * (STRIKER_RADIUS + COIN_RADIUS);
  const x = piece.x + wide * (random() - 0.5);
  const goal = { x, y: piece.y + wide * (random() - 0.5), speed: 0 };
  const aim = random() < 0.25 ? imageOf(goal, pick(CUSHIONS, random), STRIKER_RADIUS) : goal;
  return { x: anyPlace(scene), aim, speed: MAX_SPEED * (0.1 + random()) };
}

/** Pace to spare does not change the pot, but sends the striker on to move other pieces. */
function pocketGoal(random: Random): Goal {
  const { x, y } = pick(POCKETS, random);
  const pace = random();
  return { x, y, speed: 150 + 3000 * pace * pace };
}

/** The striker's part of sending `coin` to `goal`. */
function send(coin: Point, goal: Goal, scene: Scene, reboundShare: number): Idea | undefined {
  const x = anyPlace(scene);
  const from = strikerAt(x);
  const cushion = scene.random() < reboundShare ? pick(CUSHIONS, scene.random) : undefined;
  const contact = goalBehind(coin, goal, cushion ? seenOff(cushion, from, coin) : from, STRIKER);
  const aim = contact && routeBy(cushion, contact, from, STRIKER_RADIUS, coin, scene);
  return aim && { x, aim, speed: launchSpeed(from, aim) };
}

/** Roughly where a striker that rebounds towards `coin` comes from. */
function seenOff(cushion: Cushion, from: Point, coin: Point): Point {
  const image = imageOf({ x: coin.x, y: coin.y, speed: 0 }, cushion, STRIKER_RADIUS);
  return turningPoint(from, image, cushion, STRIKER_RADIUS);
}

function routeTo(
  goal: Goal,
  from: Point,
  radius: number,
  coin: Point,
  scene: Scene,
  reboundShare: number,
): Goal | undefined {
  const cushion = scene.random() < reboundShare ? pick(CUSHIONS, scene.random) : undefined;
  return routeBy(cushion, goal, from, radius, coin, scene);
}

/** What to aim at to get from `from` to `goal`, unless something other than `coin` is in the way. */
function routeBy(
  cushion: Cushion | undefined,
  goal: Goal,
  from: Point,
  radius: number,
  coin: Point,
  { pieces }: Scene,
): Goal | undefined {
  if (!cushion) return isClear(from, goal, radius, pieces, coin) ? goal : undefined;
  const image = imageOf(goal, cushion, radius);
  const turn = turningPoint(from, image, cushion, radius);
  const clear =
    isClear(from, turn, radius, pieces, coin) && isClear(turn, goal, radius, pieces, coin);
  return clear ? image : undefined;
}

function anyPlace({ spans, random }: Scene): number {
  return nearestWithin(spans, 480 * (random() - 0.5));
}

function pick<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)];
}
