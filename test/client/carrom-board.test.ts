import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { spritesAt } from '../../client/games/carrom/animation';
import {
  aimBeforeLift,
  currentAim,
  extendPull,
  type Pull,
} from '../../client/games/carrom/input/pull';
import { degrees } from '../../client/games/carrom/maths';
import { shooterViewOf, snapStriker, strokeOf } from '../../client/games/carrom/shooter-view';
import { checkMove } from '../../games/carrom/checks';
import { Carrom } from '../../games/carrom/game';
import { traceStroke } from '../../games/carrom/physics/trace';
import { strike } from '../../games/carrom/play';
import { outcomeOf } from '../../games/carrom/rulebook';
import { type Edge, seenFrom } from '../../games/carrom/seats';
import { startMatch } from '../../games/carrom/setup';

/** A pull on a 360 px phone through these offsets from its origin, one a frame. */
function pulled(...offsets: [x: number, y: number][]): Pull {
  const origin = { x: 180, y: 300, time: 0 };
  const start: Pull = { origin, trail: [], boardWidth: 356, window: { width: 360, height: 640 } };
  return offsets.reduce(
    (pull, [x, y], frame) => extendPull(pull, { x: 180 + x, y: 300 + y, time: 16 * (frame + 1) }),
    start,
  );
}

const creep = (pixels: number) =>
  Array.from({ length: 2 * pixels }, (_, step): [number, number] => [-(step + 1) / 2, 100]);
const bearingOf = (pull: Pull) => degrees(currentAim(pull)!.bearing);

describe('a pull', () => {
  test('points straight away from a finger that sweeps', () => {
    expect(bearingOf(pulled([0, 100], [-50, 100], [-100, 100]))).toBeCloseTo(45);
  });

  test('turns by about a tenth of a degree a pixel under a finger that creeps', () => {
    expect(bearingOf(pulled([0, 100], ...creep(10)))).toBeCloseTo(1.14, 1);
  });

  test('never falls far behind the finger', () => {
    expect(bearingOf(pulled([0, 100], ...creep(100)))).toBeCloseTo(35);
  });

  test('that is let go on the move keeps its whole length', () => {
    const pull = pulled([0, 20], [0, 40], [0, 60], [0, 80], [0, 100], [0, 120], [0, 140]);
    expect(aimBeforeLift(pull, 7 * 16)?.power).toBe(1);
  });
});

test('whatever a player does with the striker is a legal stroke, whose playout ends on the next position', () => {
  const gesture = fc.record({
    wanted: fc.integer({ min: -400, max: 400 }),
    bearing: fc.integer({ min: -314, max: 314 }).map((hundredths) => hundredths / 100),
    power: fc.constantFrom(0, 0.5, 0.9, 1),
  });
  const gestures = fc.array(gesture, { minLength: 30, maxLength: 30 });
  const property = fc.property(fc.constantFrom<Edge>(0, 1, 2, 3), gestures, (bottom, strokes) => {
    let G = startMatch({ length: 'game' }, 4);
    for (const { wanted, ...aim } of strokes) {
      const shooterView = shooterViewOf(G, bottom);
      const stroke = strokeOf(snapStriker(shooterView, wanted), aim);
      expect(checkMove(G, { name: 'strike', args: [stroke] })).toBeUndefined();
      G = strike(G, stroke);

      const after = seenFrom(bottom, G.pieces);
      const seconds = Carrom.table!.playoutMs!(G) / 1000;
      const trace = traceStroke(shooterView.pieces, shooterView.edge, stroke);
      const sprites = spritesAt(
        { trace, after, racked: G.last!.racked !== null, seconds },
        seconds,
      );
      const shown = sprites.filter(({ opacity = 1 }) => opacity > 0.01);
      const unmatched = after.filter(
        ({ kind, x, y }) =>
          !shown.some((s) => s.kind === kind && Math.hypot(s.x - x, s.y - y) < 0.1),
      );
      expect([shown.length, unmatched]).toEqual([after.length, []]);
      if (outcomeOf(G)) return;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
