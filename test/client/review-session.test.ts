import { afterEach, expect, test, vi } from 'vitest';
import { marksOf } from '../../client/pages/review/parts';
import { Engine, newRecord } from '../../client/session/engine';
import { isSolved, ReviewSession, type Analyser } from '../../client/session/review-session';
import { Ringo } from '../../games';
import { createReviewer } from '../../games/analysis';
import type { TableGame } from '../../games/traits';
import { position } from '../rules/ringo/helpers';

const game = Ringo as TableGame;
const move = (written: string) => ({ name: 'move', args: written.split('-') });
const settled = () => new Promise((resolve) => setTimeout(resolve));

let session: ReviewSession;
afterEach(() => session.stop());

/** The attackers pass up a win in one, and then win. */
async function open(overrides: Partial<Analyser> = {}) {
  const setupData = { position: position('a1 c5', 'e5', 'attackers', 1) };
  const record = newRecord(game, { players: [{}, {}], setupData });
  const engine = new Engine(game, record);
  for (const [index, written] of ['a1-b1', 'e5-f5', 'c5-c4', 'f5-f4', 'b1-o'].entries()) {
    const action = { type: 'move', ...move(written), playerID: `${index % 2}` } as const;
    record.steps.push(engine.play(record.steps.at(-1)!, action)!);
  }
  const reviewer = createReviewer('ringo');
  session = new ReviewSession(game, record, ['0'], {
    analyse: async (step) => reviewer.analyse(step, 'review'),
    judge: async (from, to) => reviewer.judge(from, to),
    stop() {},
    ...overrides,
  });
  await settled();
}

const sideLine = () => session.sideLine.value?.map((step) => step.move!.args.join('-'));

test('an attempt is judged, is told nothing meanwhile, and may be repeated', async () => {
  await open();
  expect(session.moves.value).toHaveLength(5);
  session.nextTurningPoint();
  expect(session.index.value).toBe(0);

  session.tryAgain();
  await settled();
  expect(session.evaluation.value).toBeUndefined();
  session.play(move('a1-b1'));
  await settled();
  expect(session.attempt.value?.verdict?.grade).toBe(session.move.value?.grade);
  expect(isSolved(session.attempt.value!)).toBe(false);
  session.cursor.value.jumpToEnd();
  expect(marksOf(session)).toMatchObject({ played: move('a1-b1'), better: undefined });

  session.tryAgain();
  session.play(move('a1-o'));
  await settled();
  expect(isSolved(session.attempt.value!)).toBe(true);
});

test('a verdict that comes after its attempt was left is dropped', async () => {
  await open();
  session.goTo(0);
  session.tryAgain();
  session.play(move('a1-o'));
  session.tryAgain();
  await settled();
  expect(session.attempt.value).toEqual({ lastTry: move('a1-o') });
});

test('a side line is evaluated, can be redone from its middle, and leaves the match as it was', async () => {
  await open();
  session.goTo(0);
  session.play(move('a1-b1'));
  expect([session.index.value, sideLine()]).toEqual([1, undefined]);

  session.play(move('e5-d5'));
  await settled();
  expect(session.evaluation.value).toMatchObject({ seat: '0', chance: 1 });
  session.forward();
  expect(sideLine()).toHaveLength(2);
  session.back();
  session.play(move('b1-c1'));
  expect(sideLine()).toEqual(['e5-d5', 'b1-c1']);
  expect(session.cursor.value.index.value).toBe(3);

  session.back();
  session.back();
  expect([session.index.value, sideLine(), session.steps.length]).toEqual([1, undefined, 6]);
});

test('no turning point is named until every move is judged, but one can be tried at once', async () => {
  const reviewer = createReviewer('ringo');
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await open({
    async judge(from, to) {
      if (to.move!.args[0] === 'e5') await held;
      return reviewer.judge(from, to);
    },
  });
  expect(session.moves.value).toMatchObject([{ grade: 'inaccuracy' }]);
  expect(session.turningPoints.value).toEqual([]);

  session.tryFrom(2);
  await settled();
  expect(session.attempt.value).toMatchObject({ lastTry: move('c5-c4') });
  expect(session.move.value?.from).toBe(2);
  release();
  await session.finished;
  expect(session.turningPoints.value).toHaveLength(1);
});

test('a line opens on its first move', async () => {
  await open();
  session.goTo(0);
  session.showLine(['c5-c4', 'e5-e4', 'a1-o'].map(move));
  expect(sideLine()).toEqual(['c5-c4', 'e5-e4', 'a1-o']);
  expect(session.cursor.value.index.value).toBe(1);
});

test('when the analysis fails, the moves can still be stepped through', async () => {
  vi.spyOn(console, 'error').mockImplementationOnce(() => {});
  await open({ judge: () => Promise.reject(new Error('no worker')) });
  session.back();
  expect([session.failed.value, session.index.value]).toEqual([true, 4]);
});
