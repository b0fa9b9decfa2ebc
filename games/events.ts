// boardgame.io's events, and which of them a player may send.

import type { Game } from 'boardgame.io';
import type { Move, TableGame, TableTraits } from './traits';

/** The events that only let a match go on, as long as they have no arguments. */
export const PASSING_EVENTS = ['endTurn', 'pass', 'endStage', 'endPhase'] as const;

/** With any of the others, a player could choose the winner or who may move. */
export const EVENT_NAMES = [
  ...PASSING_EVENTS,
  'setPhase',
  'setStage',
  'setActivePlayers',
  'endGame',
] as const;

/**
 * The `events` of a game whose turns and phases follow from its moves. By default boardgame.io lets
 * players send most events themselves.
 */
export const NO_PLAYER_EVENTS: Game['events'] = Object.fromEntries(
  EVENT_NAMES.map((name) => [name, false]),
);

type Rules = Pick<TableGame, 'events' | 'table'>;

/** Whether a player may send this event with these arguments. */
export function isOpenEvent({ events = {}, table }: Rules, { name, args }: Move): boolean {
  const event = EVENT_NAMES.find((known) => known === name);
  const isPlain = args.length === 0 && table?.plainEvents?.some((plain) => plain === name);
  return event !== undefined && Boolean(events[event] ?? isPlain);
}

/** The events that a player may send, if only without arguments. */
export function openEvents(game: Rules): string[] {
  return EVENT_NAMES.filter((name) => isOpenEvent(game, { name, args: [] }));
}

/** Tells a game's author why this event is refused, and how to allow it. */
export function describeClosedEvent({ name, args }: Move): string {
  if (args.length === 0 && PASSING_EVENTS.some((passing) => passing === name)) {
    return `may not send ${name} unless the board calls it, or the game has table: { plainEvents: ['${name}'] }`;
  }
  const what = args.length > 0 ? `${name} with arguments` : name;
  return `may not send ${what} unless the game has events: { ${name}: true }`;
}

/** The game as a site plays it: unless it lists its plain events, they are those that its board calls. */
export function withBoardEvents(
  game: TableGame,
  plainEvents: TableTraits['plainEvents'],
): TableGame {
  return { ...game, table: { plainEvents, ...game.table } };
}
