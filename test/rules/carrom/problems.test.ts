import { describe, expect, test } from 'vitest';
import { Carrom } from '../../../games';
import { MOVE_PROBLEM_CODES } from '../../../games/carrom/checks';
import { strike } from '../../../games/carrom/play';
import { parseSetup } from '../../../games/carrom/setup';
import { black, clientWith, FOUL, queen, start, TAP, white } from './helpers';

const PIECES = [queen(50, 0), white(100, -252.6), black(0, 200)];
const [SIMPLE, ICF] = ['simple', 'icf'].map((rules) => start({ rules, pieces: PIECES }));
const PLACING = strike(ICF, { ...FOUL, vx: -FOUL.vx });
const OVER = strike({ ...SIMPLE, idleStrokes: 59 }, TAP);

const at = (x) => ({ ...TAP, x });
const problemWith = (G, name, argument) =>
  Carrom.table.checkMove({ G }, { name, args: [argument] });

describe('a move', () => {
  const REFUSED = [
    ['game-over', 'strike', TAP, OVER],
    ['cannot-leave', 'leave', undefined, SIMPLE],
    ['unknown-move', 'toString', TAP, SIMPLE],
    ['must-place', 'strike', TAP, PLACING],
    ['nothing-to-place', 'place', { x: 0, y: 50 }, ICF],
    ...[
      undefined,
      null,
      7,
      'x',
      [0, 0, 1],
      {},
      at('0'),
      at(null),
      at(NaN),
      { ...TAP, vy: Infinity },
    ].map((stroke) => ['bad-stroke', 'strike', stroke, SIMPLE]),
    ['too-fast', 'strike', { x: 0, vx: 2400, vy: -3200.01 }, SIMPLE],
    ['too-fast', 'strike', { x: 0, vx: 1e308, vy: 1e308 }, SIMPLE],
    ['striker-off-baseline', 'strike', at(223.86), SIMPLE],
    ['striker-off-baseline', 'strike', at(-222.31), ICF],
    ['striker-cuts-circle', 'strike', at(182.56), SIMPLE],
    ['striker-cuts-circle', 'strike', at(-214.34), SIMPLE],
    ['striker-on-piece', 'strike', at(63.46), SIMPLE],
    ['bad-placing', 'place', { x: 40 }, PLACING],
    ['placing-outside-ring', 'place', { x: -31.79, y: 0 }, PLACING],
    ['placing-outside-ring', 'place', { x: 0, y: 69.11 }, PLACING],
    ['placing-on-piece', 'place', { x: 50, y: 31.79 }, PLACING],
  ];

  test.each(REFUSED)('is refused as %s: %s(%j)', (code, name, argument, G) => {
    expect(problemWith(G, name, argument)?.code).toBe(code);
  });

  test('is tried here with every problem code', () => {
    expect(new Set(REFUSED.map(([code]) => code))).toEqual(new Set(MOVE_PROBLEM_CODES));
  });

  test.each([
    ['strike', { x: 0, vx: 2400, vy: -3200 }, SIMPLE],
    ...[182.55, -214.35, 223.85, 63.45, 136.55].map((x) => ['strike', at(x), SIMPLE]),
    ['strike', at(-222.3), ICF],
    ['place', { x: -31.8, y: 0 }, PLACING],
    ['place', { x: 0, y: 69.1 }, PLACING],
    ['place', { x: 50, y: 31.8 }, PLACING],
  ])('is allowed at the very limit: %s(%j)', (name, argument, G) => {
    expect(problemWith(G, name, argument)).toBeUndefined();
  });

  test('that is refused changes nothing', () => {
    const client = clientWith({ pieces: PIECES });
    const before = client.getState();
    for (const stroke of [undefined, at(100), at(200), { ...TAP, vy: 5000 }])
      client.moves.strike(stroke);
    client.moves.place({ x: 0, y: 50 });
    expect(client.getState()).toMatchObject({ G: before.G, ctx: before.ctx, _stateID: 0 });
  });

  test('is stored without stray fields or negative zeros', () => {
    const { last } = strike(SIMPLE, { x: -0, vx: -0, vy: 10, note: 'hello' });
    expect(last.stroke).toStrictEqual(TAP);
  });
});

