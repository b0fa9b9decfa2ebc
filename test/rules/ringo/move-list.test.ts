import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainListProblem } from '../../../client/games/ringo/text/parse-problems';
import { makeMoveList, MOVE_LIST_LIMIT, parseMoveList } from '../../../games/ringo/move-list';
import { makeMove } from '../../../games/ringo/notation';
import { anyPositionSetup, anySetup, position, randomMatch, start } from './helpers';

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
    fc.property(
      fc.oneof(anySetup, anyPositionSetup),
      fc.nat(),
      fc.nat(400),
      (setup, seed, length) => {
        const [first, ...rest] = randomMatch(setup, seed).slice(0, length + 1);
        const moves = rest.map(({ lastMove: { side: _side, ...move } }) => move);
        const read = parseMoveList(makeMoveList(first.options, moves)).value;
        expect(start(read.setupData)).toEqual(first);
        expect(read.moves).toEqual(moves);
      },
    ),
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
  '#1 b5-b4 b1-b2\nb4-b3 b2xb4',
  'b5-b4 b1-b2 #2 b4-b3 b2xb4 # a capture',
  '#1. b5-b4 #2: b1-b2 # 3 b4-b3 #4) b2xb4',
  'Game #3: b5-b4 b1-b2\nb4-b3 b2xb4',
  'Game #3 b5-b4 b1-b2 #2 b4-b3 b2xb4',
  'Game #3 (Anna v Bo): b5-b4 b1-b2\nb4-b3 b2xb4',
  `Game #3\nLeg #1: ${MOVES}`,
  `# c5-c4 d1-d2\n# 1. c5-c4 d1-d2\n${MOVES} #c5-c4`,
  `#1 opening: c5-c4\n${MOVES} #2 c5-c4 was better #3 c5-c4`,
  '"b5-b4","b1-b2"\n"b4-b3","b2xb4"',
  '- b5\u2011b4\u00a0b1-b2\u200b\n- ｂ４-ｂ３ b2xb4',
  'Moves: b5-b4 b1-b2 b4-b3 b2xb4',
  'Leg 1: b5-b4 b1-b2 b4-b3 b2xb4',
  '1.b5>b4 b1>b2\n2.b4>b3 b2>b4',
  '1. b5-b4\n2. b1-b2\n3. b4-b3\n4. b2xb4',
  '1. b5-b4 b1-b2\n1. b4-b3 b2xb4',
  '1. b5-b4 b1-b2\nb4-b3 b2xb4\n3.\n4.',
  '1,b5-b4,12,b1-b2,30\n2,b4-b3,7,b2xb4,41',
  `\`\`\`text\n${MOVES}\n\`\`\`\nWell played!`,
  `${MOVES} 1/2-1/2`,
  `${MOVES} ½–½`,
  `~~~\n${MOVES}`,
  `\`${MOVES}\``,
])('%j is read', (text) => {
  expect(written(text)).toBe(MOVES);
});

test.each(['>', '→', '?', '->', '=>', ' > ', '\uFFFD', '/', '_', '.', ',', '#', '*', '➜', '👉'])(
  'the sign %j may stand between two cells',
  (sign) => {
    expect(written(MOVES.replace(/[-x]/g, sign))).toBe(MOVES);
  },
);

test.each([
  'Round: 3',
  'Board = 1',
  'Points: 2',
  'Session: 4',
  'Rated: true',
  'Date: 25.12.2026',
  '25.12.2026',
  '1. Runde, Tisch A4',
  'Rooms B2, C3',
  'Table A1/B2',
  '1) Al v Bo',
  'P1 v P2',
  '3. M\uFFFDrz',
  'Ringo 2',
  'Ringo: Anna v Bo',
  'Position 3',
  '- Attackers: Anna',
  'Match 0b1c2da5-b4e2-4c1d-a1b2-c3d4e5f6a7b8',
])('the title %j is skipped', (title) => {
  expect(parseMoveList(`${title}\n${MOVES}`)).toEqual(parseMoveList(MOVES));
});

test('a list that was saved as Windows-1252 and decoded as UTF-8 is read', () => {
  const typed = `Caf\xe9 Z\xfcrich
legs\xa0:\xa02
position:\xa0\x85\x85../\x85\x85../\x85\x85../\x85A.D../..A..\x85\xa00\xa0a
Leg\xa01
1.\xa0d2\x96e2\xa0f2\xa0\xd7\xa0d2 0\x961
Leg\xa02
\x95 1\x85c1\x97o \xbd\x96\xbd`;
  const { setupData, moves } = parseMoveList(Buffer.from(typed, 'latin1').toString()).value;
  expect(setupData).toEqual({ legs: 2, position: position('c1 d2', 'f2') });
  expect(moves.map(makeMove)).toEqual(['d2-e2', 'f2xd2', 'c1-o']);
});

