import { beforeEach, describe, expect, test, vi } from 'vitest';
import { findCard } from '../../client/games';
import { defaultPreferences, loadPreferences } from '../../client/storage/preferences';
import { loadGame, savedGames, saveGame } from '../../client/storage/saved-games';
import { savedSeats, saveSeat } from '../../client/storage/seats';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
  removeItem: (key) => stored.delete(key),
});
beforeEach(() => stored.clear());

const put = (key, value) => stored.set(`tavolo:${key}`, JSON.stringify({ version: 1, value }));

function save(id: string, { moves = 1, over = false, padding = 0, scratch = false } = {}) {
  const ctx = { gameover: over ? { draw: true } : undefined };
  const steps = [
    { G: 'x'.repeat(padding), ctx },
    ...Array.from({ length: moves }, () => ({ G: 0, ctx, move: {} })),
  ];
  saveGame(id, { record: { game: 'ringo', players: [{}, {}], steps }, scratch });
}

test('room is made from games never begun, then finished ones, never for size from one in play', () => {
  save('in play', { padding: 1_500_000 });
  save('finished', { over: true, padding: 500_000 });
  for (let game = 0; game < 30; game++) save(`unbegun ${game}`, { moves: 0 });
  expect(savedGames()).toHaveLength(20);
  expect(loadGame('finished')).toBeDefined();

  save('large', { padding: 1_500_000 });
  expect(savedGames().map(({ id }) => id)).toEqual(['large', 'in play']);
  expect(loadGame('finished')).toBeUndefined();
});

test('the debug panel’s games push out only each other', () => {
  for (let game = 0; game < 20; game++) save(`played ${game}`);
  const played = savedGames();
  for (let game = 0; game < 30; game++) save(`reset ${game}`, { scratch: true });
  expect(savedGames().slice(10)).toEqual(played);
  expect([loadGame('reset 19'), loadGame('reset 20')?.scratch]).toEqual([undefined, true]);
});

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
    expect([savedSeats(), savedGames(), loadGame('a')]).toEqual([[], [], undefined]);
    expect(loadPreferences(carrom)).toEqual(defaultPreferences(carrom));

    vi.resetModules();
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
      level: 4,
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
      level: 2,
      clock: undefined,
    });
  });
});
