import { describe, expect, onTestFinished, test } from 'vitest';
import {
  alarmOf,
  backstage,
  breakWrites,
  DAY_MS,
  directory,
  objectOf,
  pass,
  restart,
  ring,
  rowsOf,
  stopTime,
  watchLog,
} from './support/backstage';
import { Auction, Tally } from './support/games';
import { post } from './support/network';
import { arrive, create, join, lobby, settle, sitDown, tableOf, until } from './support/people';

const listingOf = async ({ matchID }: { matchID: string }) => {
  const [row] = await directory().sql('SELECT match FROM listings_v1 WHERE id = ?', matchID);
  return row && JSON.parse(row.match);
};

describe('a failed write', () => {
  test('refuses the move, shows it to nobody, and stops nothing', async () => {
    const { match, people } = await sitDown(Tally);
    const [ada, bob] = people;
    const logged = await watchLog();
    const mend = await breakWrites(() => objectOf(match), 'INSERT ON match');
    expect(await ada.move('add', 5)).toBe('unavailable');
    expect(await ada.act({ type: 'resign' })).toBe('unavailable');
    expect(await ada.answerTo(() => ada.client.sendChatMessage('hi'))).toBe('unavailable');
    await settle(bob);
    expect([ada.state._stateID, bob.state._stateID, bob.client.chatMessages]).toEqual([0, 0, []]);
    expect((await logged())[0]).toMatchObject({ level: 'error', matchID: match.matchID });

    await mend();
    expect(await ada.move('add', 1)).toBeUndefined();
    await until(() => bob.state.G.total === 1);
  });

  test('leaves a seat free', async () => {
    const match = await create(Tally);
    const mend = await breakWrites(() => objectOf(match), 'INSERT ON match');
    const response = await post(`/games/tally/${match.matchID}/join`, { playerName: 'Ada' });
    expect([response.status, response.headers.get('Tavolo-Code')]).toEqual([503, 'unavailable']);
    await mend();
    expect((await join(match)).playerID).toBe('0');
  });

  test('at the end of a takeback undoes its earlier writes', async () => {
    const { match, people } = await sitDown(Tally);
    await people[0].move('add', 1);
    await people[0].act({ type: 'offer', kind: 'takeback' });
    const before = await rowsOf(match);
    await breakWrites(() => objectOf(match), 'INSERT ON match WHEN new.id >= 0');
    expect(await people[1].act({ type: 'answer', accept: true })).toBe('unavailable');
    expect(await rowsOf(match)).toEqual(before);
    expect(await tableOf(match)).toMatchObject({ offer: { kind: 'takeback' }, toMove: ['1'] });
  });

  test('only delays a flag', async () => {
    await stopTime();
    const { match } = await sitDown(Tally, { clock: { kind: 'move', seconds: 5 } });
    const mend = await breakWrites(() => objectOf(match), 'INSERT ON match');
    await pass(5000);
    await ring(match);
    expect(await alarmOf(match)).toBe(Date.now() + 10_000);
    await mend();
    await ring(match);
    expect(JSON.stringify(await rowsOf(match))).toContain('gameover');
  });
});

