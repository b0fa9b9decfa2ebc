import { INVALID_MOVE } from 'boardgame.io/core';
import { secretOf } from './secrets';
import { bySeat, move, type TestGame } from './test-game';

interface Auction {
  bids: Record<string, { amount: number; password: string }>;
  lots: Record<string, number>;
  knocks: number;
  round: number;
}

/** Sealed bids made all at once: phases, stages, `ignoreStaleStateID`, `redact` as a function. */
export const auction: TestGame<Auction> = {
  game: {
    name: 'auction',
    minPlayers: 2,
    maxPlayers: 6,
    setup: ({ ctx }) => ({ bids: {}, lots: bySeat(ctx, () => 0), knocks: 0, round: 0 }),
    playerView: ({ G, playerID }) => ({
      ...G,
      bids: Object.fromEntries(Object.entries(G.bids).filter(([seat]) => seat === playerID)),
    }),
    phases: {
      bidding: {
        start: true,
        next: 'selling',
        endIf: ({ G, ctx }) => Object.keys(G.bids).length === ctx.numPlayers,
        turn: {
          activePlayers: { all: 'sealed' },
          stages: {
            sealed: {
              moves: {
                knock: { noLimit: true, move: ({ G }) => ({ ...G, knocks: G.knocks + 1 }) },
                bid: {
                  ignoreStaleStateID: true,
                  redact: ({ ctx }) => ctx.phase === 'bidding',
                  move({ G, playerID, events }, amount: number, password: string) {
                    if (amount < 0) return INVALID_MOVE;
                    G.bids[playerID] = { amount, password };
                    events.endStage();
                  },
                },
              },
            },
          },
        },
      },
      selling: {
        next: 'bidding',
        moves: {
          sell: {
            client: false,
            move({ G, events }) {
              const [[buyer]] = Object.entries(G.bids).sort(([, a], [, b]) => b.amount - a.amount);
              G.lots[buyer]++;
              G.bids = {};
              G.round++;
              events.endPhase();
            },
          },
        },
      },
    },
    endIf: ({ G }) => (G.round === 3 ? { lots: G.lots } : undefined),
  },

  candidates({ playerID, pick }) {
    const bid = move('bid', pick([-1, 1, 2, 3, 5, 8]), secretOf(playerID, 'password'));
    const knock = move('knock');
    return [bid, { ...bid, stale: true }, knock, { ...knock, stale: true }, move('sell')];
  },
};
