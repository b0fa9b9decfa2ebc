// Real pockets: what drops and what rattles out, and that every user of the simulator is told.

import { describe, expect, test } from 'vitest';
import { strokeAlong } from '../../../games/carrom/aim';
import { carromStrategy } from '../../../games/carrom/bot/strategy';
import { parseState } from '../../../games/carrom/parse-state';
import { buildGuide } from '../../../games/carrom/physics/guide';
import { traceStroke } from '../../../games/carrom/physics/trace';
import { strike } from '../../../games/carrom/play';
import { parseSetup } from '../../../games/carrom/setup';
import { seededRandom } from '../../../games/random';
import { faultIn } from './faults';
import { black, queen, start, straightPot, white } from './helpers';

const PLACES = [-180, 0, 180];
const POTS = PLACES.flatMap((x) => [0.3, 0.5, 0.7].map((share) => [x, share]));
const [PACED, FIRM, FULL] = [1200, 2000, 4000];

/** In degrees: how much of the 1.5° either side of true pots the coin, in any pocket and however. */
function windowOf(x, share, speed, pockets) {
  let pots = 0;
  for (let step = -150; step <= 150; step++) {
    const { coin, stroke } = straightPot(x, share, speed, step / 100);
    if (traceStroke([coin], 0, stroke, { pockets }).paths[0].drop) pots++;
  }
  return pots / 100;
}

describe.each(POTS)('a straight pot from x = %d, of a coin %d of the way', (x, share) => {
  test('has at least twice the window when well paced as at full power', () => {
    const paced = windowOf(x, share, PACED, 'real');
    expect(paced).toBeGreaterThan(0.7);
    expect(paced).toBeGreaterThanOrEqual(2 * windowOf(x, share, FULL, 'real'));
  });

  test('drops when firm and true, but not at full power', () => {
    const [firm, full] = [FIRM, FULL].map((speed) => {
      const { coin, stroke } = straightPot(x, share, speed);
      return buildGuide([coin], 0, stroke, { pockets: 'real' }).struck;
    });
    expect(firm).toMatchObject({ drops: true, rattles: false });
    expect(full.drops).toBe(false);
  });
});

describe('a real pocket', () => {
  /** The striker alone, played at the middle of the near right pocket. */
  const atPocket = (speed, pockets = 'real') =>
    traceStroke([], 0, strokeAlong(0, 347.75, -95.15, speed), { pockets });
  const toRim = Math.hypot(347.75, 95.15) - 22.25;

  test('takes a piece 29 ms after a forgiving one would', () => {
    const [real, forgiving] = ['real', 'forgiving'].map((pockets) => atPocket(900, pockets));
    expect(real.duration - forgiving.duration).toBeCloseTo(0.029, 9);
    expect(real.impacts.map(({ against }) => against)).toEqual(['pocket']);
  });

  test('takes a piece that stops over it', () => {
    const trace = atPocket(Math.sqrt(2 * 0.075 * 9810 * (toRim + 0.01)));
    expect(trace.paths[0].drop).toMatchObject({ speed: 0 });
    expect(faultIn(trace, 'real')).toBeUndefined();
  });

  test('throws out a fast piece, off the corner and over the lip', () => {
    const { paths, impacts } = atPocket(FULL);
    const met = impacts.map(({ against }) => against);
    expect(met.slice(0, met.indexOf('lip') + 1).join(' ')).toMatch(/^(corner )+lip$/);
    expect(paths[0].rattles[0].time).toBe(impacts[met.indexOf('lip')].time);
  });
});

describe('the option', () => {
  const { coin, stroke } = straightPot(0, 0.5, FULL);
  const pieces = [coin, white(-300, 0), black(-300, 60), queen(-300, -60)];

  test('decides what a stroke pockets', () => {
    expect(strike(start({ pieces }), stroke).last.fell[0]).toBe('white');
    expect(strike(start({ pieces, pockets: 'real' }), stroke).last.fell).not.toContain('white');
  });

  test('leaves no mark on G at its default, whatever the rules', () => {
    expect(start({ pockets: 'forgiving' })).toStrictEqual(start());
    expect(start({ rules: 'icf' })).not.toHaveProperty('pockets');
  });

  test('is kept by a saved game, and refused if it is neither kind', () => {
    const G = strike(start({ pieces, pockets: 'real' }), stroke);
    expect(parseState(G, 2)).toEqual({ value: G });
    expect(parseState({ ...G, pockets: 'deep' }, 2)).toHaveProperty('error');
    expect(parseSetup({ pockets: 'deep' }).error.message).toMatch(/^pockets must be .*"real"/);
  });
});

describe('with real pockets, a bot', () => {
  const play = (G, level, seed, steady) =>
    strike(G, carromStrategy({ G }, { level, random: seededRandom(seed), steady }).args[0]);

  test.each([1, 2, 3, 4])('of level %d means strokes that stay down', (level) => {
    const G = start({ pockets: 'real', pieces: [white(250, 230), black(0, 300)], queen: 'black' });
    for (let seed = 0; seed < 8; seed++)
      expect(play(G, level, seed, true).last.fell).toContain('white');
  });

  test.each([{ rules: 'simple' }, { rules: 'icf' }, { rules: 'icf', handicap: '9-5' }])(
    'hints at a break that pockets a coin when played exactly: %j',
    (options) => {
      const { last, shooter } = play(start({ ...options, pockets: 'real' }), 5, 0, true);
      expect(last.fell).toContain('white');
      expect(shooter).toBe(0);
    },
  );

  test('of level 5 keeps the turn with most of its breaks', () => {
    const G = start({ pockets: 'real' });
    const breaks = Array.from({ length: 200 }, (_, seed) => play(G, 5, seed, false));
    expect(breaks.filter(({ shooter }) => shooter === 0).length).toBeGreaterThan(100);
  });
});
