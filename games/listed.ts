// The moves and events that `ai.enumerate` lists and that bots choose.

import type { Move } from './traits';

/** The three shapes that boardgame.io takes. */
export type Listed =
  | { move: string; args?: unknown }
  | { event: string; args?: unknown }
  | { type: string; payload: { type: string; args?: unknown } };

export interface ListedPlay extends Move {
  type: 'move' | 'event';
}

/** As in boardgame.io, `args` that are no array are one argument. */
export function readListed(item: Listed): ListedPlay {
  const { args: given = [] } = 'payload' in item ? item.payload : item;
  const args = Array.isArray(given) ? given : [given];
  if ('move' in item) return { type: 'move', name: item.move, args };
  if ('event' in item) return { type: 'event', name: item.event, args };
  return { type: item.type === 'GAME_EVENT' ? 'event' : 'move', name: item.payload.type, args };
}
