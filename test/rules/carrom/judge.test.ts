// Every row of every table. White is the shooter. What fell is written as letters, in order:
// w and b for coins, q for the queen, s for the striker.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from '../../../games/carrom/judge';

const FALLEN = { w: 'white', b: 'black', q: 'queen', s: 'striker' };

function verdict(fell, options = {}) {
  const { white = 5, black = 4, owes = 0, blackOwes = 0, score = [0, 0], ...rest } = options;
  const { touched = true, opened = white < 9, ...situation } = rest;
  return judge(
    {
      rules: 'icf',
      colour: 'white',
      onBoard: { white, black },
      score: { white: score[0], black: score[1] },
      breakTries: 0,
      queen: 'on-table',
      dues: { white: owes, black: blackOwes },
      opened: { white: opened, black: black < 9 },
      idleStrokes: 0,
      ...situation,
    },
    { fell: Array.from(fell, (letter) => FALLEN[letter]), touched },
  );
}

/** A verdict in short: the turn, the queen, the coins that return and the dues still owed. */
function brief({ turn, queen, returns, dues, ending }) {
  if (ending) return `${ending.winner} ${ending.points}`;
  const coins = (label, { white, black }) =>
    white + black > 0 && `${label} ${'w'.repeat(white)}${'b'.repeat(black)}`;
  const parts = [turn, queen && `queen ${queen}`, coins('back', returns), coins('owed', dues)];
  return parts.filter(Boolean).join(', ');
}

const NINE = { white: 9 };
const OWING = { white: 9, owes: 1, opened: true };
const PENDING = { queen: 'pending' };
const BREAK = { white: 9, black: 9, breakTries: 3 };
const MISS = { ...BREAK, touched: false };
const [MINE, THEIRS] = [{ queen: 'white' }, { queen: 'black' }];

const ROWS = {
  break: [
    ['', BREAK, 'nothing', 'passes'],
    ['w', BREAK, 'own', 'keeps'],
    ['s', BREAK, 'striker', 'passes, owed w'],
    ['', MISS, 'break-missed', 'keeps'],
    ['', { ...MISS, breakTries: 2 }, 'break-missed', 'keeps'],
    ['', { ...MISS, breakTries: 1 }, 'break-lost', 'passes'],
    ['s', MISS, 'break-striker', 'passes'],
  ],
  'plain stroke': [
    ['wws', {}, 'striker-and-own', 'keeps, back www'],
    ['wbs', {}, 'striker-and-own', 'keeps, back ww'],
    ['s', {}, 'striker', 'passes, back w'],
    ['bs', {}, 'striker', 'passes, back w'],
    ['s', { touched: false }, 'striker', 'passes, back w'],
    ['w', {}, 'own', 'keeps'],
    ['bw', {}, 'own', 'keeps'],
    ['', {}, 'nothing', 'passes'],
    ['bb', {}, 'only-opposing', 'passes'],
  ],
  queen: [
    ['q', OWING, 'queen-while-owing', 'passes, queen returns, owed w'],
    ['qww', OWING, 'queen-while-owing', 'passes, queen returns, back w'],
    ['qs', OWING, 'queen-while-owing', 'passes, queen returns, owed ww'],
    ['qws', OWING, 'queen-while-owing', 'passes, queen returns, back w, owed ww'],
    ['qws', {}, 'queen-striker-and-own', 'keeps, queen returns, back ww'],
    ['qws', NINE, 'queen-striker-and-own', 'keeps, queen returns, back w, owed w'],
    ['qs', NINE, 'queen-striker-all-nine', 'passes, queen returns, owed w'],
    ['qs', {}, 'queen-striker', 'keeps, queen returns, back w'],
    ['qw', { white: 8 }, 'queen-and-cover', 'keeps, queen covered'],
    ['wqw', NINE, 'queen-and-cover', 'keeps, queen covered'],
    ['qw', NINE, 'queen-and-first-coin', 'keeps, queen pending'],
    ['q', {}, 'queen-alone', 'keeps, queen pending'],
    ['qb', {}, 'queen-alone', 'keeps, queen pending'],
    ['q', { white: 9, opened: true }, 'queen-alone', 'keeps, queen pending'],
    ['q', NINE, 'queen-without-right', 'passes, queen returns'],
  ],
  cover: [
    ['ws', PENDING, 'cover-striker-and-own', 'keeps, queen pending, back ww'],
    ['s', PENDING, 'cover-striker', 'passes, queen returns, back w'],
    ['w', PENDING, 'covered', 'keeps, queen covered'],
    ['bw', PENDING, 'covered', 'keeps, queen covered'],
    ['', PENDING, 'cover-missed', 'passes, queen returns'],
    ['b', PENDING, 'cover-missed', 'passes, queen returns'],
  ],
  dues: [
    ['ws', NINE, 'striker-and-own', 'keeps, back w, owed w'],
    ['', OWING, 'nothing', 'passes, owed w'],
    ['w', OWING, 'own', 'keeps, back w'],
    ['ww', { ...OWING, owes: 3 }, 'own', 'keeps, back ww, owed w'],
    ['b', { black: 9, blackOwes: 1 }, 'only-opposing', 'passes, back b'],
  ],
};

