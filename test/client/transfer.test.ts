import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import * as v from 'valibot';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { CARDS } from '../../client/games';
import { getGame, getSummaries, putGame, removeGame } from '../../client/storage/game-database';
import { summarise } from '../../client/storage/game-summary';
import { ladderRecords, saveLadderResult } from '../../client/storage/ladder';
import { storeOf, valueOf } from '../../client/storage/merge';
import { askToPersist } from '../../client/storage/persist';
import { findRule, loadRules } from '../../client/transfer/entries';
import { packProgress, readProgress } from '../../client/transfer/file';
import { retrieve, upload } from '../../client/transfer/link';
import { gatherProgress, mergeProgress } from '../../client/transfer/progress';
import { pastedMatchPath } from '../../client/ui/match-link';
import { findTransferLink } from '../../protocol/links';

const stored: Record<string, string> = Object.create({
  getItem: (key) => stored[key] ?? null,
  setItem: (key, text) => (stored[key] = text),
});
const fetch = vi.fn<typeof globalThis.fetch>(async () => Response.json({ matches: [] }));
Object.entries({
  localStorage: stored,
  location: { host: 'here.test' },
  dispatchEvent: () => {},
  fetch,
  BroadcastChannel: class {
    postMessage = () => {};
  },
  FileReader: class {
    async readAsText(file: Blob) {
      Object.assign(this, { result: await file.text() }).onload();
    }
  },
}).forEach(([name, value]) => vi.stubGlobal(name, value));
afterEach(() => void vi.restoreAllMocks());

/** A game is written as its moves, one letter each. A full stop ends it. */
interface Device {
  entries: Record<string, unknown>;
  games: Record<string, string>;
}

function gameOf(moves: string) {
  const steps = Array.from({ length: moves.length + 1 }, (_, count) => ({
    G: moves.slice(0, count),
    ctx: moves[count - 1] === '.' ? { gameover: { winner: '0' } } : {},
    ...(count > 0 && { move: {} }),
  }));
  const players = [{}, { bot: 1 }];
  return { record: { format: 'tavolo-record', version: 1, game: 'ringo', players, steps } };
}

async function become({ entries = {}, games = {} }: Partial<Device>) {
  for (const key of Object.keys(stored)) delete stored[key];
  for (const [key, value] of Object.entries(entries))
    stored[`tavolo:${key}`] = JSON.stringify({ version: 1, value });
  for (const { id } of await getSummaries()) await removeGame(id);
  for (const [index, [id, moves]] of Object.entries(games).entries())
    await putGame(summarise(id, gameOf(moves), index), gameOf(moves));
}

async function snapshot(): Promise<Device> {
  const device = { entries: {}, games: {} };
  for (const [key, text] of Object.entries(stored))
    device.entries[key.replace('tavolo:', '')] = JSON.parse(text).value;
  for (const { id } of await getSummaries())
    device.games[id] = (await getGame(id)).record.steps.at(-1).G;
  return device;
}

async function fileOf(device: Partial<Device>, maxBytes?: number) {
  await become(device);
  return (await packProgress(await gatherProgress(CARDS), maxBytes)).file;
}

async function merged(here: Partial<Device>, there: Partial<Device>, takesSettings = false) {
  const { value } = await readProgress(await fileOf(there), CARDS);
  await become(here);
  expect(await mergeProgress(value, takesSettings)).toBe(true);
  return snapshot();
}

const seat = (matchID: string) => ({ matchID, playerID: '0', credentials: `key-${matchID}` });

