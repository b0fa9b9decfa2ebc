import { describe, expect, test } from 'vitest';
import {
  alarmOf,
  hostControl,
  breakWrites,
  DAY_MS,
  directory,
  listingOf,
  objectOf,
  advanceTime,
  fireAlarm,
  rowsOf,
  freezeTime,
  watchLog,
} from './support/control';
import { Auction, Tally } from './support/games';
import { post } from './support/network';
import {
  begunMatch,
  connect,
  create,
  join,
  lobby,
  flushAll,
  startMatch,
  tableOf,
  until,
} from './support/people';
import { StockSocket } from './support/stock-socket';

describe('a failed write', () => {
  test('refuses the move, shows it to nobody, and lets play go on afterwards', async () => {
    const { match, people } = await startMatch(Tally);
    const [ada, bob] = people;
    const logged = await watchLog();
    const repair = await breakWrites(() => objectOf(match), 'INSERT ON match');
    expect(await ada.move('add', 5)).toBe('unavailable');
    expect(await ada.act({ type: 'resign' })).toBe('unavailable');
    expect(await ada.attempt(() => ada.client.sendChatMessage('hi'))).toBe('unavailable');
    await flushAll(bob);
    expect([ada.state._stateID, bob.state._stateID, bob.client.chatMessages]).toEqual([0, 0, []]);
    expect((await logged())[0]).toMatchObject({ level: 'error', matchID: match.matchID });

    await repair();
    expect(await ada.move('add', 1)).toBeUndefined();
    await until(() => bob.state.G.total === 1);
  });

  test('leaves a seat free', async () => {
    const match = await create(Tally);
    const repair = await breakWrites(() => objectOf(match), 'INSERT ON match');
    const response = await post(`/games/tally/${match.matchID}/join`, { playerName: 'Ada' });
    expect([response.status, response.headers.get('Tavolo-Code')]).toEqual([503, 'unavailable']);
    await repair();
    expect((await join(match)).playerID).toBe('0');
  });

  test('at the end of a takeback undoes its earlier writes', async () => {
    const { match, people } = await startMatch(Tally);
    await people[0].move('add', 1);
    await people[0].act({ type: 'offer', kind: 'takeback' });
    const before = await rowsOf(match);
    await breakWrites(() => objectOf(match), 'INSERT ON match WHEN new.id >= 0');
    expect(await people[1].act({ type: 'answer', accept: true })).toBe('unavailable');
    expect(await rowsOf(match)).toEqual(before);
    expect(await tableOf(match)).toMatchObject({ offer: { kind: 'takeback' }, toMove: ['1'] });
  });

  test('only delays a flag', async () => {
    await freezeTime();
    const { match } = await begunMatch({ clock: { kind: 'move', seconds: 5 } });
    const repair = await breakWrites(() => objectOf(match), 'INSERT ON match');
    await advanceTime(6000);
    await fireAlarm(match);
    expect(await alarmOf(match)).toBe(Date.now() + 10_000);
    await repair();
    await fireAlarm(match);
    expect(JSON.stringify(await rowsOf(match))).toContain('gameover');
  });
});

describe('expiry', () => {
  test('deletes a match that never started after 7 days', async () => {
    const start = await freezeTime();
    const match = await create(Tally, { unlisted: false });
    await advanceTime(7 * DAY_MS - 1000);
    await join(match);
    await fireAlarm(match);
    expect(await alarmOf(match)).toBe(start + 7 * DAY_MS);
    const watcher = await connect(match);

    await advanceTime(1000);
    await fireAlarm(match);
    await until(() => watcher.connections.at(-1) === 'closed');
    expect(watcher.refusals).toMatchObject([{ code: 'match-expired', final: true }]);
    expect([await rowsOf(match), await alarmOf(match)]).toEqual([[], null]);
    expect(await listingOf(match)).toBeUndefined();
    await expect(lobby.getMatch('tally', match.matchID)).rejects.toThrow('404');
  });

  test('deletes any other 90 days after its last move', async () => {
    await freezeTime();
    const { match, people } = await startMatch(Tally);
    await advanceTime(60 * DAY_MS);
    await people[0].move('add', 1);
    await advanceTime(90 * DAY_MS - 1000);
    await fireAlarm(match);
    expect((await tableOf(match)).status).toBe('playing');
    await advanceTime(1000);
    await fireAlarm(match);
    expect(await rowsOf(match)).toEqual([]);
  });

  test('waits for a directory that is down, so that no listing is left behind', async () => {
    await freezeTime();
    const match = await create(Tally, { unlisted: false });
    const repair = await breakWrites(directory, 'DELETE ON listings_v1');
    await advanceTime(7 * DAY_MS);
    await fireAlarm(match);
    await expect(lobby.getMatch('tally', match.matchID)).rejects.toThrow('404');
    expect(await alarmOf(match)).toBe(Date.now() + 10_000);
    await repair();
    await fireAlarm(match);
    expect([await rowsOf(match), await listingOf(match)]).toEqual([[], undefined]);
  });
});

test('play goes on after hibernation, with the sockets open', async () => {
  const left = await startMatch(Tally);
  const [older, newer] = [await startMatch(Tally), await startMatch(Tally)];
  await objectOf(older.match).setSocketsProtocol(0);
  await objectOf(newer.match).setSocketsProtocol(1000);
  const played = await startMatch(Auction);
  const [ada, bob] = played.people;
  const watcher = await connect(played.match);
  const stock = await StockSocket.synced(played.match);
  await ada.move('bid', 'first');
  for (const { match } of [left, older, newer, played]) await objectOf(match).hibernate();

  await bob.move('bid', 'after a rest');
  expect(await hostControl().timesWoken(played.match.matchID)).toBe(2);
  await flushAll(ada, watcher);
  expect(ada.connections).toEqual(['connecting', 'open']);
  expect(ada.table).toEqual(await tableOf(played.match));
  for (const person of [ada, bob, watcher]) {
    expect(person.state).toEqual((await connect(person.seat)).state);
  }
  await until(() => stock.events('update').at(-1)[1]._stateID === watcher.state._stateID);

  left.people[1].client.stop();
  await until(() => !left.people[0].table.seats[1].connected);
  expect(left.people[0].table).toEqual(await tableOf(left.match));
  expect(await hostControl().timesWoken(left.match.matchID)).toBeGreaterThan(1);

  // A deploy keeps such sockets too, and the new host must not talk past them.
  for (const { match } of [older, newer]) await tableOf(match);
  await until(() => older.people[0].connections.at(-1) === 'closed');
  expect(older.people[0].refusals).toMatchObject([{ code: 'outdated-protocol', final: true }]);
  await until(() => newer.people[0].connections.length === 4);
  expect(newer.people[0].connections).toEqual(['connecting', 'open', 'lost', 'open']);
});
