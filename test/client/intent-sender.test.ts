import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { IntentSender } from '../../client/session/intent-sender';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function newSender() {
  const sent: number[] = [];
  return { sent, sender: new IntentSender(([value]) => sent.push(value) > 0) };
}

test('the first goes at once, the latest after a gap, and a repeat never', () => {
  const { sent, sender } = newSender();
  for (const value of [1, 2, 3]) sender.update([value]);
  expect(sent).toEqual([1]);
  vi.runAllTimers();
  sender.update([3]);
  expect(sent).toEqual([1, 3]);
});

test('a finger that never rests sends 16 over more than 20 seconds, and again for the next move', () => {
  const { sent, sender } = newSender();
  for (let ms = 0; ms < 120_000; ms += 16) {
    sender.update([ms]);
    vi.advanceTimersByTime(16);
  }
  expect(sent).toHaveLength(16);
  expect(sent.at(-1)).toBeGreaterThan(20_000);

  sender.reset();
  sender.update([-1]);
  sender.update([-2]);
  sender.reset();
  vi.runAllTimers();
  expect(sent.slice(16)).toEqual([-1]);
});
