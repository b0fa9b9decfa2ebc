// Games that say what happens to a seat which runs out of time, resigns or leaves.

import { ActivePlayers, INVALID_MOVE, PlayerView } from 'boardgame.io/core';
import type { Fallback, TableGame, TableTraits } from '../../../games/traits';
import { BROKEN_BOT_LEVEL, Tally } from './games';

const always = <G>(fallback: Fallback<G>) => ({
  onTimeout: fallback,
  onResign: fallback,
  onLeave: fallback,
});

function tally(name: string, table: TableTraits<never>) {
  return { ...Tally, name, table: { ...Tally.table, ...table } } as typeof Tally;
}

export const Passing = tally('passing', always({ move: 'pass' }));
export const Relieved = tally('relieved', { ...always('bot'), botLevel: 2 });
export const Strict = tally('strict', { ...always('end'), actions: ['claim'], takebacks: false });
/** Its players may not send the event themselves. */
export const Skipping = { ...tally('skipping', always({ event: 'endTurn' })), turn: {} };
/** Its fallback never ends the turn. */
export const Dawdling = { ...tally('dawdling', always({ move: 'pass' })), turn: {} };
export const Broken = tally('broken', {
  onTimeout: { move: 'add', args: [0] },
  onResign: { move: 'crash' },
  onLeave() {
    throw new Error('a bug in the fallback');
  },
});

interface BallotState {
  secret: string;
  players: Record<string, { card: string }>;
  votes: string[];
}

/** Everybody votes once a round, in any order. All the rounds are one turn. */
function ballot(name: string, table: TableTraits<BallotState>): TableGame<BallotState> {
  return {
    name,
    table,
    setup: ({ ctx }) => ({
      secret: 'the deck',
      players: Object.fromEntries(ctx.playOrder.map((seat) => [seat, { card: `card ${seat}` }])),
      votes: [],
    }),
    playerView: PlayerView.STRIP_SECRETS,
    turn: { activePlayers: ActivePlayers.ALL_ONCE },
    moves: {
      reopen: ({ events }) => events.setActivePlayers({ all: 'runoff' }),
      vote: {
        client: false,
        move({ G, ctx, events, playerID }, vote: string) {
          if (!vote) return INVALID_MOVE;
          G.votes.push(`${playerID}: ${vote}`);
          if (G.votes.length % ctx.numPlayers === 0)
            events.setActivePlayers(ActivePlayers.ALL_ONCE);
          return undefined;
        },
      },
    },
  };
}

export const Ballot = ballot('ballot', {});
/** A seat's fallback votes for all that it can see. Its vote after resigning is illegal. */
export const Delegated = ballot('delegated', {
  onTimeout: ({ G }) => ({ move: 'vote', args: [JSON.stringify([G.secret, G.players])] }),
  onResign: { move: 'vote', args: [''] },
  onLeave: 'bot',
});

export const TABLE_GAMES = [
  Passing,
  Relieved,
  Strict,
  Skipping,
  Dawdling,
  Broken,
  Ballot,
  Delegated,
];

/** At this level, Ballot's bot never answers. */
export const SILENT_BOT_LEVEL = 8;

export const TABLE_BOT_LEVELS = {
  relieved: [1, 2],
  ballot: [1, SILENT_BOT_LEVEL, BROKEN_BOT_LEVEL],
  delegated: [1],
};

const botMove = (type: string, ...args: unknown[]) => ({
  action: { type: 'MAKE_MOVE', payload: { type, args } },
});

export const TABLE_BOT_MOVES = {
  relieved: (_: unknown, level: number) => botMove('add', level),
  ballot: (_: unknown, level: number) =>
    level === SILENT_BOT_LEVEL
      ? new Promise<never>(() => {})
      : botMove('vote', level === BROKEN_BOT_LEVEL ? '' : 'yes'),
  delegated: () => botMove('vote', 'yes'),
};
