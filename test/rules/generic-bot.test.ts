import { Client } from 'boardgame.io/client';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createGenericBot, genericLevels } from '../../games/generic-bot';
import { Auction, Nim } from '../host/support/games';

// boardgame.io reports each move that the search tries and the game refuses.
beforeEach(() => void vi.spyOn(console, 'error').mockReturnValue());
afterEach(() => vi.restoreAllMocks());

function stateWith(stones: number) {
  return Client({ game: { ...Nim, setup: () => ({ stones }) }, debug: false }).getState()!;
}

async function takes(level: number, stones: number) {
  const plays = Array.from({ length: 12 }, (_, seed) =>
    createGenericBot(Nim, { level, seed }).play(stateWith(stones), '0'),
  );
  return new Set((await Promise.all(plays)).map(({ action }) => action.payload.args[0]));
}

test('level 1 plays any move that the game takes, and none that it only lists', async () => {
  expect(await takes(1, 7)).toEqual(new Set([1, 2, 3]));
  expect(await takes(1, 1)).toEqual(new Set([1]));
});

test('level 3 finds the one move that wins, and lists no refused move to do so', async () => {
  expect(await takes(3, 3)).toEqual(new Set([3]));
  expect(await takes(3, 6)).toEqual(new Set([2]));
  expect(await takes(3, 7)).toEqual(new Set([3]));
});

test('between the whole levels, a higher one finds the winning move more often', async () => {
  const wins = async (level: number) => {
    const plays = Array.from({ length: 60 }, (_, seed) =>
      createGenericBot(Nim, { level, seed }).play(stateWith(3), '0'),
    );
    return (await Promise.all(plays)).filter(({ action }) => action.payload.args[0] === 3).length;
  };
  const [low, middle, high] = [await wins(1), await wins(1.5), await wins(2)];
  expect(middle).toBeGreaterThan(low);
  expect(middle).toBeLessThan(high);
});

test('a level above the highest plays as the highest, and one above 5 is refused', async () => {
  expect(genericLevels(Nim)).toEqual([1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3]);
  expect(await takes(4.5, 3)).toEqual(new Set([3]));
  expect(() => createGenericBot(Nim, { level: 6 })).toThrow('from 1 to 5, not 6');
});

test('a game with secrets has only level 1, and one that lists no moves has none', () => {
  expect(genericLevels({ ...Auction, ai: Nim.ai })).toEqual([1]);
  expect(() => createGenericBot(Auction, { level: 1 })).toThrow('auction has no ai.enumerate');
});

test.for([(seat) => ({ winner: Number(seat) }), (seat) => ({ winners: [seat] }), (seat) => seat])(
  'the search knows a win that is written as %s',
  async (gameover) => {
    const game = {
      ...Nim,
      endIf: ({ G, ctx }) => (G.stones === 0 ? gameover(ctx.currentPlayer) : undefined),
    };
    for (let seed = 0; seed < 5; seed++) {
      const { action } = await createGenericBot(game, { level: 3, seed }).play(stateWith(6), '0');
      expect(action.payload.args).toEqual([2]);
    }
  },
);
