// Carrom as a boardgame.io game. The rules are in the modules beside this one.

import type { MoveFn } from 'boardgame.io';
import { INVALID_MOVE } from 'boardgame.io/core';
import { NO_PLAYER_EVENTS } from '../events';
import { unwrap } from '../parse';
import { asResult, PLAIN_STATE, plainStateOf, requireContext } from '../plain-state';
import type { TableGame } from '../traits';
import { seatsInPlay, seatToMove } from './board';
import { checkMove, usedArgs } from './checks';
import { sensibleMoves } from './enumerate';
import { leave, place, strike } from './play';
import { outcomeOf, rulebookOf } from './rulebook';
import { type CarromSetup, parseSetup, rematchSetup, startMatch } from './setup';
import type { CarromState } from './state';

/** The pause after the pieces stop, to see what dropped or came back, or that the board is over. */
const PAUSE_MS = { plain: 300, returns: 700, racked: 1500 };

/**
 * A boardgame.io move that plays only if it is legal. An online client updates `G` at once, but
 * `ctx` waits for the server, so the turn and the phase are derived from `G` and checked against
 * it.
 */
function checkedMove<Argument>(
  name: string,
  play: (G: CarromState, argument: Argument) => CarromState,
): MoveFn<CarromState> {
  return (context, argument: Argument) => {
    const G = plainStateOf(context);
    const outOfTurn = Number(context.ctx.currentPlayer) !== seatToMove(G);
    if (outOfTurn || checkMove(G, { name, args: [argument] })) return INVALID_MOVE;
    return asResult(play(G, argument));
  };
}

/** A seat gives up. It needs no turn of its own, since the table makes it for one that resigns. */
const leaveMove: MoveFn<CarromState> = (context) => {
  const G = plainStateOf(context);
  const seat = Number(context.playerID);
  const mayLeave = seatsInPlay(G).includes(seat) && !checkMove(G, { name: 'leave', args: [] });
  return mayLeave ? asResult(leave(G, seat)) : INVALID_MOVE;
};

function playoutMs({ last }: CarromState): number {
  if (!last) return 0;
  if (last.move !== 'strike') return last.racked ? PAUSE_MS.racked : 0;
  const { queen, returns } = last.verdict;
  const anyReturns = queen === 'returns' || returns.white + returns.black > 0;
  return last.ms + PAUSE_MS[last.racked ? 'racked' : anyReturns ? 'returns' : 'plain'];
}

export const Carrom: TableGame<CarromState, CarromSetup> = {
  name: 'carrom',
  minPlayers: 2,
  maxPlayers: 4,

  validateSetupData(setupData, numPlayers) {
    const setup = parseSetup(setupData, numPlayers);
    return 'error' in setup ? setup.error.message : undefined;
  },

  setup(context, setupData) {
    requireContext(context);
    const { numPlayers } = context.ctx;
    return startMatch(unwrap(parseSetup(setupData, numPlayers)), numPlayers);
  },

  plugins: [PLAIN_STATE],
  phases: {
    striking: {
      start: true,
      moves: { strike: checkedMove('strike', strike), leave: leaveMove },
      endIf: ({ G }) => G.placings.length > 0,
      next: 'placing',
    },
    placing: {
      moves: { place: checkedMove('place', place) },
      endIf: ({ G }) => G.placings.length === 0,
      next: 'striking',
    },
  },
  turn: {
    order: { first: ({ G }) => seatToMove(G), next: ({ G }) => seatToMove(G) },
    endIf: ({ G, ctx }) => Number(ctx.currentPlayer) !== seatToMove(G),
  },
  endIf: ({ G }) => outcomeOf(G),

  disableUndo: true,
  events: NO_PLAYER_EVENTS,

  ai: { enumerate: (G) => sensibleMoves(G).map(({ name, args }) => ({ move: name, args })) },

  table: {
    sides: (numPlayers, G) => rulebookOf(G ?? {}).sides(numPlayers),
    eliminated: ({ G }) => G.out ?? [],
    leaveMove: 'leave',
    takebacks: false,
    playoutMs,
    windUpMs: 1100,
    standing: (G) => ({ ...rulebookOf(G).standing(G) }),
    scores: (G) => rulebookOf(G).scores(G),
    checkMove: ({ G }, move) => checkMove(G, move),
    usedArgs,
    rematchSetup,
  },
};