describe.each(Object.entries(ROWS))('icf: %s', (_, rows) => {
  test.each(rows)('"%s" with %j is %s: %s', (fell, options, ruling, result) => {
    const given = verdict(fell, options);
    expect([given.ruling, brief(given)]).toEqual([ruling, result]);
    expect(given.due).toBe(fell.includes('s') && ruling !== 'break-striker');
  });
});

describe('icf: last coins', () => {
  const OWN = { white: 1, black: 4 };
  const OPPOSING = { white: 5, black: 1 };
  const BOTH = { white: 1, black: 1 };

  // The last two columns: the result, and the result if the winner has 22 points.
  test.each([
    ['w', { ...OWN, ...MINE }, 'cleared', 'white 7', 'white 4'],
    ['w', { ...OWN, ...THEIRS }, 'cleared', 'white 4', 'white 4'],
    ['wb', { ...OWN, ...THEIRS }, 'cleared', 'white 3', 'white 3'],
    ['w', { ...OWN, ...PENDING }, 'cleared', 'white 7', 'white 4'],
    ['wq', OWN, 'cleared', 'white 7', 'white 4'],
    ['w', OWN, 'queen-left', 'black 3', 'black 1'],
    ['ws', OWN, 'queen-left', 'black 4', 'black 2'],
    ['b', OPPOSING, 'cleared-for-opponent', 'black 8', 'black 5'],
    ['bq', OPPOSING, 'cleared-for-opponent', 'black 8', 'black 5'],
    ['bw', { ...OPPOSING, ...PENDING }, 'cleared-for-opponent', 'black 7', 'black 4'],
    ['b', { ...OPPOSING, ...MINE }, 'cleared-for-opponent', 'black 5', 'black 5'],
    ['b', { ...OPPOSING, ...THEIRS }, 'cleared-for-opponent', 'black 8', 'black 5'],
    ['bs', OPPOSING, 'cleared-for-opponent', 'black 9', 'black 6'],
    ['bws', { ...OPPOSING, ...MINE }, 'cleared-for-opponent', 'black 6', 'black 6'],
    ['bs', { white: 9, black: 1 }, 'cleared-for-opponent', 'black 12', 'black 10'],
    ['wb', { ...BOTH, ...PENDING }, 'both-cleared', 'white 3', 'white 1'],
    ['bwq', BOTH, 'both-cleared', 'white 3', 'white 1'],
    ['wb', BOTH, 'both-cleared', 'black 3', 'black 1'],
    ['bw', { ...BOTH, ...MINE }, 'both-cleared', 'white 3', 'white 1'],
    ['wb', { ...BOTH, ...THEIRS }, 'both-cleared', 'black 3', 'black 1'],
    ['wbs', { ...BOTH, ...MINE }, 'both-cleared', 'black 2', 'black 2'],
    ['wbs', { ...BOTH, ...THEIRS }, 'both-cleared', 'black 4', 'black 2'],
    ['wbs', { ...BOTH, ...PENDING }, 'both-cleared', 'black 4', 'black 2'],
    ['wbqs', BOTH, 'both-cleared', 'black 4', 'black 2'],
    ['wbs', BOTH, 'both-cleared', 'black 4', 'black 2'],
  ])('"%s" with %j is %s: %s, or %s', (fell, options, finish, result, fromTwentyTwo) => {
    const scores = (winner, loser) =>
      result.startsWith('white') ? [winner, loser] : [loser, winner];
    const given = verdict(fell, { ...options, score: scores(21, 24) });
    expect([given.ending.finish, brief(given)]).toEqual([finish, result]);
    expect(given.returns).toEqual({ white: 0, black: 0 });
    expect(brief(verdict(fell, { ...options, score: scores(22, 0) }))).toBe(fromTwentyTwo);
  });

  test.each([
    ['ws', MINE, 'keeps, back ww'],
    ['ws', THEIRS, 'keeps, back ww'],
    ['ws', PENDING, 'keeps, queen pending, back ww'],
    ['wqs', {}, 'keeps, queen returns, back ww'],
  ])('the board goes on after "%s" with %j', (fell, options, result) => {
    expect(brief(verdict(fell, { ...OWN, ...options }))).toBe(result);
  });
});

