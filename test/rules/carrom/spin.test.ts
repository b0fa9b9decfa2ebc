import { describe, expect, test } from 'vitest';
import {
  contactWaypoint,
  CUSHIONS,
  reboundTo,
  STRIKER,
  strikerAt,
  strokeAlong,
  strokeFor,
} from '../../../games/carrom/aim';
import { carromStrategy } from '../../../games/carrom/bot/strategy';
import { BASELINE_Y, COIN_RADIUS, STRIKER_RADIUS } from '../../../games/carrom/geometry';
import { parseState } from '../../../games/carrom/parse-state';
import { collide } from '../../../games/carrom/physics/collisions';
import { DECELERATION, Disc, frictionOf } from '../../../games/carrom/physics/disc';
import { buildGuide } from '../../../games/carrom/physics/guide';
import { angleAt, traceStroke } from '../../../games/carrom/physics/trace';
import { isPot, strike } from '../../../games/carrom/play';
import { parseSetup } from '../../../games/carrom/setup';
import { seededRandom } from '../../../games/random';
import { start, white } from './helpers';

const SPIN = { spin: true };
const RADIANS = Math.PI / 180;
const bearing = ({ x, y }, from = { x: 0, y: 0 }) => Math.atan2(y - from.y, x - from.x) / RADIANS;

// Filmed by PhysLab (LUMS, Lahore). Directions are from the line of centres, speeds are in diameters
// a second, and spins in radians a second.
describe.each([
  { film: 'bigCollision', before: [51.9, 31.4, -15.7], direction: 5.5, spin: -15.4 },
  { film: 'HeadOn', before: [37.3, -5.5, -7.9], direction: -3, spin: 6 },
])('in the film $film, the struck coin', ({ before, direction, spin }) => {
  function struckWith(physics) {
    const [moving, struck] = [new Disc(), new Disc()];
    const [speed, angle] = [before[0] * 2 * COIN_RADIUS, before[1] * RADIANS];
    moving.setVelocity(speed * Math.cos(angle), speed * Math.sin(angle), before[2] * COIN_RADIUS);
    struck.restAt(2 * COIN_RADIUS, 0);
    collide(moving, struck, frictionOf(physics).rim);
    return {
      direction: bearing({ x: struck.ux, y: struck.uy }),
      spin: struck.rimSpeed() / COIN_RADIUS,
    };
  }

  test('goes the filmed way within a degree, and spins as filmed within a third', () => {
    expect(Math.abs(struckWith(SPIN).direction - direction)).toBeLessThan(1);
    expect(Math.abs(struckWith(SPIN).spin / spin - 1)).toBeLessThan(1 / 3);
  });

  test('would be neither thrown nor spun if it were smooth', () => {
    expect(struckWith({})).toEqual({ direction: 0, spin: 0 });
  });
});

describe('the frame', () => {
  test.each([
    ['far', 300, 1500, 1],
    ['far', -300, 1500, -1],
    ['right', 1500, 600, -1],
    ['left', -1500, 600, 1],
    ['near', 300, -1500, -1],
  ])('sets a piece rolling along it: %s, at %d, %d', (_, vx, vy, way) => {
    const [, rebound] = traceStroke([], 0, { x: 0, vx, vy }, SPIN).paths[0].segments;
    expect(Math.sign(rebound.spin)).toBe(way);
  });

  test('still lets a full stroke run the board three and a half times', () => {
    const { impacts } = traceStroke([], 0, { x: 0, vx: 0, vy: 4000 }, SPIN);
    expect(impacts.length).toBeGreaterThanOrEqual(4);
  });
});

test('a piece stops turning as it stops sliding', () => {
  const [striker] = traceStroke([], 0, { x: 0, vx: 200, vy: 1100 }, SPIN).paths;
  const [, { time, speed, spin }, stop] = striker.segments;
  expect(angleAt(striker, time)).toBe(0);
  expect(angleAt(striker, time + 1e-4) / 1e-4).toBeCloseTo(spin, 1);
  expect(angleAt(striker, stop.time)).toBeCloseTo((spin * speed) / DECELERATION / 2);
  expect(angleAt(striker, stop.time + 5)).toBe(angleAt(striker, stop.time));
});

describe('a cut at a pocket', () => {
  const coin = white(20, 60);
  const pocket = { x: 347.75, y: 347.75, speed: 400 };
  const aimedFor = (physics, x) =>
    strokeFor(x, contactWaypoint(coin, pocket, strikerAt(x), STRIKER, physics));
  const missOf = ({ struck }) => bearing(struck.heading) - bearing(pocket, coin);

  test.each([-60, 0, 60])('is thrown wide from %d, and the guide shows it', (x) => {
    const guide = buildGuide([coin], 0, aimedFor({}, x), SPIN);
    expect(missOf(guide)).toBeGreaterThan(3);
    expect(missOf(guide)).toBeLessThan(7);
    expect(bearing(guide.struck.end, coin)).toBeCloseTo(bearing(guide.struck.heading));
    expect(guide.struck.drops).toBe(false);
  });

  test.each([-180, -60, 0, 60])('drops from %d if the aim allows for throw', (x) => {
    const guide = buildGuide([coin], 0, aimedFor(SPIN, x), SPIN);
    expect(Math.abs(missOf(guide))).toBeLessThan(0.1);
    expect(guide.struck.drops).toBe(true);
  });
});

test.each(CUSHIONS.flatMap((cushion) => [-40, 150].map((x) => [cushion, x])))(
  'a rebound off %j from %d goes and spins as it was worked out',
  (cushion, x) => {
    const goal = { x: -100, y: 50, speed: 0 };
    const { image, turn } = reboundTo(goal, strikerAt(x), cushion, STRIKER_RADIUS, SPIN);
    const stroke = strokeAlong(x, image.x - x, image.y - BASELINE_Y, 3000);
    const [, rebound] = traceStroke([], 0, stroke, SPIN).paths[0].segments;
    expect(bearing(rebound.heading)).toBeCloseTo(bearing(goal, turn));
    expect((rebound.spin * STRIKER_RADIUS) / rebound.speed).toBeCloseTo(turn.spin);
  },
);

test('the option is stored only when it is on, and decides a stroke', () => {
  expect(start({ spin: false })).toStrictEqual(start());
  expect(parseSetup({ spin: 'yes' }).error.message).toMatch(/^spin must be boolean/);
  const stroke = { x: -100, vx: 900, vy: 2500 };
  const G = strike(start(SPIN), stroke);
  expect(G.pieces).not.toEqual(strike(start(), stroke).pieces);
  expect(parseState(JSON.parse(JSON.stringify(G)), 2).value).toEqual(G);
});

test.each(['forgiving', 'real'])(
  'level 5 mostly pots with its break, into %s pockets',
  (pockets) => {
    const G = start({ ...SPIN, pockets });
    const random = seededRandom('breaks');
    const breaks = Array.from({ length: 100 }, () => carromStrategy({ G }, { level: 5, random }));
    expect(breaks.filter(({ args }) => isPot(strike(G, args[0]))).length).toBeGreaterThan(55);
  },
);
