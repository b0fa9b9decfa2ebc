// Finds what is wrong with a state that a game has made, before it is stored.

import type { State } from 'boardgame.io';
import { seatsToMove } from '../../../../games/traits';
import { describeBadMover, describeNonJson } from '../../../../protocol/state-faults';
import type { HostedGame } from '../../hosted-game';
import { logOnce } from '../../log';

/**
 * Why `state` cannot be stored, if it cannot. `clean` is a state that has been. A permissive host goes
 * on with what JSON keeps, as the stock server does with a database, and only logs the place.
 */
export function findStateFault(
  game: HostedGame,
  matchID: string,
  move: string,
  state: State,
  clean?: State,
): string | undefined {
  const nonJson = describeNonJson(state, clean);
  if (nonJson && !game.permissive) return nonJson;
  if (nonJson) logOnce('not-json', matchID, nonJson, { move, path: nonJson.split(' is ')[0] });
  // The stock server plays on with any current player, as long as the active ones are seats.
  return describeBadMover(state, game.permissive ? seatsToMove(state.ctx) : undefined);
}

/**
 * Outside production builds boardgame.io itself throws at a move that leaves a class in `G`, without
 * saying where. This finds the place, by having `play` make the move again and looking on.
 */
export function findNonJsonLeftBy({ rules }: HostedGame, play: () => void): string | undefined {
  const { flow } = rules;
  const { getMove } = flow;
  let fault: string | undefined;
  flow.getMove = (...which) => {
    const found = getMove(...which)!;
    const move = typeof found === 'function' ? found : found.move;
    return (context, ...args) => {
      const result = move(context, ...args);
      // Before 0.50, a move's first argument is `G` itself.
      fault = describeNonJson({ G: result ?? ('ctx' in context ? context.G : context) });
      return result;
    };
  };
  try {
    play();
  } catch {
    // It throws as it did the first time.
  } finally {
    flow.getMove = getMove;
  }
  return fault;
}
