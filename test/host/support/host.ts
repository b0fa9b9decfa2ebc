import type { State } from 'boardgame.io';
import { Carrom, Ringo } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createSite } from '../../../worker/site';
import { Auction, BROKEN_BOT_LEVEL, Sketch, Tally } from './games';
import { TABLE_BOT_LEVELS, TABLE_BOT_MOVES, TABLE_GAMES } from './table-games';

const move = (type: string, ...args: unknown[]) => ({
  action: { type: 'MAKE_MOVE', payload: { type, args } },
});

const testBots: Record<string, (state: State, level: number) => ReturnType<typeof move>> = {
  tally: (_, level) => move('add', level === BROKEN_BOT_LEVEL ? 0 : level),
  ...TABLE_BOT_MOVES,
  // It bids the state that it was given, so that a test can read what it saw.
  auction: (state) => move('bid', JSON.stringify(state)),
};

export const host = createSite({
  name: 'Tavolo',
  games: [Ringo, Carrom, Tally, Sketch, Auction, ...TABLE_GAMES],
  bots: {
    create: (name, options) =>
      name in testBots
        ? { play: async (state) => testBots[name](state, options.level) }
        : createBot(name, options),
    levels: {
      ...SERVER_LEVELS,
      ...TABLE_BOT_LEVELS,
      tally: [1, 2, BROKEN_BOT_LEVEL],
      auction: [1],
    },
  },
  limits: { botPauseMs: 0 },
  origins: ['https://friend.example', /\.trusted\.example$/],
});
