import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { intentOfPose, poseOfIntent, spotOfIntent } from '../../client/games/carrom/input/intent';
import type { Drag } from '../../client/games/carrom/input/pointer';
import { drawPower, pressToAim, turnWheel } from '../../client/games/carrom/input/set-gestures';
import {
  slideOnTrack,
  type StrikerControls,
  strikerKeys,
} from '../../client/games/carrom/input/striker';
import { DEGREE, degrees } from '../../client/games/carrom/maths';
import { aimOf, shooterViewOf, strokeOf } from '../../client/games/carrom/shooter-view';
import { checkMove } from '../../games/carrom/checks';
import { BASELINE_Y, type Point } from '../../games/carrom/geometry';
import type { Edge } from '../../games/carrom/seats';
import { startMatch } from '../../games/carrom/setup';
import { plainPots, shareMade } from '../../lab/bench/aim';
import { Controls } from '../../lab/bench/aim/players';
import { pixelOf, type Sample, sampleAt } from '../../lab/bench/aim/thumb';

const G = startMatch({}, 2);
const TRACK_PX = 200;

/** The shooter's controls, with the striker in the middle and aimed at `bearing` degrees, if any. */
function controlsAt(bearing?: number, bottom: Edge = 0): Controls {
  const aim = bearing === undefined ? undefined : { bearing: bearing * DEGREE, power: 0.6 };
  return new Controls(shooterViewOf(G, bottom), { x: 0, aim });
}

type Gesture = (start: Sample, controls: StrikerControls) => Drag<Sample>;

/** Takes a finger through pixels, `ms` apart, and returns the way to lift it after a rest. */
function touch(gesture: Gesture, controls: Controls, [start, ...path]: Point[], ms = 16) {
  let last = sampleAt(start, 0, TRACK_PX);
  const drag = gesture(last, controls);
  const moveTo = (at: Point, after: number) =>
    drag.move((last = sampleAt(at, last.inWindow.time + after, TRACK_PX)));
  for (const at of path) moveTo(at, ms);
  return {
    cancel: () => drag.cancel(),
    lift(roll: Point = { x: 0, y: 0 }) {
      moveTo({ x: last.inWindow.x + roll.x, y: last.inWindow.y + roll.y }, 300);
      drag.release(last);
    },
  };
}

const along = (...xs: number[]) => xs.map((x) => ({ x, y: 0 }));
const ahead = (x: number, y: number) => pixelOf({ x, y: BASELINE_Y + y });
const bearingOf = ({ striker }: Controls) => degrees(striker.aim!.bearing);

describe('with the aim set, the table', () => {
  test('aims where it is tapped, also behind the striker, and never shoots', () => {
    const controls = controlsAt(10);
    touch(pressToAim, controls, [ahead(-100, -100)]).lift({ x: 3, y: -4 });
    expect(bearingOf(controls)).toBeCloseTo(-135);
    touch(pressToAim, controls, [ahead(0, 0), ahead(0, 60), ahead(200, 200)]).lift();
    expect(bearingOf(controls)).toBeCloseTo(45);
    expect(controls.played).toBeUndefined();
  });

  test.for([
    ['just behind the striker', 0, -47, 180],
    ['just ahead of it', 30, 30, 45],
    ['on the striker, which keeps the aim', 10, -10, 10],
  ] as const)('takes a tap %s', ([, x, y, bearing]) => {
    const controls = controlsAt(10);
    touch(pressToAim, controls, [ahead(x, y)]).lift({ x: 3, y: -4 });
    expect([controls.striker.x, bearingOf(controls)]).toEqual([0, expect.closeTo(bearing)]);
  });

  test('turns a back shot from the far side, where the finger hides nothing', () => {
    const controls = controlsAt(-120);
    touch(pressToAim, controls, [ahead(0, 500), ahead(500 * Math.tan(5 * DEGREE), 500)]).lift();
    expect(bearingOf(controls)).toBeCloseTo(-115);
  });

  test('gives the aim back when a touch becomes a scroll', () => {
    const controls = controlsAt(10);
    touch(pressToAim, controls, [ahead(200, 200), ahead(200, 300)]).cancel();
    expect(controls.striker).toEqual(controlsAt(10).striker);
  });
});

