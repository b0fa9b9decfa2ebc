import { beforeEach, describe, expect, test, vi } from 'vitest';
import { addDays } from '../../client/games/practice/days';
import { learning } from '../../client/games/ringo/learn';
import { nextPuzzle, puzzleOfDay, ratingOf } from '../../client/pages/learn/progress';
import { PuzzleRun } from '../../client/pages/learn/puzzle-run';
import { resultText } from '../../client/pages/learn/status';
import { loadAttempts, markMove, skipPuzzle } from '../../client/storage/puzzle-attempts';
import { Ringo } from '../../games';
import { createJudge } from '../../games/ringo/puzzles/judge';
import { describePuzzle } from '../../games/ringo/puzzles/puzzle';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
});
beforeEach(() => stored.clear());

const SET = learning.puzzles;
const LIST = SET.list;
const DAY = '2026-03-14';

describe('a run', () => {
  const puzzle = describePuzzle({
    id: 'test',
    position: '......../......../......../D..D..../.AA..... 0 d',
    goal: 'win',
    line: ['a2-a1', 'b1-o', 'a1xe1'],
    rating: 700,
    sacrifices: 0,
  });
  const judge = createJudge();
  const move = (written: string) => ({ name: 'move', args: written.split(/[-x]/) });
  const marks = () => loadAttempts('ringo').map((attempt) => attempt.marks.join());

  function open(changes = {}) {
    return new PuzzleRun({
      game: Ringo,
      puzzle,
      judge: {
        judge: async (solution, played) => judge.judge(solution, played),
        hint: async (solution, played) => judge.hint(solution, played),
        ...changes,
      },
      onMark: (result) => markMove('ringo', { id: puzzle.id }, result),
      pause: async () => {},
    });
  }

  async function solve(run: PuzzleRun) {
    await run.play(move('a2-a1'));
    await run.play(move('a1xe1'));
    expect(run.stage.value.is).toBe('solved');
  }

  test('plays out a refutation, and a reload does not take the mistake back', async () => {
    const run = open();
    await run.play(move('d2-d3'));
    expect(run.stage.value).toMatchObject({ is: 'wrong', failure: 'lost', finished: true });
    expect(run.steps.value.at(-1)?.ctx.gameover).toMatchObject({ winner: '0' });
    expect(run.mistake).toBeDefined();
    expect(run.shown).toHaveLength(run.mistake.shown === 'after' ? 2 : 1);
    run.retry();
    expect(run.steps.value).toHaveLength(1);

    await solve(open());
    expect(marks()).toEqual(['missed,found']);
  });

  test('marks a hint, and keeps the first result when solved again', async () => {
    const run = open();
    await run.play(move('a2-a1'));
    await run.showHint();
    expect(run.stage.value).toEqual({ is: 'asking', hint: move('a1xe1') });
    await run.play(move('a1xe1'));
    run.restart();
    await run.play(move('d2-d3'));
    expect(marks()).toEqual(['found,shown']);
    expect(resultText('Ringo', 'Win.', { ...loadAttempts('ringo')[0], day: DAY }, 'link')).toBe(
      'Ringo · Puzzle of the day · Mar 14, 2026\nWin.\n🟩⬜\nlink',
    );
  });

  test('stops a refutation that the player has taken back', async () => {
    const run = open();
    const refuting = run.play(move('d2-d3'));
    while (run.stage.value.is !== 'wrong') await Promise.resolve();
    run.retry();
    await refuting;
    expect(run.steps.value).toHaveLength(1);
    expect(run.stage.value.is).toBe('asking');
  });

  test('takes no second move while it judges the first', async () => {
    const run = open();
    await Promise.all([run.play(move('a2-a1')), run.play(move('c1-o'))]);
    expect(run.steps.value.flatMap((step) => step.move?.args.join() ?? [])).toEqual([
      'a2,a1',
      'b1,o',
    ]);
  });

  test('gives the move back, unmarked, when the judge fails', async () => {
    const run = open({ judge: () => Promise.reject(new Error('No worker')) });
    await run.play(move('a2-a1'));
    expect(run.stage.value).toEqual({ is: 'asking', after: 'error' });
    expect(run.steps.value).toHaveLength(1);
    expect(marks()).toEqual([]);
  });
});

