/** How this person last chose to play each game, as set on the home page. */
import * as v from 'valibot';
import { RUNGS } from '../../games/strategy';
import { changedOptions, playerCountsOf, type Options } from '../../protocol/presets';
import { timeControlSchema } from '../../protocol/time-control';
import type { TimeControl } from '../../protocol/table';
import { parseOrDrop, readEntry, writeEntry } from './entries';

/** Where a newcomer starts: against the bot that they can beat. */
const FIRST_LEVEL = 1;

export interface Preferences {
  /** Only the options that differ from the game's defaults. */
  setup: Record<string, unknown>;
  players: number;
  seat: number;
  /** Seat 0 is also the default. Unless it was chosen, it goes to a friend if it is the stronger. */
  seatChosen?: true;
  /** In a local game against bots with more than two seats: the other seats that people take. */
  company: number[];
  level: number;
  clock?: TimeControl;
  listed: boolean;
}

/** What a game lets a person choose. Every `GameCard` is one. */
interface GameChoices {
  name: string;
  playerCounts: number[];
  botLevels?: readonly number[];
  options(): Options;
}

/** Each field that is missing, or is not one of the game's choices, takes its default. */
export function parsePreferences(game: GameChoices, stored: Record<string, unknown>): Preferences {
  const chosen = parseOrDrop(v.record(v.string(), v.unknown()), stored.setup);
  const setup = changedOptions(game.options(), chosen);
  const counts = playerCountsOf(game, setup);
  const players = parseOrDrop(v.picklist(counts), stored.players) ?? counts[0];
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const seat = parseOrDrop(v.picklist(seats), stored.seat) ?? 0;
  const company = parseOrDrop(v.array(v.unknown()), stored.company) ?? [];
  const levels = game.botLevels ?? RUNGS;
  return {
    setup,
    players,
    seat,
    seatChosen: stored.seatChosen === true || undefined,
    company: seats.filter((other) => other !== seat && company.includes(other)),
    level: parseOrDrop(v.picklist(levels), stored.level) ?? FIRST_LEVEL,
    clock: parseOrDrop(timeControlSchema, stored.clock),
    listed: stored.listed === true,
  };
}

export function defaultPreferences(game: GameChoices): Preferences {
  return parsePreferences(game, {});
}

export function loadPreferences(game: GameChoices): Preferences {
  const stored = readEntry(`preferences:${game.name}`, v.record(v.string(), v.unknown()));
  return parsePreferences(game, stored ?? {});
}

export function savePreferences(game: GameChoices, preferences: Preferences): void {
  writeEntry(`preferences:${game.name}`, preferences);
}