describe('merging', () => {
  const id = fc.constantFrom('a', 'b', 'c');
  const day = fc.constantFrom('2027-01-01', '2027-01-02', '2027-01-03');
  const list = (item, selector = (each) => each.id ?? each.day ?? each) =>
    fc.uniqueArray(item, { selector, maxLength: 3 });
  const marks = fc.array(fc.constantFrom('found', 'missed', 'shown'), { maxLength: 2 });
  const result = fc.constantFrom('won', 'lost');
  const device = fc.record({
    games: fc.dictionary(fc.constantFrom('a', 'a~1', 'b'), fc.stringMatching(/^[xy]{1,3}\.?$/)),
    entries: fc.record(
      {
        name: id,
        seats: list(id).map((ids) => ids.map(seat)),
        clubs: list(id).map((ids) => ids.map((clubID) => ({ clubID, name: 'C', key: clubID }))),
        'days-done:ringo': list(day),
        'off-ladder': list(id),
        'mistakes-solved:ringo': list(id),
        'ladder:ringo': list(fc.record({ id, level: fc.constant(1), result })),
        'puzzles:ringo': list(fc.record({ id, marks, solved: fc.boolean() })),
        'carrom-practice-stars': list(fc.record({ id, stars: fc.integer({ min: 1, max: 3 }) })),
        'carrom-practice-bests': list(fc.record({ day, score: fc.integer({ min: 1, max: 9 }) })),
      },
      { requiredKeys: [] },
    ),
  });

  /** By entry: whether a merged item is as good as one from before. By default, it is equal. */
  const KEEPS = {
    'puzzles:ringo': (now, was) => now.id === was.id && now.solved >= was.solved,
    'carrom-practice-stars': (now, was) => now.id === was.id && now.stars >= was.stars,
    'carrom-practice-bests': (now, was) => now.day === was.day && now.score <= was.score,
  };
  const isEqual = (now, was) => JSON.stringify(now) === JSON.stringify(was);

  function lostFrom(before: Device, after: Device) {
    const { name: _name, ...lists } = before.entries;
    const isKept = (key, was) =>
      after.entries[key].some((now) => (KEEPS[key] ?? isEqual)(now, was));
    const isPlayed = (id, moves) =>
      Object.entries(after.games).some(
        ([other, now]) => other[0] === id[0] && now.startsWith(moves),
      );
    return [
      ...Object.entries(lists).flatMap(([key, items]) => items.filter((was) => !isKept(key, was))),
      ...Object.entries(before.games).filter(([id, moves]) => !isPlayed(id, moves)),
    ];
  }

  test('loses nothing of either side, and adds nothing when repeated or sent back', async () => {
    const property = fc.asyncProperty(device, device, async (phone, laptop) => {
      const first = await merged(phone, laptop);
      expect([...lostFrom(phone, first), ...lostFrom(laptop, first)]).toEqual([]);
      expect(first.entries.name).toBe(phone.entries.name ?? laptop.entries.name);
      expect(await merged(first, laptop)).toEqual(first);
      const back = await merged(laptop, first);
      expect(lostFrom(first, back)).toEqual([]);
      expect(await merged(first, back)).toEqual(first);
    });
    await fc.assert(property, { numRuns: 40, seed: 1 });
  });

  test('a game that went on is continued, and one that went two ways is kept twice', async () => {
    const here = { games: { on: 'x', back: 'xy', two: 'xx.' } };
    const there = { games: { on: 'xy.', back: 'x', two: 'xy', unplayed: '' } };
    const games = { on: 'xy.', back: 'xy', two: 'xx.', 'two~1': 'xy' };
    expect((await merged(here, there)).games).toEqual(games);
  });

  test('a skipped puzzle stays skipped, and days stay those of the local calendar', async () => {
    const begun = { id: 'a', marks: [], solved: false };
    const entries = { 'puzzles:ringo': [{ ...begun, skipped: true }], 'local-days:ringo': true };
    const here = { entries: { 'puzzles:ringo': [begun] } };
    expect((await merged(here, { entries })).entries).toEqual(entries);
  });

  test('both ways of a game count on the ladder, unless the game was aided', async () => {
    const won = { id: 'a', level: 1, result: 'won' };
    await merged({}, { entries: { 'ladder:ringo': [won], 'off-ladder': ['b'] } });
    saveLadderResult('ringo', { ...won, result: 'lost' });
    saveLadderResult('ringo', { ...won, id: 'b~1' });
    expect(ladderRecords('ringo').get(1)).toEqual({ won: 1, lost: 1, drawn: 0 });
  });

  test('settings replace this device’s only on request, and seats never do', async () => {
    const here = { entries: { name: 'Ada', muted: false, seats: [seat('a')] } };
    const other = { ...seat('a'), playerID: '1' };
    const there = { entries: { name: 'Ben', muted: true, theme: 'dark', seats: [other] } };
    expect((await merged(here, there)).entries).toEqual({ ...here.entries, theme: 'dark' });
    const taken = { ...there.entries, seats: [seat('a')] };
    expect((await merged(here, there, true)).entries).toEqual(taken);
  });

  test('what is damaged or about the device stays behind, and the cookie’s clubs go', async () => {
    const clubs = [{ clubID: 'c', name: 'Fridays', key: 'k' }];
    fetch.mockResolvedValueOnce(Response.json({ matches: [], clubs }));
    const entries = { notifications: true, seats: [seat('../..'), seat('a')], muted: 'loud' };
    const arrived = { seats: [seat('a')], clubs };
    expect((await merged({}, { entries })).entries).toEqual(arrived);
  });

  test('a disk that fills half-way harms nothing, and a second try adds the rest', async () => {
    const here = { entries: { seats: [seat('a')] }, games: { a: 'x' } };
    const there = { entries: { seats: [seat('b')] }, games: { a: 'xy', b: 'x', c: 'y' } };
    const whole = await merged(here, there);
    const { value } = await readProgress(await fileOf(there), CARDS);
    await become(here);
    const refuse = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    const put = Reflect.get(IDBObjectStore.prototype, 'put');
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (item, key) {
      return key === 'b' ? refuse() : put.call(this, item, key);
    });
    vi.spyOn(Object.getPrototypeOf(stored), 'setItem').mockImplementation(refuse);
    expect(await mergeProgress(value, false)).toBe(false);
    expect(await snapshot()).toMatchObject({ ...here, games: { a: 'x', c: 'y' } });
    vi.restoreAllMocks();
    expect(await mergeProgress(value, false)).toBe(true);
    expect(await snapshot()).toEqual(whole);
  });
});

