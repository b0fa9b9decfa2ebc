import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Ringo } from '../../games';
import { ExactList } from '../../worker/host/relay';
import {
  advanceTime,
  alarmOf,
  breakWrites,
  DAY_MS,
  directory,
  fireAlarm,
  freezeTime,
  hostControl,
  listingOf,
  objectOf,
  passTime,
  restart,
  setLimits,
  useHost,
} from './support/control';
import { Sketch, Tally } from './support/games';
import { post, request } from './support/network';
import {
  connect,
  create,
  join,
  lobby,
  playRound,
  RawSocket,
  startMatch,
  until,
} from './support/people';

// Other tests' matches may be filed under a later frozen time.
beforeEach(async () => {
  await directory().sql('DELETE FROM listings_v1');
});
afterAll(async () => {
  await directory().sql('DELETE FROM listings_v1');
});

const LISTED = { unlisted: false };
const PERIOD_MS = 120_000;

const openIDs = async () =>
  (await (await request('/api/tables')).json()).tables.map(({ matchID }) => matchID);

/** Freezes the time at the start of one of the periods in which a match reports one move. */
const freezeAtPeriod = () => freezeTime(Math.ceil((Date.now() + DAY_MS) / PERIOD_MS) * PERIOD_MS);

async function crash(match, people) {
  for (const { socket } of people) socket.state = 'down';
  await restart(match);
}

test('it is told of one move in two minutes, and of nothing in an unlisted match', async () => {
  await freezeAtPeriod();
  const [listed, unlisted] = [await startMatch(Tally, LISTED), await startMatch(Tally)];
  await until(async () => (await listingOf(listed.match)).players[1].isConnected);
  const calls = () => hostControl().directoryCalls(listed.match.matchID);
  const before = await calls();
  for (let round = 0; round < 5; round++) {
    await playRound(listed.people);
    await playRound(unlisted.people);
    await passTime(listed.match, 20_000, ...listed.people, ...unlisted.people);
  }
  await unlisted.people[0].act({ type: 'resign' });
  expect(await calls()).toBe(before + 1);
  expect(await hostControl().directoryCalls(unlisted.match.matchID)).toBe(0);
});

test('matches report their moves at different moments, and are found in between', async () => {
  await freezeAtPeriod();
  const matches = [];
  for (let count = 0; count < 4; count++) {
    await advanceTime(PERIOD_MS / 4, ...matches.flatMap(({ people }) => people));
    matches.push(await startMatch(Tally, LISTED));
    await playRound(matches[count].people);
  }
  const people = matches.flatMap((each) => each.people);
  for (const due of matches) {
    await advanceTime(PERIOD_MS / 4, ...people);
    for (const each of matches) await playRound(each.people);
    await until(async () => (await listingOf(due.match)).updatedAt === Date.now());
    const listings = await Promise.all(matches.map(({ match }) => listingOf(match)));
    expect(listings.filter(({ updatedAt }) => updatedAt === Date.now())).toHaveLength(1);
    await setLimits({ listedMatches: 1 });
    const moved = await lobby.listMatches('tally', { updatedAfter: Date.now() - 1 });
    expect(moved.matches.filter(({ updatedAt }) => updatedAt < Date.now()).length).toBeGreaterThan(
      1,
    );
  }
});

test('once it is full, a new listing replaces its game’s oldest, unless that is recent', async () => {
  await freezeTime();
  const other = await create(Sketch, LISTED);
  await advanceTime(1000);
  const oldest = await create(Tally, LISTED);
  await advanceTime(1000);
  const older = await create(Tally, LISTED);
  await directory().pretendSize(500_000_000);
  onTestFinished(async () => await directory().pretendSize());
  const recent = await create(Tally, LISTED);
  await advanceTime(3_600_000);
  const matches = [other, oldest, older, recent, await create(Tally, LISTED)];
  const listings = await Promise.all(matches.map(listingOf));
  expect(listings.map(Boolean)).toEqual([true, false, true, true, true]);
  expect(await join(oldest)).toMatchObject({ playerID: '0' });
});

async function readsFor(visitors: number, ask: () => Promise<unknown> = openIDs) {
  await directory().takeReads();
  await Promise.all(Array.from({ length: visitors }, ask));
  return await directory().takeReads();
}

