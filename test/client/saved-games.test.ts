import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';

const entries = new Map<string, string>();
let storage: typeof import('../../client/storage/saved-games');
let now = 0;

/** Loads the modules afresh, as a reload of the page does. */
async function reload() {
  vi.resetModules();
  storage = await import('../../client/storage/saved-games');
}

beforeEach(async () => {
  entries.clear();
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
  now = Date.now();
  vi.spyOn(Date, 'now').mockImplementation(() => now++);
  await reload();
});
afterEach(() => void vi.restoreAllMocks());

function game({ moves = 2, winner = '', players = [{}, { bot: 1.25 }], ...flags } = {}) {
  const steps = Array.from({ length: moves + 1 }, (_, G) => ({
    G,
    ctx: G === moves && winner ? { gameover: { winner } } : {},
    ...(G > 0 && { move: {} }),
  }));
  return { record: { game: 'ringo', players, steps }, ...flags };
}

const listed = async () => (await storage.savedGames()).games;
const gameKeys = () => [...entries.keys()].filter((key) => key.startsWith('tavolo:game'));

function refuse(): never {
  throw new DOMException('Full', 'QuotaExceededError');
}
const fillDatabase = () => vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(refuse);

test('hundreds of played games are all kept, and only the last 20 that nobody moved in', async () => {
  await storage.saveGame('finished', game({ winner: '0' }));
  await storage.saveGame('opened', game({ moves: 0, review: true }));
  for (let id = 0; id < 300; id++) await storage.saveGame(`abandoned ${id}`, game());
  for (let id = 0; id < 25; id++) await storage.saveGame(`unplayed ${id}`, game({ moves: 0 }));
  const { id } = storage.saveNewGame(game({ moves: 0 }));
  expect(await storage.loadGame(id)).toEqual(game({ moves: 0 }));
  await expect.poll(listed).toHaveLength(322);

  await reload();
  expect(await storage.loadGame('finished')).toEqual(game({ winner: '0' }));
  expect((await listed()).map((each) => each.id)).toEqual(
    expect.arrayContaining([id, 'opened', 'unplayed 6']),
  );
});

describe('games that the release kept in localStorage', () => {
  const released = JSON.parse(readFileSync('test/release/fixtures/browser-storage.json', 'utf8'));
  const valueOf = (key) => JSON.parse(released[`tavolo:${key}`]).value;
  beforeEach(() => Object.entries(released).forEach(([key, text]) => entries.set(key, text)));

  async function expectAllWhole() {
    const dated = ({ id, savedAt, moves, over }) => ({ id, savedAt, moves, over });
    expect((await listed()).map(dated)).toEqual(valueOf('games').map(dated));
    for (const { id } of valueOf('games'))
      expect(await storage.loadGame(id)).toEqual(valueOf(`game:${id}`));
  }

  test('they move to the database whole, with their dates, and gain their results', async () => {
    await expectAllWhole();
    expect(gameKeys()).toEqual([]);
    await reload();
    await expectAllWhole();
    expect((await listed()).find(({ id }) => id === 'zqiqy4w6').winners).toEqual(['0']);
  });

  test('they stay where they are until the database takes them', async () => {
    const full = fillDatabase();
    await expectAllWhole();
    expect(Object.fromEntries(entries)).toEqual(released);
    expect(storage.unsavedGames.value).toEqual([]);
    full.mockRestore();
    await reload();
    await expectAllWhole();
    expect(gameKeys()).toEqual([]);
  });

  test('a copy that is left behind does not replace a game that was played on', async () => {
    const [{ id }] = valueOf('games');
    now = valueOf('games')[0].savedAt + 1;
    await storage.saveGame(id, game());
    for (const [key, text] of Object.entries(released)) entries.set(key, text);
    await reload();
    expect(await storage.loadGame(id)).toEqual(game());
  });

  test('one that stood in for a full database replaces the database’s earlier state', async () => {
    await storage.saveGame('a', game());
    const index = [{ ...(await listed()).find(({ id }) => id === 'a'), savedAt: now++ }];
    entries.set('tavolo:games', JSON.stringify({ version: 1, value: index }));
    entries.set('tavolo:game:a', JSON.stringify({ version: 1, value: game({ moves: 3 }) }));
    await reload();
    expect([await storage.loadGame('a'), gameKeys()]).toEqual([game({ moves: 3 }), []]);
  });

  test('a damaged one is moved as it is, and costs none of the others', async () => {
    const [{ id }] = valueOf('games');
    entries.set(`tavolo:game:${id}`, JSON.stringify({ version: 1, value: { record: 7 } }));
    expect(await listed()).toHaveLength(valueOf('games').length);
    expect(await storage.loadGame(id)).toEqual({ record: 7 });
  });
});

