import { expect, test } from 'vitest';
import { ClockAudit } from '../../lab/soak/clocks';
import { Ledger } from '../../lab/soak/ledger';
import { leaksIn } from '../../lab/soak/site/game';

const at = (total: number) => ({ G: { total }, ctx: {} });
const add = (amount: number) => ({ name: 'add', args: [amount] });
const step = (amount: number, total: number) => ({
  ...at(total),
  move: { ...add(amount), playerID: '0' },
});

/** A player added 2 and then 3, and saw both confirmed. */
function played() {
  const ledger = new Ledger();
  ledger.sent(0, add(2));
  ledger.confirmed('seat 0', 1, at(2));
  ledger.sent(1, add(3));
  ledger.confirmed('seat 0', 2, at(5));
  return ledger;
}

test.for([
  { record: 'correct', steps: [step(2, 2), step(3, 5)], faults: [] },
  { record: 'short of a move', steps: [step(2, 2)], faults: [/state 2 was confirmed/] },
  {
    record: 'a move too long',
    steps: [step(2, 2), step(3, 5), step(3, 8)],
    faults: [/state 2 that nobody made/],
  },
])('the soak’s audit of a record that is $record', ({ steps, faults }) => {
  const ledger = played();
  ledger.audit({ steps: [at(0), ...steps] }, []);
  expect(ledger.faults).toEqual(faults.map((fault) => expect.stringMatching(fault)));
});

test('the soak notices a server that forgets a move, even if it is made again', () => {
  const ledger = played();
  ledger.confirmed('seat 0', 1, at(2));
  ledger.confirmed('the spectator', 2, at(6));
  expect(ledger.faults).toEqual([
    'seat 0 went back from 2 to 1',
    'the spectator saw a second version of state 2',
  ]);
});

test.for([
  { remaining: 3000, faults: [] },
  { remaining: 2000, faults: [/^side 1 was charged 2000 ms, but the host was up for 1000 ms/] },
  { remaining: 0, faults: [/^side 1 lost by a restart/] },
])(
  'the soak’s audit of a clock that has $remaining ms after an outage',
  ({ remaining, faults }) => {
    const audit = new ClockAudit({ downMs: () => 5000 });
    audit.sent(0, 10_000);
    audit.setMover(1, 1);
    audit.ended(1, 16_000);
    const clock = { control: { kind: 'bank', seconds: 4 }, remainingMs: [4000, remaining] };
    const gameover = { reason: remaining === 0 ? 'time' : '' };
    expect(audit.faults({ clock, gameover })).toEqual(
      faults.map((fault) => expect.stringMatching(fault)),
    );
  },
);

test('the soak finds every secret in a frame but the viewer’s own', () => {
  const frame = JSON.stringify(['secret-0-12', 'secret-1-7', 'secret-deck-3']);
  expect(leaksIn(frame, '0')).toEqual(['secret-1-7', 'secret-deck-3']);
  expect(leaksIn(frame)).toHaveLength(3);
});
