import 'fake-indexeddb/auto';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findCard } from '../../client/games';
import { inviteFriend, playAnyone } from '../../client/match-list/new-match';
import { challengeAgain } from '../../client/pages/history/challenge';
import { writeEntry } from '../../client/storage/entries';
import { findPendingJoin } from '../../client/storage/joins';
import { findSeat, saveSeat } from '../../client/storage/seats';
import { CODE_HEADER } from '../../protocol/refusals';

const ringo = findCard('ringo');
const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
});
// Offline, a failed request is not sent again.
vi.stubGlobal('navigator', { onLine: false });

/** The host's tables by id. One's `onJoin` replaces the reply to a join. */
const tables = new Map();
let created = [];
const refuse = (code) => new Response('', { status: 409, headers: { [CODE_HEADER]: code } });

function addTable(matchID, fields = {}) {
  const seats = [{ id: '0' }, { id: '1', name: 'Ada', connected: true }];
  const usual = { gameName: 'ringo', status: 'waiting', maker: '1', sides: [['0'], ['1']], seats };
  tables.set(matchID, { matchID, numPlayers: 2, seatsFree: 1, ...usual, ...fields });
}

vi.stubGlobal('fetch', async (path, { body = '{}' }) => {
  const [, , , id, verb] = path.split('/');
  const sent = JSON.parse(body);
  if (path === '/api/tables') return Response.json({ tables: [...tables.values()] });
  if (id === 'create') {
    const matchID = `new-${created.push(sent)}`;
    addTable(matchID);
    return Response.json({ matchID });
  }
  const table = tables.get(id);
  if (!table) return refuse('match-not-found');
  if (verb !== 'join') return Response.json(table);
  return table.onJoin?.() ?? Response.json({ playerID: sent.playerID, playerCredentials: 'key' });
});

beforeEach(() => {
  stored.clear();
  tables.clear();
  created = [];
});

test.for([
  [{}, '1'],
  // Earlier releases stored seat 0 along with any other choice.
  [{ seat: 0, level: 2 }, '1'],
  [{ seat: 0, seatChosen: true }, '0'],
  [{ setup: { attackers: 5 } }, '0'],
  [{ setup: { attackers: 5 }, seat: 1 }, '1'],
  [{ setup: { legs: 2 } }, '0'],
])('with the preferences %j, whoever invites a friend takes seat %s', async ([chosen, seat]) => {
  writeEntry('preferences:ringo', chosen);
  expect(findSeat(await inviteFriend(ringo)).playerID).toBe(seat);
});

describe('playing anyone', () => {
  test('takes a table of that game, and rather one on the person’s own terms', async () => {
    addTable('carrom', { gameName: 'carrom' });
    addTable('slow', { clock: { kind: 'move', seconds: 86_400 } });
    addTable('usual');
    expect([await playAnyone(ringo), await playAnyone(ringo)]).toEqual(['usual', 'slow']);
    expect(findSeat('usual').playerID).toBe('0');
  });

  test('takes a live clock only if it is the person’s own, and then no other', async () => {
    const bullet = { kind: 'bank', seconds: 60, increment: 0 };
    addTable('blitz', { clock: { ...bullet, seconds: 180 } });
    addTable('bullet', { clock: bullet, setupData: { attackers: 6 } });
    expect(await playAnyone(ringo)).toBe('new-1');
    addTable('untimed');
    writeEntry('preferences:ringo', { clock: bullet });
    expect([await playAnyone(ringo), await playAnyone(ringo)]).toEqual(['bullet', 'new-2']);
  });

  test('passes over tables that were just taken or left, and opens one only once', async () => {
    addTable('begun', { status: 'playing' });
    addTable('left', { seats: [{ id: '0' }, { id: '1', name: 'Ada', connected: false }] });
    addTable('raced', { onJoin: () => refuse('seat-taken') });
    expect([await playAnyone(ringo), await playAnyone(ringo)]).toEqual(['new-1', 'new-1']);
    expect(created).toMatchObject([{ unlisted: false }]);
    expect(findPendingJoin('raced')).toBeUndefined();
  });

  test('does not try the same tables as everybody else, once the best is taken', async () => {
    for (const id of ['a', 'b', 'c']) addTable(id, { status: 'playing' });
    addTable('last');
    const random = vi.spyOn(Math, 'random').mockReturnValue(0.99);
    onTestFinished(() => random.mockRestore());
    expect(await playAnyone(ringo)).toBe('last');
  });

  test('stays with a table whose reply was lost', async () => {
    addTable('lost', { onJoin: () => Promise.reject(new TypeError('Failed to fetch')) });
    addTable('other');
    expect(await playAnyone(ringo)).toBe('lost');
    expect(findPendingJoin('lost')).toMatchObject({ playerID: '0' });
  });
});

describe('challenging again', () => {
  const seats = ['Ada', 'Ben'].map((name, seat) => ({ id: `${seat}`, name }));
  beforeEach(() => void saveSeat({ matchID: 'first', playerID: '0', credentials: 'key' }));

  test('leads to the last of a series, and offers a rematch if that is over', async () => {
    addTable('first', { seats, status: 'over', rematch: { matchID: 'second' } });
    addTable('second', { seats, status: 'playing' });
    expect(await challengeAgain(ringo, 'first')).toBe('/m/second');
    expect(findSeat('second').playerID).toBe('1');
    addTable('second', { seats, status: 'over' });
    expect(await challengeAgain(ringo, 'first')).toBe('/m/second?rematch');
  });

  test('opens a table with the options of a match that has expired', async () => {
    const { newRecord } = await import('../../client/session/engine');
    const { copyID, saveGame } = await import('../../client/storage/saved-games');
    const setup = { players: [{}, {}], setupData: { attackers: 5 } };
    await saveGame(copyID('first'), { record: newRecord((await ringo.load()).game, setup) });
    expect(await challengeAgain(ringo, 'first')).toBe('/m/new-1');
    expect(created).toEqual([{ numPlayers: 2, setupData: { attackers: 5 }, unlisted: true }]);
  });
});