describe('the list of matches', () => {
  const list = async () => (await lobby.listMatches(Tally.name!)).matches;

  test('is read once for a crowd, and shows a create and a join at once', async () => {
    await freezeTime();
    await list();
    const match = await create(Tally, LISTED);
    expect(await readsFor(50, list)).toBe(1);
    expect(await list()).toMatchObject([{ matchID: match.matchID }]);
    await join(match, 'Ada');
    expect((await list())[0].players[0].name).toBe('Ada');
  });

  test('far from the directory, is one read for all who wait, made after they asked', async () => {
    await freezeTime();
    const relayed = new ExactList();
    const stored = { json: 'old', at: 0 };
    const fetchCopy = vi.fn<() => Promise<typeof stored>>(async () => ({ ...stored }));
    await relayed.read(fetchCopy);
    stored.json = 'new';
    const copies = await Promise.all(Array.from({ length: 50 }, () => relayed.read(fetchCopy)));
    expect(new Set(copies.map(({ json }) => json))).toEqual(new Set(['new']));
    expect(fetchCopy).toHaveBeenCalledTimes(2);
  });
});

describe('the open tables', () => {
  test('are read once in two seconds, however many visitors ask', async () => {
    await freezeTime();
    expect(await readsFor(50)).toBe(1);
    await advanceTime(1999);
    await hostControl().takeObjectCalls();
    expect([await readsFor(50), await hostControl().takeObjectCalls()]).toEqual([0, 0]);
    await advanceTime(1);
    expect(await readsFor(50)).toBe(1);
  });

  test('are read afresh for a request that says no-cache', async () => {
    await freezeTime();
    const headers = { 'Cache-Control': 'no-cache' };
    await openIDs();
    expect(await readsFor(2, async () => (await request('/api/tables', { headers })).text())).toBe(
      2,
    );
  });

  test('are not left behind a change in the same isolate', async () => {
    await freezeTime();
    const seat = await join(await create(Tally, LISTED));
    expect(await openIDs()).toEqual([]);
    await connect(seat);
    await until(async () => (await listingOf(seat)).players[0].isConnected);
    expect(await openIDs()).toEqual([seat.matchID]);
    await join(seat);
    expect(await openIDs()).toEqual([]);
  });
});

test('it stops nobody from joining while it does not answer', async () => {
  const match = await create(Tally, LISTED);
  await directory().stall(true);
  onTestFinished(async () => await directory().stall(false));
  const ada = await connect(await join(match));
  expect(await ada.move('add', 1)).toBeUndefined();
});

describe('it ends up right', () => {
  test('after a crash between a result and its report', async () => {
    await freezeTime();
    const { match, people } = await startMatch(Tally, LISTED);
    await passTime(match, 3_600_000, ...people);
    // The call hangs, so the match has stored no trace of a failure when it dies.
    await directory().stall(true);
    const repair = await breakWrites(directory, 'UPDATE ON listings_v1');
    await people[0].move('finish', { winner: '0' });
    await crash(match, people);
    await directory().stall(false);
    await scheduler.wait(50);
    await repair();
    expect((await listingOf(match)).gameover).toBeUndefined();

    await passTime(match, 10_000);
    const { gameover, players } = await listingOf(match);
    expect([gameover, players.some(({ isConnected }) => isConnected)]).toEqual([
      { winner: '0' },
      false,
    ]);
    expect(await alarmOf(match)).toBeGreaterThan(Date.now() + DAY_MS);
  });

  test('after a crash that drops the players of a running match', async () => {
    await freezeTime();
    const { match, people } = await startMatch(Tally, LISTED);
    await passTime(match, 600_000, ...people);
    expect((await listingOf(match)).players[0].isConnected).toBe(true);
    await crash(match, people);
    await passTime(match, 300_000);
    expect((await listingOf(match)).players[0].isConnected).toBeFalsy();
  });

  test('after being down for a week, which costs a match few tries', async () => {
    await freezeTime();
    const repair = await breakWrites(directory, 'INSERT ON listings_v1');
    const { match, people } = await startMatch(Tally, LISTED);
    expect(await people[0].move('finish', { winner: '0' })).toBeUndefined();
    await crash(match, people);
    expect(await passTime(match, 7 * DAY_MS)).toBeLessThan(45);
    expect(await listingOf(match)).toBeUndefined();
    await repair();
    await passTime(match, DAY_MS / 4);
    expect(await listingOf(match)).toMatchObject({ gameover: { winner: '0' } });
  });
});

