// The simulator against closed forms. The constants are written out, so that a change shows here.

import { describe, expect, test } from 'vitest';
import { distance } from '../../../games/carrom/geometry';
import { buildGuide } from '../../../games/carrom/physics/guide';
import { pointAt, segmentAt, STRIKER_ID, traceStroke } from '../../../games/carrom/physics/trace';
import { rack } from '../../../games/carrom/rack';

const A = 0.075 * 9810;
const [STRIKER_MASS, COIN_MASS] = [15, 5.5];
const START_Y = -252.6;
const TOUCHING = (41.3 + 31.8) / 2;
const STRIKER_LIMIT = 370 - 41.3 / 2;

const coin = (x, y, id = 1) => ({ id, kind: 'white', x, y });
const trace = (pieces, x, vx, vy) => traceStroke(pieces, 0, { x, vx, vy });
const velocity = ({ speed, heading }) => ({ x: speed * heading.x, y: speed * heading.y });
const near = (x, y) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
const speedAfter = (speed, run) => Math.sqrt(speed ** 2 - 2 * A * run);

describe('sliding', () => {
  test.each([1, 50, 400, 900])('at %d mm/s stops after v²/2a, in v/a', (speed) => {
    const { paths, duration, impacts } = trace([], 0, 0, speed);
    expect(pointAt(paths[0], duration)).toEqual(near(0, START_Y + speed ** 2 / (2 * A)));
    expect(duration).toBeCloseTo(speed / A, 9);
    expect(impacts).toEqual([]);
  });

  test('covers three quarters of the way in half the time, and then stays put', () => {
    const { paths, duration } = trace([], 0, 300, 400);
    const run = 500 ** 2 / (2 * A);
    expect(pointAt(paths[0], duration / 2)).toEqual(near(0.45 * run, START_Y + 0.6 * run));
    expect(pointAt(paths[0], duration + 5)).toEqual(near(0.6 * run, START_Y + 0.8 * run));
    expect(pointAt(paths[0], -1)).toEqual({ x: 0, y: START_Y });
  });

  test('a stroke without speed is over at once', () => {
    expect(trace([coin(0, 0)], 0, 0, 0)).toMatchObject({ duration: 0, impacts: [] });
  });
});

describe('a collision', () => {
  test.each([0, 15, 30, 45, 60, 85])(
    'at a cut of %d° keeps momentum and restitution',
    (degrees) => {
      const [sin, cos] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
      const { paths, impacts } = trace([coin(TOUCHING * sin, 0)], 0, 0, 2000);
      const arriving = speedAfter(2000, -START_Y - TOUCHING * cos);
      const [struck, striker] = paths.map((path) => velocity(segmentAt(path, impacts[0].time)));

      expect(impacts[0]).toMatchObject({
        against: 'piece',
        speed: expect.closeTo(arriving * cos, 6),
      });
      expect(STRIKER_MASS * striker.x + COIN_MASS * struck.x).toBeCloseTo(0, 6);
      expect(STRIKER_MASS * striker.y + COIN_MASS * struck.y).toBeCloseTo(
        STRIKER_MASS * arriving,
        6,
      );
      const sent = (1.85 * STRIKER_MASS * arriving * cos) / (STRIKER_MASS + COIN_MASS);
      expect(struck).toEqual(near(sent * sin, sent * cos));
      const parting = (struck.x - striker.x) * sin + (struck.y - striker.y) * cos;
      expect(parting).toBeCloseTo(0.85 * arriving * cos, 6);
    },
  );

  test('is missed by a hair', () => {
    expect(trace([coin(TOUCHING + 1e-6, 0)], 0, 0, 800).impacts).toEqual([]);
    expect(trace([coin(TOUCHING - 1e-6, 0)], 0, 0, 800).impacts).toHaveLength(1);
  });

  test('between touching coins passes on (1 + e)/2 of the speed at once', () => {
    const { paths, impacts } = trace([coin(0, 0), coin(0, 31.8, 2)], 0, 0, 2000);
    expect(impacts[1].time).toBeCloseTo(impacts[0].time, 12);
    expect(paths[1].segments[1].speed).toBeCloseTo(0.925 * paths[0].segments[1].speed, 6);
  });

  test('of two sliding pieces comes when their equations of motion say', () => {
    // The coin returns from the far frame and meets the striker, which is still coming on.
    const { paths, impacts } = trace([coin(0, 200)], 0, 0, 2000);
    expect(impacts.slice(0, 3).map(({ against }) => against)).toEqual(['piece', 'frame', 'piece']);
    const back = segmentAt(paths[0], impacts[1].time);
    const on = segmentAt(paths[1], back.time);
    const gap = back.y - pointAt(paths[1], back.time).y - TOUCHING;
    const closing = back.speed + on.speed - A * (back.time - on.time);
    const wait = (closing - Math.sqrt(closing ** 2 - 4 * A * gap)) / (2 * A);
    expect(impacts[2].time).toBeCloseTo(back.time + wait, 9);
  });
});

