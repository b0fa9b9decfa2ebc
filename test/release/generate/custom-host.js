// A host that uses the options of `createHost` and the table's traits.
import { createBot, SERVER_LEVELS } from 'tavolo/bots';
import { Carrom, Ringo } from 'tavolo/games';
import { createHost } from 'tavolo/host';
import { Cards } from './cards.js';

/** Has what Ringo and Carrom lack: a secret, an event that players may send, and undo. */
const Tally = {
  name: 'tally',
  setup: () => ({ total: 0, secrets: ['apple', 'pear', 'plum', 'fig'] }),
  playerView: ({ G, playerID }) => ({
    ...G,
    secrets: G.secrets.map((secret, seat) => (`${seat}` === playerID ? secret : null)),
  }),
  moves: {
    add: ({ G }, amount) => (amount > 0 ? { ...G, total: G.total + amount } : 'INVALID_MOVE'),
  },
  turn: { maxMoves: 2 },
  events: { endTurn: true },
  disableUndo: false,
  table: {
    sides: () => [
      ['0', '2'],
      ['1', '3'],
    ],
    takebacks: true,
    playoutMs: () => 0,
    windUpMs: 0,
    standing: ({ total }) => ({ total }),
    checkMove: (_position, { args }) =>
      args[0] > 0 ? undefined : { code: 'not-positive', message: 'Add 1 or more' },
  },
};

const addsOne = {
  play: async () => ({ action: { type: 'MAKE_MOVE', payload: { type: 'add', args: [1] } } }),
};

const host = createHost({
  games: [Ringo, Carrom, Tally, Cards],
  bots: {
    create: (game, options) => (game === 'tally' ? addsOne : createBot(game, options)),
    levels: { ...SERVER_LEVELS, tally: [1] },
  },
  limits: { nameLength: 10, chatLength: 20, botPauseMs: 0 },
  origins: ['https://one.example', /^https:\/\/two\./],
  hooks: {
    onJoin: ({ playerName }) => (playerName === 'Banned' ? { refuse: 'Not you' } : undefined),
    async onGameOver(event, { RESULTS_URL }) {
      if (!RESULTS_URL) return;
      const response = await fetch(RESULTS_URL, { method: 'POST', body: JSON.stringify(event) });
      if (!response.ok) throw new Error('The results are not taken');
    },
  },
});

export const { Match, Directory } = host;
export default { fetch: host.fetch };