describe('a file', () => {
  const DEVICE = { entries: { seats: [seat('a')] }, games: { a: 'xy' } };
  const bytesOf = async (file: Blob) => Buffer.from(await file.arrayBuffer());
  const read = (content: Uint8Array | string) => readProgress(new Blob([content]), CARDS);

  async function edited(edit: (json) => unknown) {
    const json = JSON.parse(gunzipSync(await bytesOf(await fileOf(DEVICE))).toString());
    edit(json);
    return read(JSON.stringify(json, null, 2));
  }

  test('that is cut off, or has any byte of its content changed, is refused', async () => {
    const bytes = await bytesOf(await fileOf(DEVICE));
    const { value } = await read(bytes);
    for (let at = 2; at < bytes.length; at++) {
      expect((await read(bytes.subarray(0, at))).error).toMatch(/damaged or cut off/);
      const changed = await read(bytes.with(at, bytes[at] ^ 1));
      // gzip's header has bytes that mean nothing here.
      expect(changed.value ?? value).toEqual(value);
    }
  });

  test.for([
    [(json) => (json.version = 2), 'from a newer version'],
    [(json) => (json.site = { name: 'Nim', host: 'nim.test' }), 'another site: “Nim”, at nim.test'],
    [(json) => (json.entries = []), '“entries” is missing'],
    [(json) => (json.entries.seats[0].matchID = '../push'), '“entries.seats.0.matchID”'],
    [(json) => (json.entries['carrom-practice-stars'] = [{ id: 'a', stars: 9 }]), '0.stars”'],
    [(json) => (json.entries.name = 'x'.repeat(6e6)), '“entries”'],
    [(json) => Object.assign(json.entries, Array(2000).fill(1)), '“entries”'],
    [(json) => (json.games[0].game.record.steps = []), '“games.0.game.record”'],
    [(json) => (json.games[0].summary.id = 'a&b'), '“games.0.summary.id”'],
    [(json) => json.games.push(json.games[0]), '“games”'],
  ])('is refused with its cause: %#', async ([edit, cause]) => {
    expect((await edited(edit)).error).toContain(cause);
  });

  test('that unzips past the limit, or to something else, is refused', async () => {
    const bomb = `{"format":"tavolo-progress"${' '.repeat(2 ** 26 + 1)}`;
    expect((await read(gzipSync(bomb, { level: 1 }))).error).toContain('the limit is 64 MB');
    expect((await read(gzipSync('{}'))).error).toContain('holds no progress');
    expect(await read('{"format":"tavolo-record"}')).toBeUndefined();
    expect((await readProgress(new File(['?'], 'a.json.gz'), CARDS)).error).toContain('damaged');
  });

  test('opens after a site has moved, without what is unknown or stays on a device', async () => {
    const { value } = await edited((json) => {
      json.site.host = 'old.test';
      Object.assign(json.entries, { notifications: true, novelty: 1, toString: 1 });
      json.games[0].summary.game = json.games[0].game.record.game = 'chess';
    });
    expect(value).toMatchObject({ games: [], unknown: 3 });
    expect(value.entries.map(({ key }) => key)).toEqual(['seats']);
  });

  test('of limited size keeps the unfinished games, and then the newest', async () => {
    const long = (seed: bigint) => `${seed ** 90n}.`;
    const games = { running: 'x', old: long(7n), recent: long(9n) };
    const { size } = await fileOf({ games });
    const { value } = await readProgress(await fileOf({ games }, size - 50), CARDS);
    expect(value.games.map(({ summary }) => summary.id)).toEqual(['running', 'recent']);
  });
});

