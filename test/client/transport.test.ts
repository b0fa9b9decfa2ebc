import { expect, test } from 'vitest';
import { timeLeftMs } from '../../client/transport';

test('timeLeftMs counts down only the running side, from when it runs, and stops at zero', () => {
  const clock = {
    control: { kind: 'bank', seconds: 60, increment: 0 },
    remainingMs: [60_000, 40_000],
    running: { side: 1, since: 5000 },
  };
  const timesAt = (now: number) => [0, 1].map((side) => timeLeftMs(clock, side, now));
  expect([0, 15_000, 90_000].map(timesAt)).toEqual([
    [60_000, 40_000],
    [60_000, 30_000],
    [60_000, 0],
  ]);
});
