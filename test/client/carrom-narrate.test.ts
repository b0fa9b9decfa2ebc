import type { Ctx } from 'boardgame.io';
import { afterEach, expect, test } from 'vitest';
import { narrate } from '../../client/games/carrom/text/narrate';
import { notate } from '../../client/games/carrom/text/notate';
import { teaching } from '../../client/games/carrom/text/teaching';
import { language, LANGUAGES } from '../../client/ui/language';
import { parsePosition } from '../../games/carrom/position-text';
import { judge, type Situation } from '../../games/carrom/judge';
import { place, strike } from '../../games/carrom/play';
import { startMatch } from '../../games/carrom/setup';
import type { BoardResult, CarromState, DiscKind } from '../../games/carrom/state';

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

const stepOf = (G: CarromState) => ({ G, ctx: {} as Ctx });

function startAt(position: string, options = {}): CarromState {
  const parsed = parsePosition(position);
  if ('error' in parsed) throw new Error(parsed.error.message);
  return startMatch({ ...parsed.value, ...options }, 2);
}

/** A stroke from the middle of the baseline towards a point. */
function strikeAt(G: CarromState, x: number, y: number, speed: number): CarromState {
  const scale = speed / Math.hypot(x, y + 252.6);
  return strike(G, { x: 0, vx: x * scale, vy: (y + 252.6) * scale });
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
  [['black'], { queen: 'pending' }, 'Cover missed, black coin pocketed: the queen returns'],
  [
    ['white', 'black'],
    { queen: 'pending', rules: 'icf' },
    'Queen covered, black coin pocketed: shoot again',
  ],
  [
    ['white', 'striker'],
    { ...LAST_COIN, rules: 'icf' },
    'Last coin pocketed before the queen, with the striker: Black wins 4 points',
  ],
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

test('whoever must place coins is told how many, and who shoots next', () => {
  const start = startAt('q0_0w290_248w-50_50b-100_50', { rules: 'icf' });
  const fouled = strikeAt(start, 290, 248, 2200);
  const fell = 'White coin and striker pocketed';
  expect(narrate(stepOf(fouled))).toBe(`${fell}: place 2 coins, then White shoots again`);
  expect(narrate(stepOf(fouled), true)).toBe(
    `${fell}: Black places 2 coins, then White shoots again`,
  );
  const half = place(fouled, { x: 50, y: 0 });
  const back = 'White coin put back on the table';
  expect(narrate(stepOf(half))).toBe(`${back}: place one coin, then White shoots`);
  expect(narrate(stepOf(place(half, { x: 0, y: -50 })))).toBe(`${back}: White shoots`);
});

test.each<[number, number, string]>([
  [20, 3, ' and game 1, 28–3, and now plays Black'],
  [2, 15, '. Black wins game 1, 15–10, and now plays White'],
  [2, 10, '. Game 1 is drawn, 10–10, and the colours change'],
])('a board that ends a game at %i–%i says so', (ours, theirs, rest) => {
  const step = stepAfter(['white'], { ...LAST_COIN, queen: 'white' });
  const won = (winner: 0 | 1, points: number): BoardResult => ({
    finish: 'cleared',
    winner,
    points,
  });
  step.G.last!.racked = 'next-board';
  step.G.sheet = [[won(0, ours), won(1, theirs), won(0, 8)], []];
  expect(narrate(step)).toBe(`Last coin pocketed: White wins 8 points${rest}`);
});

test('a stroke is put down to its player, unless that is the reader, who goes on', () => {
  const start = startAt('q0_0w290_248w-50_50b-100_50');
  const [fouled, potted] = [2200, 1000].map((speed) => stepOf(strikeAt(start, 290, 248, speed)));
  const nameOf = (seat: string) => ['Ada', 'Ben'][Number(seat)];
  for (const watching of [false, true])
    expect(narrate(fouled, watching, nameOf)).toMatch(/^Ada — White coin and striker pocketed/);
  expect(narrate(potted, true, nameOf)).toBe('Ada — White coin pocketed: another stroke');
  expect(narrate(potted, false, nameOf)).toBe('White coin pocketed: shoot again');
});

test('a handicap is told before the break', () => {
  const [handicapped, even] = [{ handicap: '9-7' }, {}].map((setup) => startMatch(setup, 2));
  expect([handicapped, even].map((G) => teaching.tips(stepOf(G), '0').handicap)).toEqual([
    'Handicap: White has 9 coins to pocket, and Black 7.',
    undefined,
  ]);
  expect(teaching.goal(handicapped, '1')).toBe('Pocket your 7 black coins first.');
});

test.each<[DiscKind[], Partial<CarromState>, string[]]>([
  [[], {}, []],
  [['striker'], {}, ['due']],
  [['white'], { opened: { white: true, black: false } }, ['queen']],
  [['black'], { opened: { white: false, black: true } }, []],
  [['queen'], { queen: 'pending' }, ['cover']],
  [['queen'], {}, ['queen']],
  [[], { pieces: startAt('q0_0w290_248b-100_50').pieces }, ['lastCoin']],
])('after %j, the rules that matter to White (case %#)', (fell, after, rules) => {
  const lines = teaching.tips(stepOf({ ...stepAfter(fell, {}).G, ...after }), '0');
  expect(Object.keys(lines).filter((rule) => lines[rule])).toEqual(rules);
});

test.each<[DiscKind[], Partial<Situation>, string]>([
  [[], {}, 'White: miss'],
  [[], { breakTries: 3 }, 'White: break missed'],
  [['white', 'white'], {}, 'White: pot +2'],
  [['white'], { queen: 'pending' }, 'White: queen covered'],
  [['black'], { queen: 'pending' }, 'White: cover missed, opp. 1'],
  [['queen', 'striker'], {}, 'White: queen, foul'],
])('the move list writes %j after %j as "%s"', (fell, before, entry) => {
  expect(notate(stepAfter(fell, before))).toBe(entry);
});

test('the same true pot is named at a gentle pace, and rattles out of a real pocket at full power', () => {
  const before = startAt('q-60_0w261_198w-50_50b-100_50', { pockets: 'real' });
  const [gentle, smashed] = [1000, 4000].map((speed) => stepOf(strikeAt(before, 261, 198, speed)));
  expect(notate(gentle, stepOf(before))).toBe('White: straight');
  expect(notate(smashed, stepOf(before))).toBe('White: rattled out');
  expect(narrate(smashed, false, undefined, stepOf(before))).toBe(
    'It rattled out of the pocket: the turn passes',
  );
});

test('a break that rattles out is still named a break', () => {
  const before = startMatch({ rules: 'icf', pockets: 'real' }, 2);
  const after = strike(before, { x: -160, vx: 599.81, vy: 3725.61 });
  expect(notate(stepOf(after), stepOf(before))).toBe('White: break, rattled out');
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
    for (const rules of ['simple', 'icf']) {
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