test('an author’s game stores entries of its own, which travel', async () => {
  const rules = { 'nim-best': valueOf(v.number(), Math.max) };
  const card = { name: 'nim', load: async () => ({ storedEntries: async () => rules }) };
  await become({});
  storeOf(rules).write('nim-best', 7);
  const { file } = await packProgress(await gatherProgress([card]));
  storeOf(rules).write('nim-best', 3);
  await mergeProgress((await readProgress(file, [card])).value, false);
  expect(storeOf(rules).read('nim-best')).toBe(7);
});

test('every entry that the last release stored has a rule', async () => {
  const released = readFileSync('test/release/fixtures/57da5e3/browser-storage.json', 'utf8');
  const keys = Object.keys(JSON.parse(released)).map((key) => key.replace('tavolo:', ''));
  const rules = await loadRules(CARDS);
  expect(keys.filter((key) => !findRule(rules, key))).toEqual([]);
});

test('the server gets neither a link’s secret nor its content, and cannot alter it', async () => {
  fetch.mockClear().mockRejectedValueOnce(new TypeError('The reply was lost'));
  vi.stubGlobal('navigator', { onLine: true });
  const secret = await upload(new Blob(['my seats']));
  const [[path, { body }], [pathAgain]] = fetch.mock.calls;
  const bytes = Buffer.from(await body.arrayBuffer());
  expect(pathAgain).toBe(path);
  expect([path, bytes.toString()].map(String).join()).not.toMatch(new RegExp(`${secret}|my seats`));
  fetch.mockResolvedValueOnce(new Response(bytes));
  expect(await (await retrieve(secret)).text()).toBe('my seats');
  fetch.mockResolvedValueOnce(new Response(bytes.with(14, bytes[14] ^ 1)));
  expect(await retrieve(secret)).toBeUndefined();
});

test('a link is found in a message, unless it is cut short or for another site', () => {
  const path = `/transfer#key=${'0f'.repeat(16)}`;
  const tracked = path.replace('#', '?fbclid=1#').replace('0f0f', '0F\u200b0f');
  expect(pastedMatchPath(`Here: https://here.test${tracked}.`, 'here.test')).toBe(path);
  expect(pastedMatchPath(`https://there.test${path}`, 'here.test')).toBeUndefined();
  expect(findTransferLink(path.slice(0, -1))).toBeUndefined();
});

test('the browser is asked to keep the storage at most once a week', async () => {
  await become({});
  const persist = vi.fn<() => Promise<boolean>>(async () => false);
  vi.stubGlobal('navigator', { storage: { persist } });
  const asked = [0, 6, 7].map((days) => {
    vi.spyOn(Date, 'now').mockReturnValue(days * 86_400_000);
    askToPersist();
    return persist.mock.calls.length;
  });
  expect(asked).toEqual([1, 1, 2]);
});
