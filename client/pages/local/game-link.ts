/** Reads the parameters of a `/play/:game` address. docs/playing/site.md lists them. */
import { offersLevel } from '../../../games/offered-levels';
import { playerCountsOf } from '../../../protocol/presets';
import type { MatchRecord } from '../../../protocol/record';
import {
  botLevelsOf,
  type GameCard,
  type GameOption,
  type GameView,
  type Reading,
  type Setup,
  setupDataOf,
} from '../../games/contract';
import { newRecord } from '../../session/engine';
import { text } from './text';

const TRACKING = /^utm_|clid$/;

/**
 * Where a value may have ended: before closing punctuation, or before a space or a character
 * outside ASCII that leads on to words. Digits there are more likely a mistake in the value.
 */
const VALUE_END = /(?<=[a-z\d])(?=[^a-z\d]{0,200}$|[^a-z\d]{0,20}[^!-~]\D{0,200}$)/gi;

/** What the sender may have written, shortest first. */
function readingsOf(value: string): string[] {
  return Array.from(value.matchAll(VALUE_END), ({ index }) => value.slice(0, index));
}

/** A position may itself hold spaces and dots, so its longest reading that the game accepts wins. */
function cleanPosition(view: GameView, value: string): string {
  return (
    readingsOf(value).findLast((text) => 'value' in (view.readPosition?.(text) ?? {})) ?? value
  );
}

/** The parameters without what a sentence or a chat app stuck to them. */
export function cleanQuery(
  view: GameView,
  query: Record<string, string>,
  options: GameOption[] = [],
): Record<string, string> {
  // A game's own options and choices may have any punctuation in them.
  function clean(field: string, value: string): [string, string] {
    const option = options.find((candidate) => candidate.field === field);
    const name = option ? field : (readingsOf(field)[0] ?? field);
    if (field === 'position') return [name, cleanPosition(view, value)];
    const readings = readingsOf(value);
    const isChoice = (text: string): boolean =>
      option?.choices.some((choice) => String(choice.value) === text) ?? false;
    return [name, [...readings, value].findLast(isChoice) ?? readings[0] ?? value];
  }
  return Object.fromEntries(
    Object.entries(query)
      .filter(([field]) => !TRACKING.test(field))
      .map(([field, value]) => clean(field, value)),
  );
}

class BadLink extends Error {}

/** The allowed value that a parameter names. */
function parseChoice<Value>(field: string, written: string, allowed: readonly Value[]): Value {
  const wanted = written.trim().toLowerCase();
  const value =
    allowed.find((candidate) => String(candidate) === written) ??
    allowed.find((candidate) => String(candidate).toLowerCase() === wanted);
  if (value === undefined) throw new BadLink(text().badValue(field, written, allowed.join(', ')));
  return value;
}

/** The level of an address that names none, if the game's bot has it. */
const DEFAULT_LEVEL = 2;

function parseLevel(levels: readonly number[], written?: string): number {
  if (written === undefined) return levels.includes(DEFAULT_LEVEL) ? DEFAULT_LEVEL : 1;
  if (levels.every(Number.isInteger)) return parseChoice('level', written, levels);
  // Italians write a decimal comma.
  const level = /^\d+([.,]\d+)?$/.test(written.trim()) ? Number(written.replace(',', '.')) : NaN;
  if (offersLevel(levels, level)) return level;
  throw new BadLink(text().badValue('level', written, text().anyLevel(Math.max(...levels))));
}

function parsePlayers(
  card: GameCard,
  setup: Setup,
  query: Record<string, string>,
): MatchRecord['players'] {
  const counts = playerCountsOf(card, setup);
  const count = parseChoice('players', query.players ?? `${counts[0]}`, counts);
  const mode = parseChoice('mode', query.mode ?? (query.level ? 'bot' : 'device'), [
    'device',
    'bot',
  ]);
  const levels = botLevelsOf(card);
  if (mode === 'bot' && levels.length === 0) throw new BadLink(text().noBots);
  const level = parseLevel(levels, query.level);
  const seats = Array.from({ length: count }, (_, seat) => seat);
  const people = (query.seat ?? '0').split(',').map((seat) => parseChoice('seat', seat, seats));
  return seats.map((seat) => (mode === 'device' || people.includes(seat) ? {} : { bot: level }));
}

function parseSetup(card: GameCard, view: GameView, query: Record<string, string>): Setup {
  const setup: Setup = {};
  for (const { field, choices } of card.options()) {
    const allowed = choices.map((choice) => choice.value);
    if (field in query) setup[field] = parseChoice(field, query[field], allowed);
  }
  if (query.position === undefined) return setup;
  if (!view.readPosition) throw new BadLink(text().noPositions);
  const position = view.readPosition(query.position);
  if ('error' in position) throw new BadLink(position.error);
  return { ...setup, ...position.value };
}

/** The new game that the query of a `/play/:game` address describes. */
export function parseGameLink(
  card: GameCard,
  view: GameView,
  query: Record<string, string>,
): Reading<MatchRecord> {
  try {
    const setup = parseSetup(card, view, query);
    const players = parsePlayers(card, setup, query);
    const setupData = setupDataOf(card, setup);
    const error = view.game.validateSetupData?.(setupData, players.length);
    return error
      ? { error: text().badSetup(error) }
      : { value: newRecord(view.game, { players, setupData }) };
  } catch (error) {
    return { error: error instanceof BadLink ? error.message : text().setupFailed(String(error)) };
  }
}
