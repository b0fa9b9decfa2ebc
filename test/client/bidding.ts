import { INVALID_MOVE } from 'boardgame.io/core';

/**
 * A game with what Ringo and Carrom lack: dice, a secret for each seat, a `redact` move, a stage in
 * which everybody moves, events, undo and a plugin.
 */
export const Bidding = {
  name: 'bidding',
  setup: ({ ctx }) => ({ total: 0, rolls: [], bids: Array(ctx.numPlayers).fill(null) }),
  playerView: ({ G, playerID }) => ({
    ...G,
    bids: G.bids.map((bid, seat) => (bid === null || `${seat}` === playerID ? bid : 'hidden')),
  }),
  plugins: [
    {
      name: 'purse',
      setup: () => ({ coins: 0 }),
      api: ({ data }) => ({ ...data }),
      flush: ({ api }) => ({ coins: api.coins }),
    },
  ],
  moves: {
    add: {
      redact: false,
      move({ G }, amount) {
        if (!(amount > 0)) return INVALID_MOVE;
        G.total += amount;
      },
    },
    roll({ G, random, purse }) {
      G.rolls.push(random.Die(1_000_000));
      purse.coins++;
    },
    openBids({ events }) {
      events.setActivePlayers({ all: 'bidding', maxMoves: 1 });
    },
  },
  turn: {
    stages: {
      bidding: {
        moves: {
          bid: {
            redact: true,
            move({ G, playerID }, amount) {
              G.bids[playerID] = amount;
            },
          },
        },
      },
    },
  },
  events: { endTurn: true },
  table: { takebacks: true },
};

/** The same without secrets, so that its seats can change hands. */
export const OpenBidding = { ...Bidding, name: 'open-bidding', playerView: undefined, turn: {} };

/** For two to five, and with no view for spectators. */
export const PrivateBidding = {
  ...Bidding,
  name: 'private-bidding',
  minPlayers: 2,
  maxPlayers: 5,
  playerView(context) {
    if (context.playerID === null) throw new Error('Players only');
    return Bidding.playerView(context);
  },
};

export const move = (playerID, name, ...args) => ({ type: 'move', playerID, name, args });
export const endTurn = (playerID) => ({ type: 'event', playerID, name: 'endTurn', args: [] });
