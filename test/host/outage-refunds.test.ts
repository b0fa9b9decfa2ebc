// What a run of outages does to a clock. Real ones cannot be timed as finely as this needs.

import { expect, test } from 'vitest';
import { hostGame } from '../../worker/host/hosted-game';
import { flagOf } from '../../worker/host/match/core/clock';
import { withOutageRefunded } from '../../worker/host/match/core/outages';

/** Seat 0 has had 15 seconds to move since 10,000, while others may be reconnecting until 60,000. */
const match = {
  game: hostGame({ name: 'game', moves: { go() {} } }),
  header: {
    seats: [{ name: 'Ada' }, { name: 'Bob' }],
    clock: { kind: 'move', seconds: 15 },
    startedAt: 0,
  },
  step: {
    state: { G: {}, ctx: { numPlayers: 2, currentPlayer: '0', playOrder: ['0', '1'] } },
    moved: ['0', '1'],
    at: 10_000,
    readyAt: 10_000,
    reconnectBy: 60_000,
  },
};

test('a short outage is given back, once, even while clients are awaited after a long one', () => {
  const outage = { from: 12_000, to: 16_000 };
  const step = withOutageRefunded(match, outage);
  // The clock goes on 6 seconds after the outage, with 13 left.
  expect([flagOf({ ...match, step }).at, step.reconnectBy]).toEqual([35_000, 60_000]);
  expect(withOutageRefunded({ ...match, step }, outage)).toBe(step);
});