describe('when storage fails', () => {
  test('the game is marked unsaved, and is saved once another has made room', async () => {
    await storage.saveGame('a', game());
    await storage.saveGame('b', game());
    const full = fillDatabase();
    await storage.saveGame('a', game({ moves: 3 }));
    expect(storage.unsavedGames.value).toEqual(['a']);
    expect(await storage.loadGame('a')).toEqual(game({ moves: 3 }));
    expect(await listed()).toMatchObject([{ id: 'a', moves: 3 }, { id: 'b' }]);
    full.mockRestore();
    await storage.deleteGame('b');
    expect(storage.unsavedGames.value).toEqual([]);
    await reload();
    expect(await storage.loadGame('a')).toEqual(game({ moves: 3 }));
  });

  test('a connection that the browser has closed is opened again', async () => {
    await storage.saveGame('a', game());
    vi.spyOn(IDBDatabase.prototype, 'transaction').mockImplementationOnce(refuse);
    await storage.saveGame('a', game({ moves: 3 }));
    expect([gameKeys(), await storage.loadGame('a')]).toEqual([[], game({ moves: 3 })]);
  });

  test('with a database that does not open, a game can be played, and the list says so', async () => {
    vi.spyOn(indexedDB, 'open').mockImplementation(refuse);
    await storage.saveGame('a', game());
    expect(await storage.loadGame('a')).toEqual(game());
    expect(await storage.savedGames()).toMatchObject({ games: [{ id: 'a' }], incomplete: true });
    await expect(storage.loadGame('b')).rejects.toThrow('Full');
  });
});

test('the ladder counts a ranked and unaided game once, also after it is deleted', async () => {
  const { ladderRecords, leaveOffLadder } = await import('../../client/storage/ladder');
  await storage.saveGame('won', game({ ranked: true }));
  await storage.updateGame('won', game({ ranked: true, winner: '0' }));
  await storage.saveGame('lost', game({ ranked: true, winner: '0', players: [{ bot: 1.25 }, {}] }));
  await storage.saveGame('from a position', game({ winner: '0' }));
  await storage.saveGame('given up at once', game({ ranked: true, winner: '1', moves: 0 }));
  await storage.saveGame('two people', game({ ranked: true, winner: '0', players: [{}, {}] }));
  await storage.saveGame('aided', game({ ranked: true }));
  leaveOffLadder('aided');
  await storage.updateGame('aided', game({ ranked: true, winner: '0' }));
  await storage.deleteGame('won');
  expect(await storage.loadGame('won')).toBeUndefined();
  expect([...ladderRecords('ringo')]).toEqual([[1.25, { won: 1, lost: 1, drawn: 0 }]]);
});

describe.each([
  ['in the database', () => {}],
  ['while the database is full', fillDatabase],
])('a change from a tab that has missed the news, %s', (_, prepare) => {
  beforeEach(async () => {
    await storage.saveGame('a', game({ ranked: true }));
    prepare();
  });

  test('leaves a finished game and its count on the ladder as they were', async () => {
    const { ladderRecords } = await import('../../client/storage/ladder');
    const lost = game({ ranked: true, winner: '1' });
    expect(await storage.updateGame('a', lost)).toBe(true);
    expect(await storage.updateGame('a', game({ moves: 1 }))).toBe(false);
    expect(await storage.updateGame('a', game({ ranked: true, winner: '0' }))).toBe(false);
    expect(await storage.loadGame('a')).toEqual(lost);
    expect(ladderRecords('ringo').get(1.25)).toEqual({ won: 0, lost: 1, drawn: 0 });
  });

  test('does not bring back a deleted game', async () => {
    expect(await storage.updateGame('a', game({ moves: 3 }))).toBe(true);
    await storage.deleteGame('a');
    expect(await storage.updateGame('a', game({ moves: 4 }))).toBe(false);
    expect([await listed(), await storage.loadGame('a')]).toEqual([[], undefined]);
  });
});

test('a game that names only its loser is listed as lost by that seat’s partner too', async () => {
  const players = [{}, {}, {}, {}];
  const endedBy = (gameover) => ({
    record: { game: 'teams', players, steps: [{ ctx: { gameover } }] },
  });
  const table = {
    sides: () => [
      ['0', '2'],
      ['1', '3'],
    ],
  };
  await storage.saveGame('a', endedBy(undefined));
  await storage.updateGame('a', endedBy({ loser: '0' }), { table });
  expect((await storage.savedGames()).games).toMatchObject([{ winners: ['1', '3'] }]);
});
