import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeMoveList, MOVE_LIST_LIMIT, parseMoveList } from '../../../games/ringo/move-list';
import { makeMove } from '../../../games/ringo/notation';
import { anyScatter, anySetup, position, randomMatch, start } from './helpers';

const MOVES = 'b5-b4 b1-b2 b4-b3 b2xb4';
const written = (text) => parseMoveList(text).value?.moves.map(makeMove).join(' ');

test('a list names its options, and numbers the moves of each leg', () => {
  const setup = { legs: 2, position: position('c1 d2', 'f2') };
  const { moves } = parseMoveList(`legs: 2\nposition: ${setup.position}\nd2-e2 f2xd2 c1-o`).value;
  expect(makeMoveList(start(setup).options, moves)).toBe(`Ringo
version: 1
moves: 3
legs: 2
position: ......../......../......../...A.D../..A..... 0 a

Leg 1
1. d2-e2 f2xd2

Leg 2
1. c1-o
`);
});

test('any match, or any start of one, survives being written and read', () => {
  fc.assert(
    fc.property(fc.oneof(anySetup, anyScatter), fc.nat(), fc.nat(400), (setup, seed, length) => {
      const [first, ...rest] = randomMatch(setup, seed).slice(0, length + 1);
      const moves = rest.map(({ lastMove: { side: _side, ...move } }) => move);
      const read = parseMoveList(makeMoveList(first.options, moves)).value;
      expect(start(read.setupData)).toEqual(first);
      expect(read.moves).toEqual(moves);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  '\uFEFF1. b5-b4 b1-b2\r\n\r\n2. b4-b3 b2xb4\r\n',
  'b5-b4\rb1-b2\rb4-b3\rb2xb4',
  'Sunday at the club: Anna v Bo\nDate: 2026-03-01\n\n1) B5-B4 B1-B2 2) B4-B3 B2XB4 0-1',
  '1.b5–b4,b1—b2;2.b4−b3,\tb2×b4.',
  '1. b5 - b4 1... b1 - b2\n2. b4 - b3?? b2 x b4!',
  'b5b4 b1b2 b4b3 b2-b4 # the capture is plain from the cells',
  '"b5-b4","b1-b2"\n"b4-b3","b2xb4"',
  '- b5\u2011b4\u00a0b1-b2\u200b\n- ｂ４-ｂ３ b2xb4',
  'Moves: b5-b4 b1-b2 b4-b3 b2xb4',
  'Leg 1: b5-b4 b1-b2 b4-b3 b2xb4',
])('%j is read', (text) => {
  expect(written(text)).toBe(MOVES);
});

test('options are read in any case and spacing', () => {
  const { setupData } = parseMoveList(`LEGS : 2\nNeutral leap = TRUE\n${MOVES}`).value;
  expect(setupData).toEqual({ legs: 2, neutralLeap: true });
});

test.each([
  [
    'b5-b4 b1-b2\nb4-b5',
    { code: 'illegal-move', line: 2, move: 3, found: 'b4-b5', cause: { code: 'attacker-outward' } },
  ],
  [
    'Ringo\nb5-b9 b1-b2',
    { code: 'illegal-move', line: 2, move: 1, cause: { code: 'unknown-cell' } },
  ],
  ['b5-b4 oops b1-b2', { code: 'unreadable', line: 1, move: 2, found: 'oops' }],
  ['1. b5 b4\n2. b1-b2', { code: 'unreadable', line: 1, move: 1, found: 'b5' }],
  ['b5-b4\nb1-', { code: 'cut-off', line: 2, move: 2 }],
  [`moves: 6\n${MOVES}`, { code: 'cut-off', line: 2, move: 5 }],
  [`Ringo\nversion: 2\nwalls: 3\n${MOVES}`, { code: 'newer-version', line: 2, found: '2' }],
  [`Ringo\nlegs: 3\n${MOVES}`, { code: 'bad-setup', line: 2, cause: { field: 'legs' } }],
  [
    `Ringo\nneutralLeep: true\n${MOVES}`,
    { code: 'bad-setup', line: 2, cause: { code: 'unknown-option' } },
  ],
  ['\n\nposition: .AAA 0 a', { code: 'bad-setup', line: 3, cause: { code: 'position-rings' } }],
  ['', { code: 'no-moves' }],
  ['A shopping list\nmilk', { code: 'no-moves' }],
])('%j is refused with the cause and the place', (text, problem) => {
  const { error } = parseMoveList(text);
  expect(error).toMatchObject(problem);
  expect(error.message).toContain(problem.line ? `Line ${problem.line}` : 'no move');
});

test('a saved list is refused wherever it is cut off', () => {
  const setup = { legs: 2, position: position('c1 d2', 'f2') };
  const moves = randomMatch(setup, 1)
    .slice(1, 12)
    .map((G) => G.lastMove);
  const text = makeMoveList(start(setup).options, moves).trimEnd();
  for (let length = 0; length < text.length; length++) {
    expect(parseMoveList(text.slice(0, length))).toHaveProperty('error');
  }
});

test('the size limit is exact', () => {
  expect(written(MOVES.padEnd(MOVE_LIST_LIMIT))).toBe(MOVES);
  expect(parseMoveList(MOVES.padEnd(MOVE_LIST_LIMIT + 1)).error.code).toBe('too-long');
});
