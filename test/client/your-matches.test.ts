// "Your matches" against a stand-in for the host: what stays in the list, and what goes.
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { asGone } from '../../protocol/device';
import { CODE_HEADER, PROBLEM_HEADER } from '../../protocol/refusals';

const RECORD = JSON.parse(readFileSync('test/client/fixtures/ringo-v1.json', 'utf8'));
RECORD.steps.at(-1).ctx.gameover = { winner: '0', reason: 'time' };

const entries = new Map<string, string>();
/** The host's matches by id, and the ids whose record was asked for. */
const matches = new Map();
let fetched: string[];
let isOffline: boolean;
let site;

async function answer(path: string, { body }) {
  if (isOffline) throw new TypeError('Failed to fetch');
  const [, id, isRecord] = /(?:matches|seats)\/([^/]+)(\/record)?/.exec(path);
  if (isRecord) fetched.push(id);
  const match = matches.get(id);
  const seat = body && JSON.parse(body);
  const code = match ? seat && match.isLeft && 'bad-credentials' : 'match-not-found';
  const headers = { [CODE_HEADER]: code, ...(match?.isRemoved && { [PROBLEM_HEADER]: 'removed' }) };
  if (code) return new Response('', { status: 404, headers });
  return Response.json(
    isRecord ? { ...RECORD, viewer: seat?.playerID ?? null } : { ...match, table: {} },
  );
}

async function reload() {
  vi.resetModules();
  site = {
    ...(await import('../../client/match-list/sync-seats')),
    ...(await import('../../client/match-list/copy-matches')),
    ...(await import('../../client/match-list/rows')),
    ...(await import('../../client/chat/conversation')),
    ...(await import('../../client/pages/home/MatchList')),
    ...(await import('../../client/pages/history/ChangeDialog')),
    ...(await import('../../client/storage/saved-games')),
    ...(await import('../../client/storage/seats')),
  };
}

beforeEach(async () => {
  entries.clear();
  matches.clear();
  fetched = [];
  isOffline = false;
  vi.stubGlobal('fetch', answer);
  vi.stubGlobal('isSecureContext', false);
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal(
    'BroadcastChannel',
    class {
      postMessage = () => {};
    },
  );
  vi.stubGlobal('localStorage', {
    getItem: (key) => entries.get(key) ?? null,
    setItem: (key, text) => entries.set(key, text),
    removeItem: (key) => entries.delete(key),
  });
  await reload();
});
afterEach(() => void vi.restoreAllMocks());

function host(matchID: string, status = 'over', updatedAt = 1000) {
  const result = status === 'over' ? 'lost' : undefined;
  const facts = { gameName: 'ringo', playerID: '1', opponents: [{ name: 'Ada' }], present: false };
  const summary = { matchID, status, result, updatedAt, asOf: updatedAt, ...facts };
  matches.set(matchID, { summary, credentials: 'key' });
}

async function refresh(reported = [...matches.values()]) {
  await site.syncSeats(reported, () => {}, new AbortController().signal);
  return site.yourRows((await site.savedGames()).games);
}

test('a match that ended unseen is copied once, in its seat’s view, and outlives the host’s', async () => {
  host('a');
  const [before] = await refresh();
  await reload();
  expect(await refresh()).toMatchObject([{ path: '/m/a', state: 'Lost' }]);
  matches.clear();
  const { who, detail, state } = before;
  expect(await refresh()).toMatchObject([{ path: '/play/ringo?saved=m-a', who, detail, state }]);
  expect((await site.loadGame('m-a')).record).toEqual({ ...RECORD, viewer: '1' });
  expect([fetched, site.savedSeats()]).toEqual([['a'], []]);
});

test('a finished match that is deleted before it is copied keeps its result', async () => {
  host('listed');
  host('unlisted');
  isOffline = true;
  await refresh();
  isOffline = false;
  const { summary, credentials } = matches.get('listed');
  const reported = [{ summary: asGone(summary), credentials }];
  matches.clear();
  const row = { state: 'Lost', detail: expect.stringContaining('No replay') };
  expect(await refresh(reported)).toMatchObject([row, row]);
  await reload();
  const asked = vi.fn<typeof answer>(answer);
  vi.stubGlobal('fetch', asked);
  expect(await refresh(reported)).toMatchObject([row, row]);
  expect(asked).not.toHaveBeenCalled();
});