describe('the record', () => {
  /** The puzzles that are given, one after another, to a player who always or never errs. */
  function given(mark: 'found' | 'missed', count: number, attempts = []) {
    return Array.from({ length: count }, () => {
      const puzzle = nextPuzzle(SET, attempts, { day: DAY });
      attempts.push({ id: puzzle.id, marks: [mark], solved: true });
      return puzzle;
    });
  }

  test('gives harder puzzles after successes, easier ones after mistakes, and none twice', () => {
    const attempts = [];
    const rising = given('found', 15, attempts);
    const falling = given('missed', 30, attempts);
    expect(rising[0]).toMatchObject({ goal: 'win', moves: 1 });
    expect(Math.max(rising[1].moves, rising[2].moves)).toBeLessThan(3);
    expect(rising[14].rating).toBeGreaterThan(rising[0].rating + 500);
    expect(falling[29].rating).toBeLessThan(rising[14].rating - 400);
    expect(new Set([...rising, ...falling]).size).toBe(45);
    expect([...rising, ...falling]).not.toContain(puzzleOfDay(SET, DAY));
  });

  test('goes on when every puzzle is solved', () => {
    const attempts = LIST.map(({ id }) => ({ id, marks: [], solved: true }));
    expect(nextPuzzle(SET, attempts, { day: DAY, current: LIST.at(-1) })).toBe(LIST[0]);
  });

  test('rates only the first result at a puzzle, and a mistake even if it is left unsolved', () => {
    const { id } = LIST[0];
    const begun = { id, marks: ['found'], solved: false };
    const failed = { id, marks: ['missed'], solved: false };
    const solvedLater = { id, day: DAY, marks: ['found'], solved: true };
    expect(ratingOf(LIST, [begun])).toBe(ratingOf(LIST, []));
    expect(ratingOf(LIST, [failed, solvedLater])).toBe(ratingOf(LIST, [failed]));
    expect(ratingOf(LIST, [failed])).toBeLessThan(ratingOf(LIST, [solvedLater]));
  });

  const next = (wish = {}) => nextPuzzle(SET, loadAttempts('ringo'), { day: DAY, ...wish });
  const mark = (key, how, solved) => markMove('ringo', key, { index: 0, mark: how, solved });
  const rating = () => ratingOf(LIST, loadAttempts('ringo'));

  test('comes back to a puzzle that was left after a hint, until it is skipped', () => {
    mark({ id: next().id }, 'found', true);
    const { id } = next();
    mark({ id }, 'shown', false);
    expect(next().id).toBe(id);
    skipPuzzle('ringo', { id });
    expect(next().id).not.toBe(id);
  });

  test('skips through a theme at no cost, and then comes round again', () => {
    const theme = 'neutral-gate';
    const ofTheme = LIST.filter(({ themes }) => themes.includes(theme));
    let current;
    const skipped = Array.from({ length: 2 * ofTheme.length }, () => {
      current = next({ theme, current });
      skipPuzzle('ringo', { id: current.id });
      return current;
    });
    expect(new Set(skipped.slice(ofTheme.length))).toEqual(new Set(ofTheme));
    expect(rating()).toBe(ratingOf(LIST, []));
    expect(next({ theme: 'unknown' })).toBeUndefined();
  });

  test('loses no rating to a puzzle of the day, failed or finished late', () => {
    const [easiest, ...others] = LIST.toSorted((one, other) => one.rating - other.rating);
    mark({ id: others[0].id, day: DAY }, 'shown', true);
    expect(rating()).toBe(ratingOf(LIST, []));

    const daily = { id: easiest.id, day: addDays(DAY, 1) };
    mark(daily, 'found', false);
    for (const { id } of others.slice(-5)) mark({ id }, 'found', true);
    const before = rating();
    mark(daily, 'found', true);
    expect(rating()).toBeGreaterThanOrEqual(before);
  });

  test('drops a damaged attempt alone', () => {
    const value = [{ id: 7 }, { id: 'a', marks: ['found'], solved: true }];
    stored.set('tavolo:puzzles:ringo', JSON.stringify({ version: 1, value }));
    markMove('ringo', { id: 'b' }, { index: 0, mark: 'missed', solved: false });
    expect(loadAttempts('ringo').map(({ id }) => id)).toEqual(['a', 'b']);
  });
});

describe('the puzzle of the day', () => {
  const from = (first: string, length: number) =>
    Array.from({ length }, (_, later) => puzzleOfDay(SET, addDays(first, later)));

  test('stays what it was, for links that have been shared', () => {
    const days = [
      '1969-01-01',
      '2025-01-31',
      '2027-01-01',
      '2027-01-02',
      '2027-01-04',
      '2028-06-04',
    ];
    expect(days.map((day) => puzzleOfDay(SET, day).id)).toMatchInlineSnapshot(`
      [
        "385d42",
        "e52450",
        "3b649c",
        "c0ec31",
        "323dd8",
        "b6f922",
      ]
    `);
  });

  test('gets harder from Monday to Sunday, and is not repeated in a year', () => {
    const year = from('2027-01-04', 52 * 7);
    expect(new Set(year).size).toBe(year.length);
    for (let monday = 0; monday < year.length; monday += 7) {
      const ratings = year.slice(monday, monday + 7).map(({ rating }) => rating);
      expect(ratings).toEqual(ratings.toSorted((one, other) => one - other));
      expect(ratings[6]).toBeGreaterThan(ratings[0] + 500);
    }
  });
});