describe('what differs in simple', () => {
  const simple = (fell, options) => verdict(fell, { ...options, rules: 'simple' });

  test.each([
    ['wb', {}, 'opposing-coin', 'passes'],
    ['ws', {}, 'striker', 'passes, back ww'],
    ['qs', {}, 'striker', 'passes, queen returns, back w'],
    ['qb', {}, 'opposing-coin', 'passes, queen returns'],
    ['qwb', NINE, 'opposing-coin', 'passes, queen returns'],
    ['qwb', {}, 'opposing-coin', 'passes, queen covered'],
    ['wb', PENDING, 'opposing-coin', 'passes, queen covered'],
    ['ws', PENDING, 'striker', 'passes, queen returns, back ww'],
  ])('a foul ends the turn: "%s" with %j', (fell, options, overruled, result) => {
    expect(verdict(fell, options).turn).toBe('keeps');
    const given = simple(fell, options);
    expect([given.overruled, brief(given)]).toEqual([overruled, result]);
  });

  test.each([
    ['w', { white: 1 }, 'passes, back w'],
    ['ww', { white: 2 }, 'passes, back w'],
    ['b', { black: 1 }, 'passes, back b'],
    ['wb', { white: 1, black: 1 }, 'passes, back wb'],
    ['b', { black: 1, ...PENDING }, 'passes, queen returns, back b'],
    ['qb', { black: 1 }, 'passes, queen returns, back b'],
    ['bs', { black: 1 }, 'passes, back wb'],
  ])('a last coin waits for the queen: "%s" with %j', (fell, options, result) => {
    const given = simple(fell, options);
    expect([given.overruled, brief(given)]).toEqual(['last-coin', result]);
  });

  test.each([
    ['w', { white: 1, ...MINE }, 'white 7'],
    ['w', { white: 1, ...MINE, score: [24, 0] }, 'white 7'],
    ['w', { white: 1, ...THEIRS }, 'white 4'],
    ['w', { white: 1, ...PENDING }, 'white 7'],
    ['wq', { white: 1 }, 'white 7'],
    ['b', { black: 1, ...MINE }, 'black 5'],
    ['b', { black: 1, ...THEIRS }, 'black 8'],
    ['wb', { black: 1, ...PENDING }, 'black 4'],
    ['wb', { white: 1, black: 1, ...MINE }, 'white 3'],
    ['bw', { white: 1, black: 1, ...MINE }, 'black 0'],
    ['wbw', { white: 2, black: 1, ...THEIRS }, 'black 3'],
    ['wbs', { white: 1, black: 1, ...MINE }, 'black 2'],
    ['ws', { white: 1, ...MINE }, 'passes, back ww'],
  ])('the first side to clear wins: "%s" with %j', (fell, options, result) => {
    expect(brief(simple(fell, options))).toBe(result);
  });

  test('and nothing else does', () => {
    const clean = Object.values(ROWS)
      .flat()
      .filter(([fell]) => !/[bs]/.test(fell));
    expect(clean.length).toBeGreaterThan(15);
    for (const [fell, options] of clean)
      expect(simple(fell, options)).toEqual(verdict(fell, options));
  });
});

describe.each(['icf', 'simple'])('%s', (rules) => {
  test('the sixtieth stroke in a row to pocket nothing draws the board', () => {
    const drawn = { finish: 'stalled', winner: null, points: 0 };
    expect(verdict('', { rules, idleStrokes: 58 }).ending).toBeNull();
    expect(verdict('', { rules, idleStrokes: 59 }).ending).toEqual(drawn);
    expect(verdict('s', { rules, idleStrokes: 59 }).ending).toEqual(drawn);
    expect(verdict('b', { rules, idleStrokes: 59 }).ending).toBeNull();
  });

  test('a board that goes on has one to nine coins a side, and a pending queen keeps the turn', () => {
    const anyFall = fc
      .record({
        white: fc.integer({ min: 1, max: 9 }),
        black: fc.integer({ min: 1, max: 9 }),
        queen: fc.constantFrom('on-table', 'pending', 'white', 'black'),
      })
      .chain((board) => {
        const queen = board.queen === 'on-table' ? 'q' : '';
        const pieces = `s${queen}${'w'.repeat(board.white)}${'b'.repeat(board.black)}`;
        return fc.tuple(fc.constant(board), fc.shuffledSubarray(pieces.split('')));
      });
    const holds = fc.property(anyFall, ([board, fell]) => {
      const { ending, returns, queen, turn } = verdict(fell, { ...board, rules });
      if (ending) return ending.points >= 0 && ending.points <= 12;
      const left = (colour) =>
        board[colour] - fell.filter((letter) => letter === colour[0]).length + returns[colour];
      const inRange = ['white', 'black'].every((colour) => left(colour) >= 1 && left(colour) <= 9);
      return inRange && (queen !== 'pending' || turn === 'keeps');
    });
    expect(fc.check(holds, { seed: 1, numRuns: 2000 }).counterexample).toBeNull();
  });
});
