import type { State } from 'boardgame.io';
import { Carrom, Ringo } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createHost } from '../../../worker/host';
import { Auction, CLUMSY, Sketch, Tally } from './games';

const move = (type: string, ...args: unknown[]) => ({
  action: { type: 'MAKE_MOVE', payload: { type, args } },
});

const testBots: Record<string, (state: State, level: number) => ReturnType<typeof move>> = {
  tally: (_, level) => move('add', level === CLUMSY ? 0 : level),
  // It bids all that it was shown.
  auction: (state) => move('bid', JSON.stringify(state)),
};

export const host = createHost({
  games: [Ringo, Carrom, Tally, Sketch, Auction],
  bots: {
    create: (name, options) =>
      name in testBots
        ? { play: async (state) => testBots[name](state, options.level) }
        : createBot(name, options),
    levels: { ...SERVER_LEVELS, tally: [1, 2, CLUMSY], auction: [1] },
  },
  limits: { botPauseMs: 0 },
  origins: ['https://friend.example', /\.trusted\.example$/],
});