describe('the wheel', () => {
  test.for([1, 16, 500])('turns 0.04° a pixel, at %i ms between events', (ms) => {
    const controls = controlsAt(10);
    touch(turnWheel, controls, along(50, 51, 60, 100), ms).lift({ x: 5, y: 0 });
    expect(bearingOf(controls)).toBeCloseTo(12);
  });

  test.for([
    ['a back shot', 170, 0, 168],
    ['a shooter at the top', 10, 2, 8],
  ] as const)('moves the line with the finger for %s', ([, from, bottom, to]) => {
    const controls = controlsAt(from, bottom);
    touch(turnWheel, controls, along(50, 100)).lift();
    expect(bearingOf(controls)).toBeCloseTo(to);
  });
});

describe('the power slider', () => {
  test('shoots along the set aim, however the thumb drifts and rolls', () => {
    const controls = controlsAt(10);
    touch(drawPower, controls, [...along(22), { x: 107, y: 30 }]).lift({ x: 6, y: 3 });
    const { bearing, power } = aimOf(controls.played!);
    expect([degrees(bearing), power]).toEqual([expect.closeTo(10), expect.closeTo(0.5)]);
  });

  test.for([
    ['a tap at its far end', along(190)],
    ['a slide out and back', along(22, 150, 30)],
    ['a slide that leaves it', [...along(22, 150), { x: 150, y: -100 }]],
  ] as const)('does not shoot on %s, and keeps the aim', ([, path]) => {
    const controls = controlsAt(10);
    touch(drawPower, controls, [...path]).lift();
    expect([controls.played, controls.striker]).toEqual([undefined, controlsAt(10).striker]);
  });
});

test.for([
  [0, 219.1],
  [2, -219.1],
] as const)(
  'the striker follows its slider across the screen, seen from edge %i',
  ([bottom, x]) => {
    const controls = controlsAt(10, bottom);
    touch(slideOnTrack, controls, along(100, 180)).lift();
    expect(controls.striker).toEqual({ ...controlsAt(10).striker, x });
  },
);

test.for([
  [0, 15, 2],
  [2, -15, -2],
] as const)(
  '→ slides and turns to the right of the screen, seen from edge %i',
  ([bottom, x, bearing]) => {
    const controls = controlsAt(undefined, bottom);
    for (const key of ['ArrowRight', 'ArrowUp', 'ArrowRight']) strikerKeys(controls)[key]!(false);
    expect([controls.striker.x, bearingOf(controls)]).toEqual([x, expect.closeTo(bearing)]);
  },
);

test('a wobbling thumb pots more with the aim set than with any pull, which makes it the default', () => {
  const pots = plainPots(60);
  const set = shareMade(pots, 'Set aim: tap, wheel, slider', 1);
  expect(set).toBeGreaterThan(0.85);
  expect(shareMade(pots, 'Pull: power, then aim', 1)).toBeLessThan(set);
  expect(shareMade(pots, 'Pull: aim, then add power', 1)).toBeLessThan(set);
});

describe('an intent', () => {
  const shooterView = shooterViewOf(G, 0);

  test('carries a pose in three short numbers', () => {
    const intent = intentOfPose({ x: -80.4, aim: { bearing: 12.34 * DEGREE, power: 0.456 } });
    expect(intent).toEqual([-80, 12.3, 0.46]);
    expect(intentOfPose(poseOfIntent(shooterView, intent))).toEqual(intent);
  });

  test('of any numbers is drawn as a legal stroke, or a coin near the centre', () => {
    const property = fc.property(fc.array(fc.double(), { maxLength: 4 }), (intent) => {
      const { x, aim = { bearing: 0, power: 0 } } = poseOfIntent(shooterView, intent);
      expect(checkMove(G, { name: 'strike', args: [strokeOf(x, aim)] })).toBeUndefined();
      const spot = spotOfIntent(intent);
      expect(Math.hypot(spot.x, spot.y)).toBeLessThan(121);
    });
    fc.assert(property, { seed: 1 });
  });
});