test.each([
  '1. bb5-b4 b1-b2',
  '1. bb5>b4 bb1>b2',
  '1. bS-bA bl-bZ',
  '5b-4b 1b-2b',
  'b5 to b4, b1 to b2',
  'First b5b4 b1b2',
  '#1 bb5-b4 b1-b2',
  '#1 b5-b4 b1-b2 nice',
  'Moves: b5 b4 b1 b2',
  '{ b5>b4 b1>b2',
  '.AAAAAAA/......../......../......../.D.D.D.D 0 a',
])('the first line %j is refused, not skipped as a title', (first) => {
  const { error } = parseMoveList(`${first}\nc5-c4 d1-d2`);
  expect(error).toMatchObject({ code: 'unreadable', line: 1 });
});

test('no single typo in the moves makes a list lose one', () => {
  const text = '1. b5>b4 b1>b2\n2. c5>c4 d1>d2\n3. e5>e4 f1>f2';
  for (let index = 0; index < text.length; index++) {
    for (const typed of ['', ...'bz15 .-(:\n\uFFFD'.split('')]) {
      for (const replaced of [0, 1]) {
        const mistyped = text.slice(0, index) + typed + text.slice(index + replaced);
        expect(parseMoveList(mistyped).value?.moves.length ?? 6, mistyped).toBe(6);
      }
    }
  }
});

test.each(['legs 2', '- legs: 2', 'legs;2', '(legs = 2)'])('%j sets its option', (line) => {
  expect(parseMoveList(`${line}\n${MOVES}`).value.setupData).toEqual({ legs: 2 });
});

test.each([
  'lges: 2',
  'leg: 2',
  'r1ngs: 6',
  'rigns: six',
  'Number of rings: 6',
  'atackers = 4',
  'attaccanti: 4',
  'leap: true',
  'nuetral limit: yes',
  'start: .AAAAAAA/......../......../......../.D.D.D.D 0 a',
])('the misspelt option %j is refused', (line) => {
  const { error } = parseMoveList(`Ringo\n${line}\n${MOVES}`);
  expect(error).toMatchObject({ code: 'bad-setup', line: 2, cause: { code: 'unknown-option' } });
});

test('a list from a position may start at any number, and number on through the second leg', () => {
  const fields = `legs: 2\nposition: ${position('c1 d2', 'f2')}`;
  expect(written(`${fields}\n23. d2-e2 f2xd2\nLeg 2\n24. c1-o`)).toBe('d2-e2 f2xd2 c1-o');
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
  ['1. b5-b4 b1-b2\n3. c5-c4', { code: 'missing-moves', line: 2, move: 3, found: 'c5-c4' }],
  ['1. oops oops\n2. c5-c4 d1-d2', { code: 'missing-moves', line: 2, move: 1 }],
  ['legs: 2\nb5-b4 b1-b2\nLeg 2\nc5-c4', { code: 'missing-moves', line: 4, move: 3 }],
  ['b5-b4 b1-b2 (c5-c4 d1-d2)', { code: 'unreadable', line: 1, move: 3 }],
  ['b5-b4 b1-b2 1-0\nand then', { code: 'unreadable', line: 2, move: 3 }],
  [`legs: 2\nlegs: 1\n${MOVES}`, { code: 'repeated-option', line: 2, found: 'legs' }],
  [`legs:\n2\n${MOVES}`, { code: 'bad-setup', line: 1, cause: { field: 'legs' } }],
  ['', { code: 'no-moves' }],
  ['A shopping list\nmilk', { code: 'no-moves' }],
])('%j is refused with the cause and the place', (text, problem) => {
  const { error } = parseMoveList(text);
  expect(error).toMatchObject(problem);
  expect(explainListProblem(error)).toContain(problem.line ? `Line ${problem.line}` : 'no move');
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

test.each(['\u0301\u0316', '\uFF9E\u0301', '\uFDFA', '…', '1', 'x', 'a:1\n'])(
  'a list that is filled to the limit with %j is refused',
  (filling) => {
    const text = `${'b5'.padEnd(MOVE_LIST_LIMIT - 2, filling)}zz`;
    expect(explainListProblem(parseMoveList(text).error).length).toBeLessThan(100);
  },
);

test('the size limit is exact', () => {
  expect(written(MOVES.padEnd(MOVE_LIST_LIMIT))).toBe(MOVES);
  expect(parseMoveList(MOVES.padEnd(MOVE_LIST_LIMIT + 1)).error.code).toBe('too-long');
});
