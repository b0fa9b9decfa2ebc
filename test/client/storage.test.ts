import 'fake-indexeddb/auto';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { findCard } from '../../client/games';
import { defaultPreferences, loadPreferences } from '../../client/storage/preferences';
import { savedSeats, saveSeat } from '../../client/storage/seats';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
  removeItem: (key) => stored.delete(key),
});
beforeEach(() => stored.clear());

const put = (key, value) => stored.set(`tavolo:${key}`, JSON.stringify({ version: 1, value }));

describe('damaged entries', () => {
  const carrom = findCard('carrom');
  const KEYS = ['seats', 'games', 'game:a', 'preferences:carrom'];
  const SETTINGS = ['name', 'language', 'theme', 'muted'];

  test.each([
    '',
    'null',
    '{"version":1',
    '{"version":2,"value":[]}',
    '{"version":1,"value":null}',
    '{"version":1,"value":7}',
    '{"version":1,"value":{"length":1e9}}',
    '{"version":1,"value":[null,[],{},"x"]}',
  ])('%s reads as absent under every key', async (text) => {
    for (const key of [...KEYS, ...SETTINGS]) stored.set(`tavolo:${key}`, text);
    expect(savedSeats()).toEqual([]);
    expect(loadPreferences(carrom)).toEqual(defaultPreferences(carrom));

    vi.resetModules();
    const { loadGame, savedGames } = await import('../../client/storage/saved-games');
    expect([(await savedGames()).games, await loadGame('a')]).toEqual([[], undefined]);
    expect((await import('../../client/ui/language')).language.value).toBe('en');
    expect((await import('../../client/ui/theme')).theme.value).toBe('system');
    expect((await import('../../client/ui/sound')).muted.value).toBe(false);
    expect((await import('../../client/ui/player-name')).playerName()).toMatch(/^\w+ \w+$/);
  });

  test('one bad seat costs none of the others', () => {
    const [first, second] = ['a', 'b'].map((id) => ({
      matchID: id,
      playerID: '0',
      credentials: id,
    }));
    put('seats', [{ ...first, playerID: 0 }, first, { ...first, matchID: '../..' }]);
    saveSeat(second);
    expect(savedSeats()).toEqual([second, first]);
  });

  test('one bad preference costs none of the others', () => {
    const good = {
      setup: { rules: 'icf' },
      players: 4,
      seat: 3,
      company: [1],
      level: 4.25,
      clock: { kind: 'move', seconds: 15 },
      listed: true,
    };
    const load = (changes) => {
      put('preferences:carrom', { ...good, ...changes });
      return loadPreferences(carrom);
    };
    expect(load({})).toEqual(good);
    expect(load({ players: 1e9 })).toEqual({ ...good, players: 2, seat: 0 });
    expect(load({ company: [1, 1, 3, 9], setup: { rules: 'icf', x: 1 } })).toEqual(good);
    expect(load({ setup: { rules: 'none' }, level: 9, clock: { kind: 'bank' } })).toEqual({
      ...good,
      setup: {},
      level: 1,
      clock: undefined,
    });
  });
});
