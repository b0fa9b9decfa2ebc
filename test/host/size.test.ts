// What a move may add to a match, in bytes.

import { expect, test } from 'vitest';
import { Carrom, Ringo } from '../../games';
import { restart, rowsOf, setLimits } from './support/control';
import { Sketch, Tally } from './support/games';
import { post } from './support/network';
import { connect, flushAll, RawSocket, recordOf, startMatch } from './support/people';

const PADDING = 'padding'.repeat(1000);
const stroke = { vy: 2000, x: 0, vx: 0 };
const spot = { x: 0, y: 50 };
const INTO_THE_POCKET = { x: 0, vx: 1500, vy: -450 };

test.each([
  { game: Ringo, name: 'move', sent: ['h5', 'h4', PADDING], kept: ['h5', 'h4'] },
  { game: Carrom, name: 'strike', sent: [{ ...stroke, PADDING }, PADDING], kept: [stroke] },
  { game: Carrom, name: 'place', sent: [{ ...spot, PADDING }, PADDING], kept: [spot] },
])('$name keeps only the arguments that it uses', async ({ game, name, sent, kept }) => {
  const pieces = ['queen', 'white', 'black'].map((kind, index) => ({
    kind,
    x: index * 50,
    y: 200,
  }));
  const setupData = name === 'place' ? { rules: 'icf', pieces } : undefined;
  const { match, people } = await startMatch(game, { setupData });
  if (name === 'place') await people[0].move('strike', INTO_THE_POCKET);
  await flushAll(...people);
  const mover = people[Number(people[0].table.toMove[0])];
  expect(await mover.move(name, ...sent)).toBeUndefined();
  await flushAll(...people);

  const record = await recordOf(match);
  // As text: a client recognises its own move only if the fields keep their order.
  expect(JSON.stringify(record.steps.at(-1)!.move!.args)).toBe(JSON.stringify(kept));
  const received = people.map(({ socket }) => socket.received);
  const sync = (await RawSocket.hello(match)).frames;
  expect(JSON.stringify([record, received, sync, await rowsOf(match)])).not.toContain('padding');
});

test('a step that is too large is refused by its bytes, and play goes on', async () => {
  await setLimits({ stepBytes: 5000 });
  const { match, people } = await startMatch(Sketch);
  const before = await rowsOf(match);
  expect(await people[0].move('draw', '€'.repeat(1000))).toBe('too-large');
  expect(await people[0].move('draw', 'a', PADDING)).toBe('too-large');
  expect(await rowsOf(match)).toEqual(before);
  expect(await people[0].move('draw', 'e'.repeat(1000))).toBeUndefined();
});

test('a first state that is too large makes no match', async () => {
  await setLimits({ stepBytes: 5000 });
  const response = await post('/games/tally/create', { setupData: { start: PADDING } });
  expect([response.status, await response.text()]).toEqual([
    413,
    'A state and its move may have at most 5000 bytes',
  ]);
});

test.each([
  ['logBytes', 'The match has reached its limit of 20000 bytes of log'],
  ['matchBytes', 'The match has reached its limit of 20000 bytes'],
])('a match at its %s takes no move, even after a restart, and ends', async (limit, message) => {
  await setLimits({ [limit]: 20_000 });
  const { match, people } = await startMatch(Tally);
  for (const turn of [0, 1, 2]) {
    expect(await people[turn % 2].move('add', 1, PADDING + turn)).toBeUndefined();
  }
  for (const { client } of people) client.stop();
  await restart(match);
  const bob = await connect(people[1].seat);
  await bob.move('add', 1);
  expect(bob.refusals).toMatchObject([{ code: 'too-many-moves', message }]);
  expect(bob.table.gameover).toMatchObject({ draw: true, reason: 'too-long' });
});
