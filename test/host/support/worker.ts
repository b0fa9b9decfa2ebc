import type { State } from 'boardgame.io';
import { Carrom, Ringo } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createHost } from '../../../worker/host';
import { createSite } from '../../../worker/site';
import { Auction, Sketch, Tally } from './games';

const move = (type: string, ...args: unknown[]) => ({
  action: { type: 'MAKE_MOVE', payload: { type, args } },
});

/** The level that moves illegally, as long as the total is under 100. */
const CLUMSY = 9;

const testBots: Record<string, (state: State, level: number) => ReturnType<typeof move>> = {
  tally: ({ G }, level) => move('add', level === CLUMSY && G.total < 100 ? 0 : level),
  // It bids all that it was shown.
  auction: (state) => move('bid', JSON.stringify(state)),
};

const host = createHost({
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

export const { Match, Directory } = host;
export default createSite(host);