describe('setupData', () => {
  const many = (make, count) =>
    Array.from({ length: count }, (_, index) => make(35 * index - 300, 99));
  const plus = (...pieces) => ({ pieces: [...PIECES, ...pieces] });

  test.each([
    ['icf', 'bad-option', 'setupData must be Object, not "icf"'],
    [[], 'bad-option', 'must be an object'],
    [{ rule: 'icf' }, 'bad-option', 'Unknown option "rule"'],
    [{ rules: 'ICF' }, 'bad-option', 'rules must be ("simple" | "icf" | "points"), not "ICF"'],
    [{ length: 3 }, 'bad-option', 'length must be ("board" | "game" | "match"), not 3'],
    [{ guide: 'no' }, 'bad-option', 'guide must be boolean'],
    [{ pieces: 'q0_0' }, 'bad-option', 'pieces must be Array'],
    [plus({ kind: 'red', x: 0, y: 0 }), 'bad-option', 'pieces.3.kind must be'],
    [plus({ kind: 'white', x: 0 }), 'bad-option', 'pieces.3.y is missing'],
    [plus(white(Infinity, 0)), 'bad-option', 'pieces.3.x must be a finite number'],
    [{ queen: 'pending' }, 'bad-option', 'goes only with pieces'],
    [{ ...plus(), dues: { white: 0.5 } }, 'bad-option', 'dues.white must be a whole number'],
    [plus(...many(white, 5000)), 'too-many-pieces', 'at most 19 pieces, not 5003'],
    [{ pieces: PIECES.slice(1) }, 'queen-count', 'needs one queen, but has 0'],
    [plus(queen(0, 0)), 'queen-count', 'but has 2'],
    [{ ...plus(), queen: 'white' }, 'queen-count', 'no queen once she is pocketed'],
    [{ pieces: PIECES.slice(0, 2) }, 'coin-count', '1 to 9 black coins, but has 0'],
    [plus(...many(white, 9)), 'coin-count', 'white coins, but has 10'],
    [plus(white(354.11, 0)), 'off-table', 'white piece at (354.11, 0) is off the table'],
    [plus(black(-340, 340)), 'over-pocket', 'is over a pocket'],
    [plus(black(81.79, 0)), 'overlap', 'overlaps the one at (50, 0)'],
    [{ ...plus(), dues: { black: 1 } }, 'payable-due', 'a black coin could pay it'],
  ])('is refused with the cause (%#)', (setupData, code, cause) => {
    expect(parseSetup(setupData).error?.code).toBe(code);
    expect(Carrom.validateSetupData(setupData, 2)).toContain(cause);
    expect(() => clientWith(setupData)).toThrow(cause);
  });

  test.each([1, 3, 5])('is refused for %d players', (numPlayers) => {
    expect(Carrom.validateSetupData({}, numPlayers)).toBe(
      `Carrom is for 2 or 4 players, or 3 with rules: points, not ${numPlayers}`,
    );
  });

  test('is never quoted at length', () => {
    const long = 'x'.repeat(10_000);
    for (const setupData of [{ [long]: 1 }, { rules: long }]) {
      expect(Carrom.validateSetupData(setupData, 2).length).toBeLessThan(100);
    }
  });

  test.each([undefined, null, {}, { rules: undefined }])('%j gives the defaults', (setupData) => {
    const { G } = clientWith(setupData).getState();
    expect(G).toMatchObject({ rules: 'simple', length: 'board', guide: true, breakTries: 3 });
  });

  test('may turn the guide off, and may be the pieces of a state, touching ones too', () => {
    const { pieces } = start();
    expect(clientWith({ guide: false, pieces }).getState().G).toMatchObject({
      guide: false,
      pieces,
      breakTries: 0,
    });
  });
});
