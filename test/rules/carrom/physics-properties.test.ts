import { describe, expect, test } from 'vitest';
import { distance, isFree } from '../../../games/carrom/geometry';
import { playStroke } from '../../../games/carrom/physics/play-stroke';
import { EVENT_LIMIT, Simulator } from '../../../games/carrom/physics/simulator';
import { pointAt, traceStroke } from '../../../games/carrom/physics/trace';
import { fromView, seenFrom } from '../../../games/carrom/seats';
import { faultIn } from './faults';
import { FOUL } from './helpers';
import { LAYOUTS, strokeCase } from './layouts';
import { hashStrokes, STROKE_HASHES } from './stroke-hash';

const NAMES = Object.keys(LAYOUTS);
/** `CARROM_STROKES=1000000` makes this the long run. */
const STROKES = Number(process.env.CARROM_STROKES ?? 2400);

const PHYSICS = STROKE_HASHES.map(([physics]) => physics);
const CASES = NAMES.flatMap((layout) => PHYSICS.map((physics) => [layout, physics] as const));

describe.each(CASES)('%s, %j', (layout, physics) => {
  test('every stroke ends, with no overlap, escape or gain of energy', { timeout: 0 }, () => {
    const faults = [];
    let mostImpacts = 0;
    for (let seed = 0; seed < STROKES / NAMES.length && faults.length < 5; seed++) {
      const { pieces, stroke } = strokeCase(layout, seed);
      const trace = traceStroke(pieces, 0, stroke, physics);
      const fault = faultIn(trace, physics.pockets);
      if (fault) faults.push(`strokeCase('${layout}', ${seed}): ${fault}`);
      mostImpacts = Math.max(mostImpacts, trace.impacts.length);
    }
    console.log(
      `${layout}, ${JSON.stringify(physics)}: at most ${mostImpacts} impacts in a stroke`,
    );
    expect(faults).toEqual([]);
    expect(mostImpacts).toBeLessThan(EVENT_LIMIT / 2);
  });

  test('the move leaves a legal layout, where the animation ends, from every edge', () => {
    for (let seed = 0; seed < 24; seed++) {
      const { pieces, stroke } = strokeCase(layout, seed);
      const edge = seed % 4;
      const turned = pieces.map((piece) => ({ ...piece, ...fromView(edge, piece) }));
      const result = playStroke(turned, edge, stroke, physics);
      const { paths, duration } = traceStroke(turned, edge, stroke, physics);

      const stayed = paths.slice(0, -1).filter(({ drop }) => !drop);
      expect(result.pieces.map(({ id }) => id)).toEqual(stayed.map(({ id }) => id));
      for (const [index, piece] of result.pieces.entries()) {
        expect(distance(piece, pointAt(stayed[index], duration))).toBeLessThan(0.008);
        expect(isFree(piece, result.pieces.slice(0, index))).toBe(true);
      }
      const fromSouth = playStroke(pieces, 0, stroke, physics);
      expect(result.fell).toEqual(fromSouth.fell);
      for (const [index, piece] of seenFrom(edge, result.pieces).entries()) {
        expect(distance(piece, fromSouth.pieces[index])).toBeLessThan(0.015);
      }
    }
  });
});

test.each([346, 1431, 1682])('a creeping row of touching coins comes to rest (case %d)', (seed) => {
  const { pieces, stroke } = strokeCase('a file from the frame', seed);
  for (const physics of PHYSICS) {
    expect(faultIn(traceStroke(pieces, 0, stroke, physics), physics.pockets)).toBeUndefined();
  }
});

test.each(STROKE_HASHES)(
  'the fixed strokes hash in Node as in every engine: %j',
  (physics, hash) => {
    expect(hashStrokes(physics)).toBe(hash);
  },
);

test('a simulator carries nothing over from its last stroke', () => {
  const used = new Simulator();
  const ends = ({ discs }, count) => discs.slice(0, count).map(({ x, y }) => [x, y]);
  for (let seed = 0; seed < 80; seed++) {
    const { pieces, stroke } = strokeCase(NAMES[seed % NAMES.length], seed);
    const fresh = new Simulator();
    const physics = PHYSICS[(seed % 7) % PHYSICS.length];
    for (const simulator of [used, fresh]) simulator.run(pieces, stroke, physics);
    expect(ends(used, pieces.length + 1)).toEqual(ends(fresh, pieces.length + 1));
  }
});

describe('the check itself notices', () => {
  const coin = { id: 1, kind: 'white', x: 0, y: 0 };
  const straight = (vy) => traceStroke([], 0, { x: 0, vx: 0, vy });

  test('a striker that passes through a coin', () => {
    const bystander = traceStroke([coin], 0, { x: 100, vx: 0, vy: 1 }).paths[0];
    expect(faultIn({ paths: [bystander, ...straight(4000).paths] })).toMatch('overlap');
  });

  test('a rebound that gains speed', () => {
    const trace = straight(1000);
    const [start, rebound] = trace.paths[0].segments;
    const faster = { ...rebound, speed: start.speed };
    const rest = { ...faster, ...pointAt({ segments: [faster] }, 9), time: 9, speed: 0 };
    trace.paths[0].segments = [start, faster, rest];
    expect(faultIn(trace)).toMatch('energy');
  });

  test('a rebound that gains spin', () => {
    const trace = straight(1000);
    trace.paths[0].segments[1].spin = 100;
    expect(faultIn(trace)).toMatch('energy');
  });

  test('a pocket of the wrong kind', () => {
    const foul = (pockets) => traceStroke([], 0, FOUL, { pockets });
    expect(faultIn(foul('forgiving'), 'real')).toMatch('drops too soon');
    expect(faultIn(foul('real'), 'forgiving')).toMatch('stays over a pocket');
  });

  test('a piece beyond the frame', () => {
    const trace = traceStroke([{ ...coin, x: 360 }], 0, { x: 0, vx: 0, vy: 1 });
    expect(faultIn(trace)).toMatch('leaves the board');
  });
});
