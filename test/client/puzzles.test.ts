import { beforeEach, describe, expect, test, vi } from 'vitest';
import { nextPuzzle, puzzleOfDay, ratingOf } from '../../client/pages/learn/progress';
import { PuzzleRun } from '../../client/pages/learn/puzzle-run';
import { resultText } from '../../client/pages/learn/status';
import { loadAttempts, markMove } from '../../client/storage/puzzle-attempts';
import { Ringo } from '../../games';
import { createJudge } from '../../games/ringo/puzzles/judge';
import { PUZZLES } from '../../games/ringo/puzzles/list';
import { describePuzzle } from '../../games/ringo/puzzles/puzzle';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
});
beforeEach(() => stored.clear());

const LIST = PUZZLES.map(describePuzzle);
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
      const puzzle = nextPuzzle(LIST, attempts, DAY);
      attempts.push({ id: puzzle.id, marks: [mark], solved: true });
      return puzzle;
    });
  }

  test('gives harder puzzles after successes, easier ones after mistakes, and none twice', () => {
    const attempts = [];
    const rising = given('found', 15, attempts);
    const falling = given('missed', 30, attempts);
    expect(rising[0].rating).toBeLessThan(800);
    expect(rising[14].rating).toBeGreaterThan(rising[0].rating + 500);
    expect(falling[29].rating).toBeLessThan(rising[14].rating - 400);
    expect(new Set([...rising, ...falling]).size).toBe(45);
    expect([...rising, ...falling]).not.toContain(puzzleOfDay(LIST, DAY));
  });

  test('goes on when every puzzle is solved', () => {
    const attempts = LIST.map(({ id }) => ({ id, marks: [], solved: true }));
    expect(nextPuzzle(LIST, attempts, DAY, LIST.at(-1))).toBe(LIST[0]);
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

  test('has another puzzle for each day of a year', () => {
    const year = Array.from({ length: 365 }, (_, later) => puzzleOfDay(LIST, DAY, later));
    expect(new Set(year).size).toBe(365);
    expect(puzzleOfDay(LIST, '2026-03-15')).toBe(year[1]);
    expect(puzzleOfDay(LIST, '1969-01-01')).toBeDefined();
  });

  test('drops a damaged attempt alone', () => {
    const value = [{ id: 7 }, { id: 'a', marks: ['found'], solved: true }];
    stored.set('tavolo:puzzles:ringo', JSON.stringify({ version: 1, value }));
    markMove('ringo', { id: 'b' }, { index: 0, mark: 'missed', solved: false });
    expect(loadAttempts('ringo').map(({ id }) => id)).toEqual(['a', 'b']);
  });
});
