import { beforeEach, expect, test } from 'vitest';
import { Carrom } from '../../games';
import { timeLeftMs } from '../../protocol/table';
import { black, TAP, white } from '../rules/carrom/helpers';
import { advanceTime, freezeTime, passTime, setLimits } from './support/control';
import { flushAll, recordOf, startMatch, tableOf } from './support/people';

const RESIGN = { type: 'resign' } as const;

beforeEach(async () => {
  await setLimits({ lagCreditMs: 0 });
  await freezeTime();
});

/** A points game in which everybody has made a stroke. */
async function begun(numPlayers: number, setup = {}, body = {}) {
  const setupData = { rules: 'points', ...setup };
  const started = await startMatch(Carrom, { numPlayers, setupData, ...body });
  for (const person of started.people) {
    await person.move('strike', TAP);
    await flushAll(...started.people);
  }
  return started;
}

test('four who play for points are no pairs', async () => {
  const { people } = await begun(4);
  expect(people[0].table.sides).toEqual([['0'], ['1'], ['2'], ['3']]);
  await people[2].act(RESIGN);
  expect(people[2].table.out).toMatchObject([{ seat: '2' }]);
  expect(people[2].table.status).toBe('playing');
});

test('one of three who resigns out of turn is skipped, and the clock of the shooter runs on', async () => {
  const { match, people } = await begun(3, {}, { clock: { kind: 'move', seconds: 30 } });
  const { since } = people[0].table.clock!.running!;
  await advanceTime(10_000);
  const before = timeLeftMs(people[0].table.clock!, 0, since + 10_000);
  await people[1].act(RESIGN);
  await flushAll(...people);
  const { clock, toMove } = people[0].table;
  expect(toMove).toEqual(['0']);
  expect(clock!.remainingMs[0]).toBeLessThan(before + 1000);

  await people[0].move('strike', TAP);
  expect(people[0].state.ctx).toMatchObject({ currentPlayer: '2', activePlayers: null });
  await people[0].act(RESIGN);
  expect((await tableOf(match)).gameover).toMatchObject({ winners: ['2'], points: [0, 0, 0] });
  const { steps } = await recordOf(match);
  expect(steps[4]).toMatchObject({ move: { name: 'leave', playerID: '1' }, standIn: true });
});

test('one who runs out of time is skipped', async () => {
  const { match } = await begun(3, {}, { clock: { kind: 'bank', seconds: 30, increment: 0 } });
  await passTime(match, 32_000);
  const table = await tableOf(match);
  expect(table).toMatchObject({ toMove: ['1'], out: [{ seat: '0', reason: 'time' }] });
  expect(table.clock!.running!.side).toBe(1);
});

test('a leader who resigns does not win', async () => {
  const won = [{ kind: 'queen', seat: 1 }, ...Array(2).fill({ kind: 'white', seat: 2 })];
  const { people } = await begun(3, { pieces: [white(0, 0), black(50, 0)], queen: 'covered', won });
  await people[1].act(RESIGN);
  await flushAll(...people);
  expect(people[1].table.gameover).toMatchObject({ winners: ['2'], points: [0, 50, 40] });
});
