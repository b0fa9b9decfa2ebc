import { describe, expect, test } from 'vitest';
import { Carrom, Ringo } from '../../games';
import carromMatch from './fixtures/carrom-format-1.json';
import ringoMatch from './fixtures/ringo-format-1.json';
import { objectOf, restart, rowsOf, freezeTime, watchLog } from './support/control';
import { Tally } from './support/games';
import { request } from './support/network';
import { connect, create, recordOf } from './support/people';

/** Puts a released host's rows in place, as if they had been written just now. */
async function restore(fixture: typeof ringoMatch) {
  const shift = (await freezeTime()) - fixture.storedAt;
  const object = objectOf(fixture);
  await object.sql('CREATE TABLE match (id INTEGER PRIMARY KEY, log TEXT, body TEXT NOT NULL)');
  for (const { id, log, body } of fixture.rows) {
    const shifted = body.replace(/(?<=":)\d{13}/g, (time) => `${Number(time) + shift}`);
    await object.sql('INSERT INTO match VALUES (?, ?, ?)', id, log, shifted);
  }
}

// These files are never rewritten: a new format adds its own.
test.each([
  { game: Ringo, fixture: ringoMatch, players: '01010101', remainingMs: [596_000, 596_000] },
  { game: Carrom, fixture: carromMatch, players: '0101', remainingMs: [599861, 601548] },
])('a stored match of $game.name opens, replays and takes another move', async (stored) => {
  const { game, fixture, players, remainingMs } = stored;
  await restore(fixture);
  const { steps } = await recordOf(fixture);
  const states = fixture.rows.filter(({ id }) => id >= 0).map(({ body }) => JSON.parse(body).state);
  expect(steps).toMatchObject(states.map(({ G, ctx }) => ({ G, ctx })));
  expect(steps.map(({ move }) => move?.playerID).join('')).toBe(players);

  const playerID = steps.at(-1)!.ctx.currentPlayer;
  const credentials = fixture.credentials[Number(playerID)];
  const mover = await connect({ game, matchID: fixture.matchID, playerID, credentials });
  expect(mover.table).toMatchObject({ offer: { kind: 'draw', by: '0' }, clock: { remainingMs } });
  expect(mover.client.chatMessages).toMatchObject([{ sender: '1', payload: 'Bella mossa! 👏' }]);
  const [{ move, args }] = game.ai!.enumerate(mover.state.G, mover.state.ctx, playerID);
  expect(await mover.move(move, ...args)).toBeUndefined();
  expect(mover.state._stateID).toBe(steps.length);
});

describe('a later format', () => {
  const addToTotal = (amount: number) =>
    `UPDATE match SET body = json_set(body, '$.state.G.total', 10 * (body ->> '$.state.G.total') + ${amount}) WHERE id >= 0`;

  test('is reached by running each migration once, in order', async () => {
    const object = objectOf(await create(Tally));
    const totalAfter = async (...amounts: number[]) =>
      (await object.openWith(amounts.map(addToTotal))).step.state.G.total;
    expect(await totalAfter(1)).toBe(1);
    expect(await totalAfter(1)).toBe(1);
    expect(await totalAfter(1, 2, 3)).toBe(123);
  });

  test('leaves the rows as they were when a migration fails', async () => {
    const match = await create(Tally);
    const before = await rowsOf(match);
    expect(await objectOf(match).openWith([addToTotal(1), 'NO SUCH SQL'])).toContain(
      'syntax error',
    );
    expect(await rowsOf(match)).toEqual(before);
  });

  test('is left alone by a host that was rolled back', async () => {
    const match = await create(Tally);
    await objectOf(match).openWith([addToTotal(1)]);
    await restart(match);
    const [before, logged] = [await rowsOf(match), await watchLog()];
    expect((await request(`/api/matches/${match.matchID}`)).status).toBe(503);
    expect(await logged()).toMatchObject([
      { matchID: match.matchID, error: 'The match is stored in format 2; this host reads 1' },
    ]);
    expect(await rowsOf(match)).toEqual(before);
  });
});
