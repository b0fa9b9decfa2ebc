import { expect, test } from 'vitest';
import { ripplesAt, spritesAt } from '../../client/games/carrom/animation';
import { tonesOf } from '../../client/games/carrom/sounds';
import type { Pockets } from '../../games/carrom/geometry';
import { type StrokeTrace, traceStroke } from '../../games/carrom/physics/trace';
import { straightPot } from '../rules/carrom/helpers';

function potAt(speed: number, pockets: Pockets): StrokeTrace {
  const { coin, stroke } = straightPot(0, 0.5, speed);
  return traceStroke([coin], 0, stroke, { pockets });
}

const smashed = potAt(4000, 'real');
const [{ time: outAt }] = smashed.paths[0].rattles;

test('a rattle shows at its pocket and on its coin for long enough to be seen', () => {
  const coinAt = (time: number) =>
    spritesAt({ trace: smashed, after: [], racked: false, seconds: 9 }, time)[0];
  expect(ripplesAt(smashed, outAt - 0.001)).toEqual([]);
  expect(coinAt(outAt - 0.001).scale).toBeUndefined();
  expect(ripplesAt(smashed, outAt + 0.3)[0]).toMatchObject({ x: 347.75, y: 347.75 });
  expect(coinAt(outAt + 0.02).scale).toBeGreaterThan(1.2);
  expect(coinAt(outAt + 0.6).scale).toBe(1);
});

test('a rattle is heard as a run of taps that dies away', () => {
  const tones = tonesOf(smashed.impacts.find(({ against }) => against === 'lip')!);
  const volumes = tones.map(({ volume }) => volume);
  expect(new Set(tones.map(({ delaySeconds }) => delaySeconds)).size).toBeGreaterThan(3);
  expect(volumes).toEqual(volumes.toSorted((one, other) => other - one));
});

test('a coin that stays down shows no rattle', () => {
  for (const trace of [potAt(1200, 'real'), potAt(4000, 'forgiving')]) {
    expect(ripplesAt(trace, trace.paths[0].drop!.time + 0.01)).toEqual([]);
  }
});
