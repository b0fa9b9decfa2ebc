// Games for the tests of `tavolo check`, most of them with faults. In each, players add to a total.
import type { Game, Move } from 'boardgame.io';
import { INVALID_MOVE } from 'boardgame.io/core';

const add: Move = ({ G }, amount) => void (G.total += amount);
const amounts = [1, 2, 3].map((amount) => ({ move: 'add', args: [amount] }));

/** The first to reach 20 wins. Each of `moves` is always listed, without arguments. */
function race(changes: Game = {}, moves: Record<string, Move> = {}): Game {
  return {
    minPlayers: 2,
    maxPlayers: 2,
    setup: () => ({ total: 0 }),
    moves: { add, ...moves },
    turn: { maxMoves: 1 },
    endIf: ({ G, ctx }) => G.total >= 20 && { winner: ctx.currentPlayer },
    ai: { enumerate: () => [...amounts, ...Object.keys(moves).map((move) => ({ move }))] },
    ...changes,
  };
}

const listing = (enumerate): Game => race({ ai: { enumerate } });
const setupWith = (more: object) => () => ({ total: 0, ...more });

function fire({ G }) {
  if (G.isArmed) G.gun.shots++;
}

export const throws = race(
  { endIf: ({ ctx }) => ctx.turn > 60 },
  { arm: ({ G, random }) => void (G.isArmed = random.D6()), fire, volley: fire },
);

export const misuses = race(
  {},
  {
    returnsAndChanges: ({ G }) => G.total++,
    throwsText() {
      throw 'no';
    },
    overflows: function again() {
      return [again()];
    },
  },
);

export const deadEnd = listing((G) => (G.total === 7 ? [] : amounts));

export const refuses = race({
  moves: { add: (context, amount) => (amount === 3 ? INVALID_MOVE : add(context, amount)) },
  events: { endGame: false },
  phases: { later: { moves: { wait: () => {} } } },
  ai: { enumerate: () => [...amounts, { move: 'ad' }, { move: 'wait' }, { event: 'endGame' }] },
});

export const notJson = race(
  {},
  {
    remember: ({ G }) => void (G.seen = { cards: new Set() }),
    divide: ({ G }) => void (G.shares = [1, 1 / 0]),
    wait: (async () => {}) as never,
    finish: ({ events }) => events.endGame({ score: NaN }),
  },
);

export const unseeded = race(
  {},
  {
    roll: ({ G }) => void (G.die = Math.ceil(6 * Math.random())),
    stamp: ({ G }) => void (G.at = new Date().toISOString()),
    name: ({ G }) => void (G.id = crypto.randomUUID()),
  },
);

export const unseededSetup = race({ setup: () => ({ total: 0, began: Date.now() }) });

let count = 0;
export const counter = race({}, { tag: ({ G }) => void (G.id = count++) });

let bonus = 0;
export const keptBySetup = race(
  { setup: ({ random }) => ((bonus = random.D6()), { total: 0 }) },
  { claim: ({ G }) => void (G.total += bonus) },
);

export const drawnAtLoad = race({ setup: setupWith({ luck: Math.random() }) });

export const views = race({
  setup: setupWith({ hands: [[1], [2]], deck: [3] }),
  playerView({ G, playerID }) {
    if (playerID === '1' && G.total > 4) delete G.deck;
    return { total: G.total, size: G.hands[playerID!].length };
  },
});

export const badLists = listing((G) => {
  if (G.total === 4) return ['add'];
  return G.total === 5 ? G.missing.moves : amounts;
});

export const threeBreaks = race({
  maxPlayers: 3,
  setup: ({ ctx }, setupData) => ({ total: setupData?.total ?? [[0], [0]][ctx.numPlayers - 1][0] }),
});

export const loops = race(
  {},
  {
    spin({ G }) {
      while (G.total >= 0);
    },
  },
);

export const hoards = race({
  setup() {
    for (const hoard: number[][] = []; ;) hoard.push(Array(1e6).fill(0.5));
  },
});

export const endless = race({ endIf: undefined, moves: { add, resign: () => {} } });

export const grows = race({
  setup: setupWith({ notes: { history: [] } }),
  turn: { maxMoves: 1, onEnd: ({ G }) => void G.notes.history.push('x'.repeat(500)) },
  endIf: ({ ctx }) => ctx.turn > 40 && { draw: true },
});

export const needsSetup = race({ setup: (_context, setupData) => ({ total: setupData.from }) });

export const withFallback = { ...race(), table: { onTimeout: 'bot' } };

export const listsFromSecrets = race({
  setup: setupWith({ secret: { amounts } }),
  playerView: ({ G }) => ({ total: G.total }),
  ai: { enumerate: (G) => G.secret.amounts },
});

export const listsFromView = race({
  playerView: ({ G }) => ({ ...G, mine: { amounts } }),
  ai: { enumerate: (G) => G.mine.amounts },
});

/** Every turn ends with an event that is not listed. */
export const passes = race({
  turn: {},
  events: { endTurn: true },
  ai: { enumerate: (_G, ctx) => (ctx.numMoves ? [] : amounts) },
});

export const passesForEver = race({ ...deadEnd, events: { endTurn: true } });

const squares = new Map<number, number>();

/** Sound, though it does much that looks like a fault. */
export const untidy = race({
  seed: Date.now(),
  setup: setupWith({ nothing: undefined }),
  plugins: [{ name: 'tally', setup: () => ({ plays: 0 }), flush: ({ data }) => data }],
  events: { endTurn: true },
  moves: {
    add({ G, random }, amount) {
      console.log('adding at', Date.now(), Math.random());
      console.error('ERROR:', 'nothing is wrong');
      process.stdout.write('adding');
      if (!squares.has(amount)) squares.set(amount, amount ** 2);
      G.total += squares.get(amount)! + random.D4();
      G.epoch = new Date(0).getTime();
    },
  },
  ai: {
    enumerate: (_G, _ctx, playerID) => [
      { move: 'add', args: [Math.ceil(3 * Math.random())] },
      { event: 'endTurn' },
      { type: 'MAKE_MOVE', payload: { type: 'add', args: 2, playerID, credentials: undefined } },
    ],
  },
});