test('a copy stands in for a match that the host lists as deleted', async () => {
  host('a');
  await refresh();
  const rows = await refresh([{ summary: asGone(matches.get('a').summary), credentials: 'key' }]);
  expect(rows).toMatchObject([{ path: '/play/ringo?saved=m-a' }]);
});

test('a match whose seat was given up is kept in a spectator’s view', async () => {
  host('a');
  isOffline = true;
  await refresh();
  isOffline = false;
  matches.get('a').isLeft = true;
  expect(await refresh([])).toMatchObject([{ path: '/play/ringo?saved=m-a', state: 'Lost' }]);
  expect((await site.loadGame('m-a')).record.viewer).toBeNull();
});

test('a guest who was removed keeps a row that says so, and one who stood up does not', async () => {
  for (const matchID of ['removed', 'left']) host(matchID, 'playing');
  await refresh();
  matches.get('left').isLeft = true;
  Object.assign(matches.get('removed'), { isLeft: true, isRemoved: true });
  const rows = [{ path: '/m/removed', state: 'You were removed', waits: true }];
  expect(await refresh([])).toMatchObject(rows);
  await reload();
  expect(await refresh([])).toMatchObject(rows);
});

test('a running match stands above the games, as does a message unless the chat is muted', async () => {
  host('running', 'playing');
  host('finished');
  matches.get('finished').summary.unreadChat = true;
  const current = async () => (await refresh()).filter(site.isCurrent);
  expect(await current()).toMatchObject([
    { path: '/m/finished', unreadChat: true },
    { path: '/m/running', state: 'Their turn', unreadChat: undefined },
  ]);
  site.setChatMuted(true);
  expect(await current()).toMatchObject([{ path: '/m/running' }]);
});

test('a row knows of an offer of another game, and that a club made its match', async () => {
  host('a');
  const facts = { rematchOfferedBy: 'them', offeredGame: 'carrom', refereed: true };
  Object.assign(matches.get('a').summary, facts);
  const detail = expect.stringContaining('Carrom offered to you');
  expect(await refresh()).toMatchObject([{ detail, online: facts }]);
});

test('a long list is copied a part at a time, the oldest first', async () => {
  for (let age = 0; age < 50; age++) host(`${age}`, 'over', 1000 - age);
  await refresh();
  expect([fetched.length, fetched[0]]).toEqual([40, '49']);
  await refresh();
  expect([fetched.length, new Set(fetched).size]).toEqual([50, 50]);
});

test('a full database stops the copying, and takes no room from the seats', async () => {
  host('a');
  host('b');
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('Full', 'QuotaExceededError');
  });
  await refresh();
  expect(await refresh()).toHaveLength(2);
  expect([fetched.length, site.copiesRefused.value]).toEqual([1, true]);
  expect([...entries.keys()].toSorted()).toEqual(['tavolo:seats', 'tavolo:summaries']);
  full.mockRestore();
  await reload();
  await refresh();
  expect((await site.savedGames()).games).toHaveLength(2);
});

test('a match that its player deletes does not come back, even by a late reply', async () => {
  host('a');
  const [row] = await refresh();
  await site.deleteMatch(row);
  await site.saveCopy(row.online, RECORD);
  await reload();
  expect(await refresh()).toEqual([]);
});

test('a running match that the host has deleted goes, also one that this page has linked', async () => {
  for (const matchID of ['listed', 'unlisted']) {
    host(matchID, 'playing');
    site.saveSeat({ matchID, playerID: '1', credentials: 'key' });
  }
  expect(await refresh([])).toHaveLength(2);
  await refresh([matches.get('listed')]);
  matches.clear();
  expect(await refresh()).toMatchObject([{ path: '/m/unlisted' }]);
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 6 * 60_000);
  expect([await refresh(), fetched]).toEqual([[], []]);
});
