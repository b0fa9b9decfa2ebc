// Games for three and more that say nothing in `table`: with knock-outs, reactions and secrets.

import { ActivePlayers, INVALID_MOVE } from 'boardgame.io/core';

/**
 * On their turn a seat scores, folds out of the game, or calls a vote of all. The others may heckle
 * meanwhile. `G.waiting` and `G.folded` say whom it waits for and who is out, for tests to compare.
 */
export const Melee = {
  name: 'melee',
  events: { endTurn: true, setActivePlayers: true },
  setup: () => ({ waiting: [], folded: [], votes: {}, heckles: [] }),
  turn: {
    activePlayers: { currentPlayer: 'act', others: 'react' },
    onBegin: ({ G, ctx }) => ({ ...G, waiting: [ctx.currentPlayer], votes: {} }),
    stages: {
      act: {
        moves: {
          score: ({ events }) => events.endTurn(),
          fold({ G, events, playerID }) {
            G.folded.push(playerID);
            events.pass({ remove: true });
          },
          poll({ G, ctx, events }) {
            G.waiting = ctx.playOrder;
            events.setActivePlayers({ all: 'vote', minMoves: 1, maxMoves: 1 });
          },
          handTo: ({ events }, next) => events.endTurn({ next }),
        },
      },
      react: { moves: { heckle: ({ G, playerID }) => void G.heckles.push(playerID) } },
      vote: {
        moves: {
          vote({ G, events, playerID }) {
            G.waiting = G.waiting.filter((seat) => seat !== playerID);
            if (G.waiting.length === 0) events.endTurn();
          },
        },
      },
    },
  },
  endIf: ({ ctx }) => ctx.playOrder.length === 1 && { winner: ctx.playOrder[0] },
};

const BOT_MOVES = { act: 'score', react: 'heckle', vote: 'vote' };

/** The same, with bots, which heckle whenever they are let. */
export const BotMelee = {
  ...Melee,
  name: 'bot-melee',
  playerView: ({ G }) => G,
  ai: { enumerate: (_, ctx, seat) => [{ move: BOT_MOVES[ctx.activePlayers[seat]] }] },
};

/** The same, where a seat may react only with a token, and has none. */
export const QuietMelee = {
  ...Melee,
  name: 'quiet-melee',
  ai: { enumerate: (_, ctx, seat) => (seat === ctx.currentPlayer ? [{ move: 'score' }] : []) },
};

/** Seats take turns of several moves, and everybody may chat at any time. */
export const Chatty = {
  name: 'chatty',
  turn: { activePlayers: ActivePlayers.ALL },
  table: { plainEvents: ['endTurn'] },
  setup: () => ({ pokes: 0 }),
  moves: {
    think() {},
    sit: ({ G, playerID }) => ({ ...G, [playerID]: 'seated' }),
    chat() {},
    poke({ G }) {
      G.pokes++;
    },
    done: ({ events }) => events.endTurn(),
  },
};

/** Knocks seats out in `G` alone, and says so. */
export const Lives = {
  name: 'lives',
  setup: () => ({ dead: [] }),
  turn: { maxMoves: 1 },
  moves: { shoot: ({ G }, seat) => void G.dead.push(seat) },
  table: { eliminated: ({ G }) => G.dead },
};

/** Everybody takes from one row at once, by position. */
export const Market = {
  name: 'market',
  events: { endTurn: true },
  setup: () => ({ row: ['fig', 'plum', 'pear', 'lime'], taken: {}, notes: [] }),
  turn: { activePlayers: { all: 'shop' } },
  moves: {
    take: {
      client: false,
      move({ G, playerID }, index) {
        if (!G.row[index]) return INVALID_MOVE;
        G.taken[playerID] = [...(G.taken[playerID] ?? []), ...G.row.splice(index, 1)];
      },
    },
    note: { client: false, move: ({ G }, text) => void G.notes.push(text) },
  },
};

/** Finds the marks of `Marked` in a text. One that begins with `never` is for nobody. */
export const marksIn = (text: string): string[] => text.match(/(card|note|never)~\w+~/g) ?? [];

function hidden(G, playerID) {
  const own = (bySeat) =>
    bySeat.map((cards, seat) => (`${seat}` === playerID ? cards : cards.length));
  return { hands: own(G.hands), down: own(G.down), shown: G.shown };
}

const discard = ({ G, playerID }, card, note) => {
  if (!G.hands[playerID].includes(card)) return INVALID_MOVE;
  G.hands[playerID] = G.hands[playerID].filter((other) => other !== card);
  G.down[playerID].push(card, note);
};

/** A card game in which every secret is marked, and no move but `show` says anything of `redact`. */
export const Marked = {
  name: 'marked',
  events: { endTurn: true, endStage: true },
  table: { takebacks: true },
  setup({ ctx, random }) {
    const mark = (kind) => `${kind}~${random.Number().toString(36).slice(2)}~`;
    const deal = (count) =>
      ctx.playOrder.map(() => Array.from({ length: count }, () => mark('card')));
    return { hands: deal(3), piles: deal(20), down: deal(0), shown: [], joker: mark('never') };
  },
  playerView: ({ G, playerID }) => hidden(G, playerID),
  phases: {
    // boardgame.io logs the value that ends a phase.
    opening: { start: true, endIf: ({ G }) => G.down.flat().length > 2 && { because: G.joker } },
  },
  turn: { stages: { pay: { moves: { pay: { client: false, move: discard } } } } },
  moves: {
    discard: { client: false, move: discard },
    draw: {
      client: false,
      move: ({ G, playerID }) => void G.hands[playerID].push(...G.piles[playerID].splice(0, 1)),
    },
    tax: ({ events }) => events.setActivePlayers({ others: 'pay', maxMoves: 1 }),
    show: { redact: false, client: false, move: ({ G }, card) => void G.shown.push(card) },
    crash: {
      client: false,
      move({ G }) {
        throw new Error(G.joker);
      },
    },
    spoil: { client: false, move: ({ G }) => void (G.piles[0] = { [G.joker]: NaN }) },
  },
  ai: {
    enumerate(G, ctx, seat) {
      const move = ctx.activePlayers ? 'pay' : 'discard';
      const cards = G.hands[seat].map((card) => ({ move, args: [card, ''] }));
      return [...cards, { event: ctx.activePlayers ? 'endStage' : 'endTurn' }];
    },
  },
};

/** Its hands come from `setupData`, so a new deal gives the same ones. */
export const Scripted = {
  name: 'scripted',
  setup: (_, roles) => ({ roles }),
  playerView: ({ G, playerID }) => ({ role: G.roles[playerID] ?? null }),
  moves: { wait() {} },
};

const vote =
  (choice) =>
  ({ G, playerID }) => {
    G.votes[playerID] = choice;
    G.ready[playerID] = true;
  };

/** Everybody votes in secret, by one of two moves, and then the ayes are counted. */
export const Ballot = {
  name: 'ballot',
  setup: ({ ctx }) => ({ votes: {}, ready: ctx.playOrder.map(() => false) }),
  turn: { activePlayers: ActivePlayers.ALL_ONCE },
  moves: {
    aye: { client: false, move: vote(true) },
    nay: { client: false, move: vote(false) },
    wave: { redact: false, noLimit: true, move() {} },
  },
  playerView: ({ G: { votes, ready } }) => ({
    ready,
    ayes: ready.every(Boolean) ? Object.values(votes).filter(Boolean).length : null,
  }),
};

export const PARTY_GAMES = [
  Ballot,
  Melee,
  BotMelee,
  QuietMelee,
  Chatty,
  Lives,
  Market,
  Marked,
  Scripted,
];
