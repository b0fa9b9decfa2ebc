import type { Ctx } from 'boardgame.io';
import { afterEach, expect, test } from 'vitest';
import { narrate, notate } from '../../client/games/carrom/text/narrate';
import { language, LANGUAGES } from '../../client/ui/language';
import { judge, type Situation } from '../../games/carrom/judge';
import { startMatch } from '../../games/carrom/setup';
import type { CarromState, DiscKind } from '../../games/carrom/state';
import { RULE_SETS } from '../../games/carrom/striker';

const MID_BOARD: Situation = {
  rules: 'simple',
  colour: 'white',
  onBoard: { white: 5, black: 5 },
  score: { white: 0, black: 0 },
  breakTries: 0,
  queen: 'on-table',
  dues: { white: 0, black: 0 },
  opened: { white: true, black: true },
  idleStrokes: 0,
};
const ALL_NINE = { onBoard: { white: 9, black: 9 }, opened: { white: false, black: false } };
const OWING = { ...ALL_NINE, dues: { white: 1, black: 0 } };
const LAST_COIN = { onBoard: { white: 1, black: 5 } };

function stepAfter(fell: DiscKind[], before: Partial<Situation>) {
  const situation = { ...MID_BOARD, ...before };
  const verdict = judge(situation, { fell, touched: situation.breakTries === 0 });
  const stroke = { x: 0, vx: 0, vy: 1000 };
  const G: CarromState = {
    ...startMatch({}, 2),
    breakTries: Math.max(0, situation.breakTries - 1),
    last: { move: 'strike', seat: 0, colour: 'white', stroke, ms: 0, fell, verdict, racked: null },
  };
  return { G, ctx: {} as Ctx };
}

afterEach(() => {
  language.value = 'en';
});

test.each<[DiscKind[], Partial<Situation>, string]>([
  [[], { breakTries: 3 }, 'The break touched no coin: 2 tries left'],
  [[], { breakTries: 1 }, 'The break missed for the last time: the turn passes'],
  [['white', 'white'], {}, '2 white coins pocketed: shoot again'],
  [['white', 'black'], {}, 'White coin and black coin pocketed: an opposing coin ends the turn'],
  [['striker'], ALL_NINE, 'Striker pocketed: a due is owed'],
  [['white'], OWING, 'White coin pocketed: one coin returns as a due, shoot again'],
  [
    ['white', 'striker'],
    { rules: 'icf' },
    'White coin and striker pocketed: 2 coins return, shoot again',
  ],
  [['queen'], {}, 'Queen pocketed: cover her now'],
  [['queen'], ALL_NINE, 'Queen pocketed before any own coin: the queen returns'],
  [['white'], { queen: 'pending' }, 'Queen covered: shoot again'],
  [[], { queen: 'pending' }, 'Cover missed: the queen returns'],
  [['white'], LAST_COIN, 'White coin pocketed: the queen must be covered first, one coin returns'],
  [
    ['white'],
    { ...LAST_COIN, rules: 'icf' },
    'Last coin pocketed before the queen: Black wins 3 points',
  ],
])('%j after %j reads "%s"', (fell, before, sentence) => {
  expect(narrate(stepAfter(fell, before))).toBe(sentence);
});

test('somebody who only watches is not told to shoot', () => {
  expect(narrate(stepAfter(['white'], {}), true)).toBe('White coin pocketed: another stroke');
  expect(narrate(stepAfter(['queen'], {}), true)).toBe('Queen pocketed: she needs a cover');
});

test('the winner of a board is told of the change of colours', () => {
  const step = stepAfter(['white'], { ...LAST_COIN, queen: 'white' });
  step.G.last!.racked = 'next-board';
  expect(narrate(step)).toBe('Last coin pocketed: White wins 8 points and now plays Black');
});

test.each(LANGUAGES)(
  'every kind of stroke is told in a sentence that fits a phone, in %s',
  (code) => {
    language.value = code;
    const kinds: DiscKind[] = ['queen', 'white', 'black', 'striker'];
    const falls = Array.from({ length: 16 }, (_, bits) =>
      kinds.filter((_, bit) => bits & (1 << bit)),
    );
    const situations: Partial<Situation>[] = [{}, ALL_NINE, OWING, LAST_COIN, { queen: 'pending' }];
    for (const rules of RULE_SETS) {
      for (const situation of situations) {
        for (const fell of falls) {
          if (situation.queen && fell.includes('queen')) continue;
          const step = stepAfter(fell, { ...situation, rules });
          for (const watching of [false, true])
            expect.soft(narrate(step, watching)).toMatch(/^(?=.{20,100}$)\p{Lu}[^:]+: \S[^:]+$/u);
          expect(narrate(step) + notate(step)).not.toContain('undefined');
        }
      }
    }
  },
);
