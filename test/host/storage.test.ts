import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Carrom, Ringo } from '../../games';
import carromFormat1 from './fixtures/carrom-format-1.json';
import carromFormat2 from './fixtures/carrom-format-2.json';
import ringoFormat1 from './fixtures/ringo-format-1.json';
import ringoFormat2 from './fixtures/ringo-format-2.json';
import {
  advanceTime,
  breakWrites,
  freezeTime,
  objectOf,
  restart,
  rowsOf,
  storedStepsOf,
  watchLog,
} from './support/control';
import { Sketch, Tally } from './support/games';
import { request } from './support/network';
import {
  connect,
  create,
  flushAll,
  leave,
  RawSocket,
  recordOf,
  startMatch,
} from './support/people';

const FORMAT_1 = 'id INTEGER PRIMARY KEY, log TEXT, body TEXT NOT NULL';
const FORMAT_2 = `${FORMAT_1}, logBytes INTEGER, matchBytes INTEGER`;

/** Puts a released host's rows in place, as if the last of them had been written just now. */
async function restore(fixture, columns: string) {
  const shift = (await freezeTime()) - fixture.storedAt;
  const toValue = (value) => {
    if (value?.base64) return Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
    if (typeof value !== 'string') return value;
    return value.replace(/(?<=":)\d{13}/g, (time) => `${Number(time) + shift}`);
  };
  const object = objectOf(fixture);
  await object.sql('DROP TABLE IF EXISTS match');
  await object.sql(`CREATE TABLE match (${columns})`);
  for (const row of fixture.rows) {
    const values = Object.values(row).map(toValue);
    await object.sql(`INSERT INTO match VALUES (${values.map(() => '?').join()})`, ...values);
  }
  await restart(fixture);
}

const positionsIn = ({ rows }) =>
  rows
    .filter(({ id }) => id >= 0)
    .map(({ body }) => JSON.parse(body).state)
    .map(({ G, ctx }) => ({ G, ctx }));

// These files are never rewritten: a new format adds its own.
test.each([
  {
    game: Ringo,
    format: 1,
    fixture: ringoFormat1,
    players: '01010101',
    remainingMs: [596_000, 596_000],
  },
  {
    game: Carrom,
    format: 1,
    fixture: carromFormat1,
    players: '0101',
    remainingMs: [599861, 601548],
  },
  {
    game: Ringo,
    format: 2,
    fixture: ringoFormat2,
    players: '010101010101010101',
    remainingMs: [600000, 600000],
  },
  {
    game: Carrom,
    format: 2,
    fixture: carromFormat2,
    players: '011100000001111110',
    remainingMs: [612546, 612173],
  },
])('$game.name in format $format opens, replays and takes another move', async (stored) => {
  const { game, format, fixture, players, remainingMs } = stored;
  await restore(fixture, format === 1 ? FORMAT_1 : FORMAT_2);
  const { steps } = await recordOf(fixture);
  const positions = format === 1 ? positionsIn(fixture) : [fixture.position];
  expect(steps.slice(-positions.length)).toMatchObject(positions);
  expect(steps.map(({ move }) => move?.playerID).join('')).toBe(players);

  const playerID = steps.at(-1)!.ctx.currentPlayer;
  const credentials = fixture.credentials[Number(playerID)];
  const mover = await connect({ game, matchID: fixture.matchID, playerID, credentials });
  expect(mover.table).toMatchObject({ offer: { kind: 'draw', by: '0' }, clock: { remainingMs } });
  expect(mover.client.chatMessages).toMatchObject([{ sender: '1', payload: 'Bella mossa! 👏' }]);
  const [{ move, args }] = game.ai!.enumerate(mover.state.G, mover.state.ctx, playerID);
  expect(await mover.move(move, ...args)).toBeUndefined();
  expect(mover.state._stateID).toBe(steps.length);

  await restart(fixture);
  expect((await recordOf(fixture)).steps).toMatchObject([...steps, { G: mover.state.G }]);
});

describe('the migration from format 1', () => {
  test('writes the same few rows for a match of 5,000 moves as for one of 8', async () => {
    async function migrate(moves: number) {
      await restore(ringoFormat1, FORMAT_1);
      await objectOf(ringoFormat1).sql(`
        WITH RECURSIVE ids(n) AS (VALUES (9) UNION ALL SELECT n + 1 FROM ids WHERE n < ${moves})
        INSERT INTO match SELECT n, log, json_set(body, '$.state._stateID', n)
        FROM ids, match WHERE id = 8 AND n <= ${moves}`);
      await objectOf(ringoFormat1).openWith([]);
      const { written } = await objectOf(ringoFormat1).takeRows();
      const rows = (await rowsOf(ringoFormat1)).filter(({ id }) => id >= 0);
      const bytesIn = (column: string) => rows.reduce((sum, row) => sum + row[column].length, 0);
      const [logBytes, bodyBytes] = [bytesIn('log'), bytesIn('body')];
      expect(rows.at(-1)).toMatchObject({ id: moves, logBytes, matchBytes: logBytes + bodyBytes });
      return written;
    }

    const written = await migrate(8);
    expect(written).toBeLessThanOrEqual(4);
    expect(await migrate(5000)).toBe(written);
  });

  test('changes nothing if its last write fails, and succeeds later', async () => {
    await restore(ringoFormat1, FORMAT_1);
    const before = await rowsOf(ringoFormat1);
    const repair = await breakWrites(() => objectOf(ringoFormat1), 'INSERT ON match');
    expect((await request(`/api/matches/${ringoFormat1.matchID}`)).status).toBe(503);
    expect(await rowsOf(ringoFormat1)).toEqual(before);
    await repair();
    expect((await recordOf(ringoFormat1)).steps).toMatchObject(positionsIn(ringoFormat1));
  });
});

describe('steps that share rows', () => {
  test('are those that were played, through takebacks, failed writes and a restart', async () => {
    const event = fc.oneof(
      fc.integer({ min: 1, max: 25 }).map((count) => ({ moves: count })),
      fc.integer({ min: 1, max: 3 }).map((count) => ({ takebacks: count })),
      fc.constant({ failedMoves: 1 }),
    );
    const property = fc.asyncProperty(
      fc.array(event, { minLength: 8, maxLength: 12 }),
      async (events) => {
        const { match, people } = await startMatch(Tally);
        const totals = [0];
        const mover = (back = 0) => people[(totals.length - 1 - back) % 2];
        for (const [index, { moves = 0, takebacks = 0, failedMoves = 0 }] of events.entries()) {
          for (let count = 0; count < moves; count++) {
            expect(await mover().move('add', index + 1)).toBeUndefined();
            totals.push(totals.at(-1)! + index + 1);
          }
          for (let count = 0; count < takebacks && totals.length > 1; count++) {
            expect(await mover(1).act({ type: 'offer', kind: 'takeback' })).toBeUndefined();
            expect(await mover().act({ type: 'answer', accept: true })).toBeUndefined();
            totals.pop();
          }
          for (let count = 0; count < failedMoves; count++) {
            const repair = await breakWrites(() => objectOf(match), 'INSERT ON match');
            expect(await mover().move('add', 1000)).toBe('unavailable');
            await repair();
          }
          const { step } = await objectOf(match).openWith([]);
          expect(step.state).toMatchObject({
            _stateID: totals.length - 1,
            G: { total: totals.at(-1) },
          });
        }
        await flushAll(...people);
        const { log } = people[0].client;
        for (const { client } of people) client.stop();
        await restart(match);
        expect((await recordOf(match)).steps.map(({ G }) => G.total)).toEqual(totals);
        const [sync] = (await RawSocket.hello(match)).frames;
        expect([sync.state.G.total, sync.log]).toEqual([totals.at(-1), log]);
      },
    );
    await fc.assert(property, { numRuns: 8, seed: 1 });
  });

  test.each([5, 31, 32, 33])(
    'step %i is rewritten in place when a player leaves',
    async (moves) => {
      await freezeTime();
      const clock = { kind: 'bank', seconds: 300, increment: 0 };
      const { match, people } = await startMatch(Tally, { clock });
      for (let count = 0; count < moves; count++) await people[count % 2].move('add', 1);
      const before = await storedStepsOf(match);
      await advanceTime(1000, ...people);
      await leave(people[(moves + 1) % 2].seat);
      const after = await storedStepsOf(match);
      expect(after.slice(0, -1)).toEqual(before.slice(0, -1));
      expect(after.at(-1)).toMatchObject({ state: before.at(-1).state, readyAt: Date.now() });
    },
  );

  test('are undone and redone across them', async () => {
    const [ada] = (await startMatch(Sketch)).people;
    for (let count = 1; count <= 40; count++) await ada.move('draw', `${count}`);
    for (let count = 0; count < 38; count++) await ada.attempt(ada.client.undo);
    expect(ada.state.G).toEqual({ last: '2', strokes: 2 });
    for (let count = 0; count < 37; count++) await ada.attempt(ada.client.redo);
    expect(ada.state.G).toEqual({ last: '39', strokes: 39 });
  });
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
      { matchID: match.matchID, error: 'The match is stored in format 3; this host reads 2' },
    ]);
    expect(await rowsOf(match)).toEqual(before);
  });
});