describe('an open table', () => {
  test('costs about a hundred rows in an idle day, and goes soon after a crash', async () => {
    await freezeTime();
    const ada = await connect(await join(await create(Tally, LISTED)));
    await until(async () => (await openIDs()).includes(ada.seat.matchID));
    await Promise.all([objectOf(ada.seat).takeRows(), directory().takeRows()]);
    await passTime(ada.seat, DAY_MS, ada);
    expect((await objectOf(ada.seat).takeRows()).written).toBeLessThan(110);
    expect((await directory().takeRows()).written).toBe(0);
    expect(await openIDs()).toContain(ada.seat.matchID);

    await crash(ada.seat, [ada]);
    await passTime(ada.seat, 15 * 60_000);
    expect(await openIDs()).not.toContain(ada.seat.matchID);
  });

  test('beyond its address’s share is not listed, and says so, until another closes', async () => {
    await setLimits({ openTablesPerAddress: 2 });
    await freezeTime();
    const tables = [];
    for (const address of ['rude', 'rude', 'rude', 'polite']) {
      const seat = await join(await create(Tally, LISTED));
      const raw = await RawSocket.hello(seat, { 'CF-Connecting-IP': address });
      await until(async () => (await listingOf(seat)).players[0].isConnected);
      tables.push({ ...seat, raw });
    }
    const listed = async () => {
      const open = await openIDs();
      return tables.map(({ matchID }) => open.includes(matchID));
    };
    expect(await listed()).toEqual([true, true, false, true]);
    await until(() => tables[2].raw.frames.at(-1).code === 'too-many-tables');
    expect(await (await request('/api/tables')).text()).not.toContain('owner');

    tables[0].raw.close();
    await until(async () => !(await listed())[0]);
    await advanceTime(30_000);
    await fireAlarm(tables[2]);
    expect(await listed()).toEqual([false, true, true, true]);
  });
});

describe('a listing', () => {
  test('finds a match that moved lately among any number of newer ones, in two calls', async () => {
    await setLimits({ listedMatches: 3 });
    await freezeAtPeriod();
    const {
      match,
      people: [ada],
    } = await startMatch(Sketch, LISTED);
    await ada.move('draw', 'early');
    await advanceTime(10 * PERIOD_MS, ada);
    const start = Date.now() - 1;
    await ada.move('draw', 'reported');
    for (let count = 0; count < 6; count++) {
      await advanceTime(1000, ada);
      await create(Sketch, LISTED);
    }
    await advanceTime(1000);
    await ada.move('draw', 'not reported');
    const found = async (where) =>
      (await lobby.listMatches('sketch', where)).matches.map(({ matchID }) => matchID);

    expect(await found({ updatedAfter: start })).toContain(match.matchID);
    await hostControl().takeObjectCalls();
    expect(await found({ updatedAfter: Date.now() - 1 })).toEqual([match.matchID]);
    expect(await hostControl().takeObjectCalls()).toBe(2);
    expect(await found({ updatedAfter: Date.now() })).toEqual([]);
    expect(await found({ updatedAfter: start, updatedBefore: Date.now() + 1 })).toContain(
      match.matchID,
    );
  });

  test('by updatedAfter has the one that moved, when more are in play than it holds', async () => {
    await setLimits({ listedMatches: 2 });
    await freezeTime(Math.ceil((Date.now() + 3 * DAY_MS) / PERIOD_MS) * PERIOD_MS);
    const movers = [];
    for (let count = 0; count < 5; count++) {
      const { match, people } = await startMatch(Sketch, LISTED);
      await people[0].move('draw', 'reported');
      await until(async () => (await listingOf(match)).updatedAt === Date.now());
      movers.push(people[0]);
    }
    for (const mover of movers) {
      const updatedAfter = Date.now();
      await advanceTime(1000);
      await mover.move('draw', 'not reported');
      const { matches } = await lobby.listMatches('sketch', { updatedAfter });
      expect(matches.map(({ matchID }) => matchID)).toContain(mover.seat.matchID);
    }
    expect((await lobby.listMatches('sketch', { updatedAfter: 1 })).matches).toHaveLength(2);
  });

  test('of a game that is no longer hosted is empty', async () => {
    await create(Ringo, LISTED);
    await useHost('plain');
    expect(await lobby.listMatches('ringo')).toEqual({ matches: [] });
  });

  test('is cut at its limit in bytes, and a seat’s data at its own', async () => {
    await setLimits({ listingBytes: 5000 });
    await freezeTime();
    const ids = [];
    for (let count = 0; count < 4; count++) {
      await advanceTime(1);
      const { matchID } = await create(Sketch, LISTED);
      const send = (data) => post(`/games/sketch/${matchID}/join`, { playerName: 'A', data });
      expect((await send('é'.repeat(1024))).status).toBe(413);
      expect((await send('x'.repeat(2046))).status).toBe(200);
      ids.push(matchID);
    }
    const { matches } = await lobby.listMatches('sketch');
    expect(matches.map(({ matchID }) => matchID)).toEqual(ids.slice(2));
  });
});
