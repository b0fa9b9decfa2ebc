import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { IntentSender } from '../../client/session/intent-sender';
import { seededRandom } from '../../games/random';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each intent here is one number. `sent` has `undefined` for one that withdraws. */
function newSender() {
  const sent: (number | undefined)[] = [];
  const sender = new IntentSender(([value]) => sent.push(value) > 0);
  /** Moves for so long, with the time as the intent. Returns the last one. */
  function slide(ms: number, onStep?: () => void): number {
    for (let step = 0; step < ms / 20; step++) {
      vi.advanceTimersByTime(20);
      sender.update([Date.now()]);
      onStep?.();
    }
    return Date.now();
  }
  return { sent, sender, slide };
}

test('the first goes at once, the latest after a gap, and a repeat never', () => {
  const { sent, sender } = newSender();
  for (const value of [1, 2, 3]) sender.update([value]);
  expect(sent).toEqual([1]);
  vi.runAllTimers();
  sender.update([3]);
  expect(sent).toEqual([1, 3]);
});

test('a long aim is withdrawn while it moves, and shown when it settles and to who arrives', () => {
  const { sent, sender, slide } = newSender();
  const settled = slide(45_000);
  expect(sent.slice(10)).toEqual([undefined]);
  vi.runAllTimers();
  sender.noteArrival();
  expect(sent.slice(10)).toEqual([undefined, settled, settled]);
});

test('an aim that keeps passing through the one shown is withdrawn too', () => {
  const { sent, sender } = newSender();
  for (let step = 0; step < 300; step++) {
    sender.update([step % 7]);
    vi.advanceTimersByTime(150);
  }
  expect(sent.slice(10)).toEqual([undefined]);
});

test('with no aim, an arrival costs nothing, and a connection withdraws what was shown', () => {
  const { sent, sender } = newSender();
  sender.noteArrival();
  expect(sent).toEqual([]);
  sender.noteConnection();
  expect(sent).toEqual([undefined]);
});

test('whatever happens, 16 go at most, and none stays out of date for over 3 seconds', () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seededRandom(seed);
    const { sent, sender, slide } = newSender();
    for (let round = 0; round < 20; round++) {
      const began = Date.now();
      let outdatedMs = 0;
      const settled = slide(20 + 5000 * random() ** 2, () => {
        const since = Math.max(began, sent.at(-1) ?? Infinity);
        outdatedMs = Math.max(outdatedMs, Date.now() - since);
      });
      expect(outdatedMs).toBeLessThanOrEqual(3020);
      if (random() < 0.2) sender.noteArrival();
      if (random() < 0.1) sender.noteConnection();
      vi.advanceTimersByTime(3000);
      expect([settled, undefined]).toContain(sent.at(-1));
    }
    expect(sent.length).toBeLessThanOrEqual(16);
    expect(sent.at(-1)).toBeUndefined();
  }
});

test('the next move has a new allowance, and nothing of the move before', () => {
  const { sent, sender, slide } = newSender();
  slide(45_000);
  sender.reset();
  sender.update([-1]);
  sender.update([-2]);
  sender.reset();
  vi.runAllTimers();
  expect(sent.slice(11)).toEqual([-1]);
});
