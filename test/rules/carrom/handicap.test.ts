import { describe, expect, test } from 'vitest';
import { coinsDown, hasRightToQueen, seatToMove, situationOf } from '../../../games/carrom/board';
import { carromStrategy } from '../../../games/carrom/bot/strategy';
import { checkMove } from '../../../games/carrom/checks';
import { COLOURS, countOf } from '../../../games/carrom/geometry';
import { HANDICAPS } from '../../../games/carrom/handicap';
import { judge } from '../../../games/carrom/judge';
import { parseState } from '../../../games/carrom/parse-state';
import { place, strike } from '../../../games/carrom/play';
import { makePosition, parsePosition } from '../../../games/carrom/position-text';
import { outcomeOf } from '../../../games/carrom/rulebook';
import { parseSetup, rematchSetup } from '../../../games/carrom/setup';
import { seededRandom } from '../../../games/random';
import { black, FOUL, pot, queen, start, TAP, white } from './helpers';

const counts = ({ pieces }) => COLOURS.map((colour) => countOf(pieces, colour));
const broken = (setupData) => ({ ...start(setupData), breakTries: 0 });

test.each(HANDICAPS)('%s racks that many coins, balanced about the queen', (handicap) => {
  const G = start({ handicap });
  expect(counts(G).join('-')).toBe(handicap);
  for (const axis of ['x', 'y']) {
    expect(G.pieces.reduce((sum, piece) => sum + piece[axis], 0)).toBeCloseTo(0, 9);
  }
  expect(COLOURS.map((colour) => coinsDown(G, colour))).toEqual([0, 0]);
});

test('nine coins each leaves no mark on G', () => {
  expect(start({ handicap: '9-9' })).toStrictEqual(start());
});

describe.each(['simple', 'icf'])('under %s rules, coins that were left out', (rules) => {
  const G = broken({ rules, handicap: '5-9' });
  const ruling = (...fell) => judge(situationOf(G), { fell, touched: true }).ruling;

  test('pay no due', () => {
    const fouled = strike(G, FOUL);
    expect(fouled).toMatchObject({ dues: { white: 1 }, placings: [] });
    expect(counts(fouled)).toEqual([5, 9]);
  });

  test('give no right to the queen, and do not help to cover her', () => {
    expect(hasRightToQueen(start({ rules, handicap: '5-9', pieces: G.pieces }), 'white')).toBe(
      false,
    );
    expect(ruling('queen')).toBe('queen-without-right');
    expect(ruling('queen', 'white')).toBe('queen-and-first-coin');
    expect(ruling('queen', 'striker')).toBe('queen-striker-all-nine');
  });

  test('score nothing, and stay out for the same side when colours change', () => {
    const pieces = [white(300, 300), black(0, 0), black(-40, 0)];
    const last = start({ rules, length: 'game', handicap: '9-5', pieces, queen: 'white' });
    const next = strike(last, pot(last, pieces[0]));
    expect(next.sheet).toEqual([[{ finish: 'cleared', winner: 0, points: 2 + 3 }]]);
    expect(counts(next)).toEqual([5, 9]);
  });
});

test('a position is written with the handicap on the right side', () => {
  const G = strike(broken({ handicap: '9-7' }), TAP);
  const text = makePosition(G);
  expect(text).toMatch(/\d\*coins-w7$/);
  const copy = start(parsePosition(text).value);
  expect(copy).toMatchObject({ coins: [7, 9], opened: { white: false, black: false } });
});

test('a rematch, in which the sides change seats, turns the handicap round', () => {
  expect(rematchSetup({ rules: 'icf', handicap: '9-5' })).toEqual({
    rules: 'icf',
    handicap: '5-9',
  });
  const layout = { handicap: '9-3', pieces: start({ handicap: '9-3' }).pieces };
  for (const same of [undefined, { rules: 'icf' }, layout]) expect(rematchSetup(same)).toBe(same);
});

test('a handicap that does not fit is refused with the cause', () => {
  const pieces = [queen(0, 0), white(0, 50), ...[1, 2, 3, 4].map((n) => black(40 * n, 0))];
  expect(parseSetup({ handicap: 2 }).error.message).toMatch(/^handicap must be .*"9-7"/);
  expect(parseSetup({ handicap: '9-3', pieces }).error.message).toMatch('1 to 3 black coins');
  expect(parsePosition('q0_0w0_50b50_0*coins-b').error.message).toMatch('7, 5 or 3 coins');
  for (const coins of [[9, 7], [9, 0], [9], 7]) {
    expect(parseState({ ...start(), coins }, 2)).toHaveProperty('error');
  }
});

test.each([
  ['simple', '9-3', 2],
  ['icf', '5-9', 4],
])(
  'bots finish a board under %s rules at %s, through states that can be saved',
  (rules, handicap, players) => {
    const random = seededRandom(handicap);
    let G = start({ rules, handicap, pockets: 'real' }, players);
    while (!outcomeOf(G)) {
      const move = carromStrategy({ G }, { level: 3 - (seatToMove(G) % 2), random });
      expect(checkMove(G, move)).toBeUndefined();
      G = (move.name === 'place' ? place : strike)(G, move.args[0]);
      expect(parseState(G, players)).toEqual({ value: G });
    }
    expect(outcomeOf(G)).toHaveProperty('winner');
  },
);
