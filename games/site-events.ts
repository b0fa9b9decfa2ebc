// Which of boardgame.io's events players may send on a site that `tavolo build` wrote.

import type { Game } from 'boardgame.io';

/** The events that only let a match go on. */
export const PASSING_EVENTS = ['endTurn', 'pass', 'endStage', 'endPhase'] as const;

/** With any of the others, a player could choose the winner or who may move. */
export const EVENT_NAMES = [
  ...PASSING_EVENTS,
  'setPhase',
  'setStage',
  'setActivePlayers',
  'endGame',
] as const;

/** The passing events that a game does not rule on. A site allows them, as boardgame.io's server does. */
export function defaultEvents({ events = {} }: Pick<Game, 'events'>): string[] {
  return PASSING_EVENTS.filter((name) => events[name] === undefined);
}

export function siteEvents(game: Pick<Game, 'events'>): string[] {
  const setToTrue = EVENT_NAMES.filter((name) => game.events?.[name]);
  return [...defaultEvents(game), ...setToTrue];
}

/** For the author, of an event that is not among `siteEvents`. */
export function describeClosedEvent(name: string): string {
  return `a built site refuses ${name} unless the game has events: { ${name}: true }`;
}