describe('the frame', () => {
  test.each([
    ['far', 0.28, 0.96, (STRIKER_LIMIT - START_Y) / 0.96, 1, -0.8],
    ['near', 0.6, -0.8, (STRIKER_LIMIT + START_Y) / 0.8, 1, -0.8],
    ['right', 0.8, 0.6, STRIKER_LIMIT / 0.8, -0.8, 1],
    ['left', -1, 0, STRIKER_LIMIT, -0.8, 1],
  ])('at the %s takes a fifth of the speed across it', (_, ux, uy, run, keptX, keptY) => {
    const rebound = trace([], 0, 2000 * ux, 2000 * uy).paths[0].segments[1];
    const arriving = speedAfter(2000, run);
    expect(rebound).toMatchObject(near(ux * run, START_Y + uy * run));
    expect(velocity(rebound)).toEqual(near(arriving * ux * keptX, arriving * uy * keptY));
  });

  test('lets a full stroke run the board at least 3½ times', () => {
    const { segments } = trace([], 0, 0, 4000).paths[0];
    const run = segments
      .slice(1)
      .reduce((sum, segment, index) => sum + distance(segments[index], segment), 0);
    expect(run / 740).toBeGreaterThan(3.5);
  });
});

describe('a pocket', () => {
  const toPocket = Math.hypot(347.75, 347.75 - START_Y);
  const aimed = (speed) =>
    trace([], 0, (347.75 * speed) / toPocket, ((347.75 - START_Y) * speed) / toPocket).paths[0];
  const justThere = Math.sqrt(2 * A * (toPocket - 22.25));

  test('takes a piece whose centre reaches it, at any speed', () => {
    for (const speed of [justThere + 0.01, 4000]) {
      expect(distance(aimed(speed).drop, { x: 347.75, y: 347.75 })).toBeCloseTo(22.25, 6);
    }
  });

  test('leaves one that stops short', () => {
    expect(aimed(justThere - 0.01).drop).toBeUndefined();
  });

  test('is reported with the speed of the drop', () => {
    const stroke = [0, 347.75, 347.75 - START_Y].map((part) => (part * 2000) / toPocket);
    expect(trace([], ...stroke).impacts).toMatchObject([
      {
        against: 'pocket',
        ids: [STRIKER_ID],
        speed: expect.closeTo(speedAfter(2000, toPocket - 22.25), 6),
      },
    ]);
  });
});

describe('the guide', () => {
  test('ends at the first contact, and points along the line of centres', () => {
    const target = coin(0, -TOUCHING / 2);
    // From the east, the shooter's forward is the board's -x.
    const { path, struck } = buildGuide([coin(-200, 0, 2), target], 1, { x: 0, vx: 0, vy: 2000 });
    const cos = Math.sqrt(3) / 2;
    expect(path).toEqual([near(252.6, 0), near(TOUCHING * cos, 0)]);
    expect(struck).toMatchObject({ piece: target, heading: near(-cos, -0.5) });
    expect(struck.strikerHeading.y).toBeGreaterThan(0);
  });

  test('shows the striker leaving a rack as it does in the whole stroke', () => {
    for (let vx = -600; vx <= 600; vx += 25) {
      const stroke = { x: 0, vx, vy: 2500 };
      const { paths, impacts } = traceStroke(rack(0), 0, stroke);
      const { heading } = segmentAt(paths.at(-1), impacts[0].time);
      expect(buildGuide(rack(0), 0, stroke).struck.strikerHeading).toEqual(heading);
    }
  });

  test('follows rebounds', () => {
    const { path, struck } = buildGuide([coin(0, 100)], 0, { x: 0, vx: 0, vy: -2000 });
    expect(path).toEqual([near(0, START_Y), near(0, -STRIKER_LIMIT), near(0, 100 - TOUCHING)]);
    expect(struck.heading).toEqual(near(0, 1));
  });

  test('warns of a striker that drops, and not of one that stops', () => {
    expect(buildGuide([], 0, { x: 0, vx: 1391, vy: -380.6 })).toMatchObject({ drops: true });
    expect(buildGuide([], 0, { x: 0, vx: 0, vy: 100 })).toMatchObject({ drops: false });
  });
});
