// States that no match may store, whatever the game's own code makes.

import type { State } from 'boardgame.io';
import { seatsOf, seatsToMove } from '../games/traits';
import { findNonJson } from './json-faults';

type Made = Pick<State, 'G' | 'ctx'>;

/** Why nobody could move in this state, if the turn has gone to somebody who is no seat. */
export function describeBadMover(
  { ctx }: Made,
  movers = [ctx.currentPlayer, ...seatsToMove(ctx)],
): string | undefined {
  if (ctx.gameover !== undefined) return undefined;
  const seats = seatsOf(ctx);
  const bad = movers.findIndex((mover) => !seats.includes(mover));
  if (bad < 0) return undefined;
  const mover = JSON.stringify(movers[bad])?.slice(0, 40);
  return `The turn would go to ${mover}, which is no seat. Seats are strings, such as "0"`;
}

/** The first place in `G` that storing it would change. `clean` is a state that has been stored. */
export function describeNonJson({ G }: Pick<Made, 'G'>, clean?: Made): string | undefined {
  const fault = findNonJson(G, clean?.G);
  return fault && `G${fault.path} is ${fault.found}, which JSON does not keep`;
}