describe('the directory', () => {
  test('hears of no move, and nothing of an unlisted match', async () => {
    const listed = await sitDown(Tally, { unlisted: false });
    await until(async () => (await listingOf(listed.match)).players[1].isConnected);
    const calls = await backstage().directoryCalls(listed.match.matchID);
    const unlisted = await sitDown(Tally);
    for (const person of [...listed.people, ...unlisted.people]) await person.move('add', 1);
    await unlisted.people[0].act({ type: 'resign' });
    expect(await backstage().directoryCalls(listed.match.matchID)).toBe(calls);
    expect(await backstage().directoryCalls(unlisted.match.matchID)).toBe(0);
  });

  test('stops no play while it is down, and catches up after', async () => {
    await stopTime();
    const mend = await breakWrites(directory, 'INSERT ON listings_v1');
    const { match, people } = await sitDown(Tally, { unlisted: false });
    expect(await people[0].move('finish', { winner: '0' })).toBeUndefined();
    expect(await listingOf(match)).toBeUndefined();
    expect(await alarmOf(match)).toBe(Date.now() + 10_000);

    for (const { cable } of people) cable.state = 'down';
    await restart(match);
    await mend();
    await pass(10_000);
    await ring(match);
    expect(await listingOf(match)).toMatchObject({ gameover: { winner: '0' } });
    expect(await alarmOf(match)).toBeGreaterThan(Date.now() + DAY_MS);
  });

  test('stops nobody from joining while it does not answer', async () => {
    const match = await create(Tally, { unlisted: false });
    await directory().stall(true);
    onTestFinished(async () => await directory().stall(false));
    const ada = await arrive(await join(match));
    expect(await ada.move('add', 1)).toBeUndefined();
  });
});

describe('expiry', () => {
  test('deletes a match that never started after 7 days', async () => {
    const start = await stopTime();
    const match = await create(Tally, { unlisted: false });
    await pass(7 * DAY_MS - 1000);
    await join(match);
    await ring(match);
    expect(await alarmOf(match)).toBe(start + 7 * DAY_MS);
    const watcher = await arrive(match);

    await pass(1000);
    await ring(match);
    await until(() => watcher.connections.at(-1) === 'closed');
    expect(watcher.refusals).toMatchObject([{ code: 'match-expired', final: true }]);
    expect([await rowsOf(match), await alarmOf(match)]).toEqual([[], null]);
    expect(await listingOf(match)).toBeUndefined();
    await expect(lobby.getMatch('tally', match.matchID)).rejects.toThrow('404');
  });

  test('deletes any other 90 days after its last move', async () => {
    await stopTime();
    const { match, people } = await sitDown(Tally);
    await pass(60 * DAY_MS);
    await people[0].move('add', 1);
    await pass(90 * DAY_MS - 1000);
    await ring(match);
    expect((await tableOf(match)).status).toBe('playing');
    await pass(1000);
    await ring(match);
    expect(await rowsOf(match)).toEqual([]);
  });

  test('waits for a directory that is down, so that no listing is left behind', async () => {
    await stopTime();
    const match = await create(Tally, { unlisted: false });
    const mend = await breakWrites(directory, 'DELETE ON listings_v1');
    await pass(7 * DAY_MS);
    await ring(match);
    await expect(lobby.getMatch('tally', match.matchID)).rejects.toThrow('404');
    expect(await alarmOf(match)).toBe(Date.now() + 10_000);
    await mend();
    await ring(match);
    expect([await rowsOf(match), await listingOf(match)]).toEqual([[], undefined]);
  });
});

test('play goes on after hibernation, with the sockets open', async () => {
  const left = await sitDown(Tally, { unlisted: false });
  const played = await sitDown(Auction);
  const [ada, bob] = played.people;
  const watcher = await arrive(played.match);
  await ada.move('bid', 'first');
  const wakings = () => backstage().timesWoken(played.match.matchID);

  // workerd hibernates an object after ten idle seconds, and nothing can ask it to sooner.
  while ((await wakings()) === 1) {
    await scheduler.wait(11_000);
    await bob.move('bid', 'after a rest');
  }
  await settle(ada, watcher);
  expect(ada.connections).toEqual(['connecting', 'open']);
  expect(ada.table).toEqual(await tableOf(played.match));
  for (const person of [ada, bob, watcher]) {
    expect(person.state).toEqual((await arrive(person.ticket)).state);
  }

  left.people[1].client.stop();
  await until(() => !left.people[0].table.seats[1].connected);
  expect(left.people[0].table).toEqual(await tableOf(left.match));
  expect(await backstage().timesWoken(left.match.matchID)).toBeGreaterThan(1);
});
