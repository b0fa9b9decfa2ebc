import { Client } from 'boardgame.io/client';
import { expect, test } from 'vitest';
import { alarmOf, hostControl, listingOf, objectOf, restart, rowsOf } from './support/control';
import { Auction, Sketch, Tally } from './support/games';
import { post, request } from './support/network';
import { begunMatch, create, startMatch, until } from './support/people';

async function asOwner({ matchID }, method = 'GET', secret = 'hush') {
  await hostControl().setVariables({ TAVOLO_OWNER_SECRET: 'hush' });
  return request(`/api/owner/matches/${matchID}`, {
    method,
    headers: { Authorization: `Bearer ${secret}` },
  });
}

test.for(['GET', 'DELETE', 'POST'])(
  'without the secret, %s finds no such route',
  async (method) => {
    const { matchID } = await create(Tally);
    for (const variables of [{}, { TAVOLO_OWNER_SECRET: '' }]) {
      await hostControl().setVariables(variables);
      for (const Authorization of ['Bearer ', 'Bearer undefined']) {
        const response = await request(`/api/owner/matches/${matchID}`, {
          method,
          headers: { Authorization },
        });
        expect([response.status, await response.text()]).toEqual([404, 'Not Found']);
      }
    }
  },
);

test.for(['GET', 'DELETE'])('%s with a wrong secret is refused', async (method) => {
  const match = await create(Tally);
  expect((await asOwner(match, method, 'hus')).status).toBe(403);
  expect(await rowsOf(match)).not.toEqual([]);
});

test('an export holds the secrets and a seed that deals them again, and no credentials', async () => {
  const { match, people } = await startMatch(Auction);
  await people[1].move('bid', 'ten');
  await people[0].act({ type: 'resign' });
  const text = await (await asOwner(match)).text();
  const exported = JSON.parse(text);
  expect(exported).toMatchObject({
    format: 'tavolo-export',
    game: 'auction',
    numPlayers: 2,
    matchID: match.matchID,
  });
  const bid = { type: 'move', name: 'bid', args: ['ten'], playerID: '1' };
  expect(exported.steps.map(({ play }) => play)).toEqual([undefined, bid, undefined]);
  const dealt = Client({
    game: { ...Auction, seed: exported.seed },
    debug: false,
  }).store.getState();
  expect(exported.steps[0].state.G).toEqual(dealt.G);
  expect(text).not.toMatch(new RegExp(`credentials|${people[0].seat.credentials}`));
});

test('an export has every undo, redo and event', async () => {
  const {
    match,
    people: [first],
  } = await startMatch(Sketch);
  await first.move('draw', 'line');
  for (const name of ['undo', 'redo']) await first.attempt(() => first.client[name]());
  await first.attempt(() => first.client.events.endTurn!());
  const { steps } = await (await asOwner(match)).json();
  expect(steps.slice(1).map(({ play }) => play.type)).toEqual(['move', 'undo', 'redo', 'event']);
});

test('deleting a match closes its sockets, and leaves no row, alarm or listing', async () => {
  const { match, people } = await begunMatch({ unlisted: false });
  expect((await asOwner(match, 'DELETE')).status).toBe(200);
  await until(() => people.every(({ refusals }) => refusals[0]?.code === 'match-expired'));
  expect([await rowsOf(match), await alarmOf(match), await listingOf(match)]).toEqual([
    [],
    null,
    undefined,
  ]);
  for (const method of ['DELETE', 'GET']) expect((await asOwner(match, method)).status).toBe(404);
});

test('a match whose game is gone can be deleted', async () => {
  const match = await create(Tally, { unlisted: false });
  await objectOf(match).sql(
    `UPDATE match SET body = replace(body, '"tally"', '"gone"') WHERE id = -1`,
  );
  await restart(match);
  expect((await asOwner(match, 'DELETE')).status).toBe(200);
  expect([await rowsOf(match), await listingOf(match)]).toEqual([[], undefined]);
});

test("a seat's own record has its secrets, and no other's", async () => {
  const { match, people } = await startMatch(Auction);
  await people[0].move('bid', 'ten');
  await people[1].move('bid', 'twenty');
  const path = `/api/matches/${match.matchID}/record`;
  const { credentials } = people[0].seat;
  const record = await (await post(path, { playerID: '0', credentials })).json();
  expect(record.viewer).toBe('0');
  expect(record.steps.slice(1)).toMatchObject([
    { move: { args: ['ten'] }, redact: true },
    { move: { args: [] } },
  ]);
  expect(JSON.stringify(record)).toContain('card-0');
  expect(JSON.stringify(record)).not.toMatch(/card-1|twenty|deck-/);
  expect((await post(path, { playerID: '1', credentials })).status).toBe(403);
});
