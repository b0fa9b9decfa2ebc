/** Ringo as a boardgame.io game: a thin layer over the pure functions of `match.ts`. */

import type { MoveFn } from 'boardgame.io';
import { INVALID_MOVE } from 'boardgame.io/core';
import { NO_PLAYER_EVENTS } from '../events';
import { unwrap } from '../parse';
import { asResult, PLAIN_STATE, plainStateOf, requireContext } from '../plain-state';
import type { TableGame } from '../traits';
import {
  findMove,
  legJustEnded,
  movesOf,
  outcomeOf,
  play,
  seatToMove,
  startMatch,
  type RingoState,
} from './match';
import { parseSetup, type RingoSetup } from './setup';

/** How long boards show the end of the first leg before they set up the second. */
const LEG_CHANGE_MS = 2500;

// An online client runs a move at once, but waits for the server to update `ctx`. So only the
// move changes `G`, `G` itself says whose turn it is, and turns and phases are derived from it.
const move: MoveFn<RingoState> = (context, from: unknown, to: unknown) => {
  const G = plainStateOf(context);
  const { playerID } = context;
  const found = findMove(G, from, to);
  const outOfTurn = Boolean(playerID) && playerID !== seatToMove(G);
  return 'code' in found || outOfTurn ? INVALID_MOVE : asResult(play(G, found));
};

const turnOf = ({ G }: { G: RingoState }): number => Number(seatToMove(G));

export const Ringo: TableGame<RingoState, RingoSetup> = {
  name: 'ringo',
  minPlayers: 2,
  maxPlayers: 2,

  validateSetupData(setupData, numPlayers) {
    if (numPlayers !== 2) return `Ringo is for 2 players, not ${numPlayers}`;
    const parsed = parseSetup(setupData);
    return 'error' in parsed ? parsed.error.message : undefined;
  },

  setup(context, setupData) {
    requireContext(context);
    return startMatch(unwrap(parseSetup(setupData)));
  },

  plugins: [PLAIN_STATE],
  moves: { move },
  turn: { maxMoves: 1, order: { first: turnOf, next: turnOf } },
  phases: {
    firstLeg: { start: true, endIf: ({ G }) => G.leg === 2, next: 'secondLeg' },
    secondLeg: {},
  },
  endIf: ({ G }) => outcomeOf(G),

  disableUndo: true,
  events: NO_PLAYER_EVENTS,

  ai: { enumerate: (G) => movesOf(G).map(({ from, to }) => ({ move: 'move', args: [from, to] })) },

  table: {
    takebacks: true,
    tournamentSetup: { legs: 2 },
    playoutMs: (G) => (legJustEnded(G) ? LEG_CHANGE_MS : 0),
    checkMove({ G }, { args: [from, to] }) {
      const found = findMove(G, from, to);
      return 'code' in found ? found : undefined;
    },
    usedArgs: ({ args }) => args.slice(0, 2),
  },
};
