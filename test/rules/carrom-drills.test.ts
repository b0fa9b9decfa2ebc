import { describe, expect, test } from 'vitest';
import { applyError, randomErrorSample } from '../../games/carrom/bot/aim-error';
import { BASE_CIRCLE_X, COIN_RADIUS, HALF_SURFACE, type Piece } from '../../games/carrom/geometry';
import { playStroke } from '../../games/carrom/physics/play-stroke';
import { DRILLS, judgeDrill, SKILLS, starsFor } from '../../games/carrom/practice/drill';
import { layoutOf, spansAmong } from '../../games/carrom/practice/layout';
import { type Played, playAmong } from '../../games/carrom/practice/play';
import { strokeToShow } from '../../games/carrom/practice/show';
import { isWithin, type Stroke } from '../../games/carrom/striker';
import { seededRandom } from '../../games/random';

/** A person's error, as standard deviations. docs/internals/carrom.md quotes these figures. */
const HUMAN = { degrees: 0.5, speed: 0.06 };
const TRIES = 200;
const LEAST_SHARE = 0.25;
/** The other skills are named after their pots. */
const NAMED_AFTER_LAYOUTS = ['frame', 'break', 'pace', 'striker', 'choice'];

/** Plays the stroke with errors other than those by which it was chosen. */
function tryOut(pieces: Piece[], stroke: Stroke): Played[] {
  const random = seededRandom('a person');
  return Array.from({ length: TRIES }, () => {
    const played = { ...stroke };
    applyError(stroke, HUMAN, randomErrorSample(random), played);
    return playAmong(pieces, played);
  });
}

test('there are 39 drills, in the order of the skills', () => {
  expect(new Set(DRILLS.map(({ id }) => id)).size).toBe(39);
  expect([...new Set(DRILLS.map(({ skill }) => skill))]).toEqual(SKILLS);
});

test.for(DRILLS.filter(({ skill }) => skill !== 'queen'))(
  '$id is solved in one try of four by the stroke that it names',
  ({ skill, pieces }) => {
    const stroke = strokeToShow(pieces, skill);
    expect(isWithin(spansAmong(pieces), stroke.x)).toBe(true);
    expect(Math.abs(stroke.x) < 183 || Math.abs(stroke.x) === BASE_CIRCLE_X).toBe(true);
    expect(judgeDrill(skill, playAmong(pieces, stroke))).toBe('solved');

    const solved = tryOut(pieces, stroke).filter((each) => judgeDrill(skill, each) === 'solved');
    expect(solved.length / TRIES).toBeGreaterThanOrEqual(LEAST_SHARE);
    const named = NAMED_AFTER_LAYOUTS.includes(skill) ? [] : [skill === 'throw' ? 'cut' : skill];
    for (const { pots } of solved) {
      expect(pots.flatMap(({ shots }) => shots)).toEqual(expect.arrayContaining(named));
    }
  },
);

test.for(DRILLS.filter(({ skill }) => skill === 'queen'))(
  '$id is solved in one try of four, with an error in both strokes',
  ({ pieces }) => {
    const stroke = strokeToShow(pieces, 'queen');
    const exact = playAmong(pieces, stroke);
    expect(judgeDrill('queen', exact)).toBe('cover-next');
    const cover = strokeToShow(exact.after, 'queen');
    const random = seededRandom('the cover');
    // The same cover is played wherever the first stroke left the coins, which can only do worse.
    const solved = tryOut(pieces, stroke).filter((first) => {
      const second = { ...cover };
      applyError(cover, HUMAN, randomErrorSample(random), second);
      return (
        judgeDrill('queen', first) === 'cover-next' &&
        judgeDrill('queen', playAmong(first.after, second)) === 'solved'
      );
    });
    expect(solved.length / TRIES).toBeGreaterThanOrEqual(LEAST_SHARE);
  },
);

test.for(DRILLS.filter(({ skill }) => skill === 'throw'))(
  '$id is missed by its own stroke, if coins are not thrown',
  ({ pieces }) => {
    const { fell } = playStroke(pieces, 0, strokeToShow(pieces, 'throw'), { pockets: 'real' });
    expect(fell).not.toContain('white');
  },
);

test('a coin on the frame touches it, and a break has every piece', () => {
  for (const { pieces } of DRILLS.filter(({ skill }) => skill === 'frame')) {
    const [{ x, y }] = pieces;
    expect(Math.max(Math.abs(x), Math.abs(y))).toBeCloseTo(HALF_SURFACE - COIN_RADIUS);
  }
  const breaks = DRILLS.filter(({ skill }) => skill === 'break');
  expect(breaks.map(({ pieces }) => pieces.length)).toEqual([19, 19]);
});

describe('a try fails', () => {
  /** From the middle of the baseline, towards the far right pocket. */
  const atPocket = (speed: number): Stroke => ({ x: 0, vx: 0.5012 * speed, vy: 0.8653 * speed });

  test.for([
    ['straight', 'w200_92.7', 1000, 'solved'],
    ['cut', 'w200_92.7', 1000, 'other-stroke'],
    ['rebound', 'w200_92.7', 1000, 'other-stroke'],
    ['double', 'w200_92.7', 1000, 'other-stroke'],
    ['back', 'w200_92.7', 1000, 'other-stroke'],
    ['combination', 'w200_92.7', 1000, 'other-stroke'],
    ['straight', 'w200_92.7', 500, 'missed'],
    ['straight', 'w-200_0', 1200, 'striker'],
    ['straight', 'b200_92.7w-200_0', 1000, 'black'],
    ['queen', 'w200_92.7q-200_0', 1000, 'queen-first'],
  ] as const)('unless it is as asked: %s at %s, %d mm/s', ([skill, layout, speed, result]) => {
    expect(judgeDrill(skill, playAmong(layoutOf(layout), atPocket(speed)))).toBe(result);
  });

  test('by pace alone, when the coin rattles out', () => {
    const { skill, pieces } = DRILLS[1];
    const { x, vx, vy } = strokeToShow(pieces, skill);
    const smashed = tryOut(pieces, { x, vx: 3.3 * vx, vy: 3.3 * vy });
    expect(smashed.map((each) => judgeDrill(skill, each))).toContain('rattled');
  });
});

test('stars fall with the tries, and with help', () => {
  expect([1, 2, 3, 4, 40].map((tries) => starsFor(tries, false))).toEqual([3, 2, 2, 1, 1]);
  expect(starsFor(1, true)).toBe(1);
});

test.for([
  ['white, not the easier black', 'w-200_130b310_310', 'white'],
  ['black, when there is nothing else', 'b250_200', 'black'],
])('in free practice the bot pockets %s', ([, layout, kind]) => {
  const pieces = layoutOf(layout);
  expect(playAmong(pieces, strokeToShow(pieces))).toMatchObject({ pots: [{ kind }], foul: false });
});
