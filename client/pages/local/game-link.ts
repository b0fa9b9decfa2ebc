/** Reads the parameters of a `/play/:game` address. docs/site.md lists them. */
import { isLevel } from '../../../games/strategy';
import type { MatchRecord } from '../../../protocol/record';
import {
  botLevelsOf,
  setupDataOf,
  type GameCard,
  type GameView,
  type Reading,
  type Setup,
} from '../../games/contract';
import { newRecord } from '../../session/engine';
import { text } from './text';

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

function parseLevel({ botLevels }: GameCard, written?: string): number {
  if (written === undefined)
    return botLevels?.includes(DEFAULT_LEVEL) === false ? 1 : DEFAULT_LEVEL;
  if (botLevels) return parseChoice('level', written, botLevels);
  // Italians write a decimal comma.
  const level = /^\d+([.,]\d+)?$/.test(written.trim()) && Number(written.replace(',', '.'));
  if (!isLevel(level)) throw new BadLink(text().badValue('level', written, text().anyLevel));
  return level;
}

function parsePlayers(card: GameCard, query: Record<string, string>): MatchRecord['players'] {
  const count = parseChoice(
    'players',
    query.players ?? `${card.playerCounts[0]}`,
    card.playerCounts,
  );
  const mode = parseChoice('mode', query.mode ?? (query.level ? 'bot' : 'device'), [
    'device',
    'bot',
  ]);
  const levels = botLevelsOf(card);
  if (mode === 'bot' && levels.length === 0) throw new BadLink(text().noBots);
  const level = parseLevel(card, query.level);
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
    const players = parsePlayers(card, query);
    const setupData = setupDataOf(card, parseSetup(card, view, query));
    const error = view.game.validateSetupData?.(setupData, players.length);
    return error
      ? { error: text().badSetup(error) }
      : { value: newRecord(view.game, { players, setupData }) };
  } catch (error) {
    return { error: error instanceof BadLink ? error.message : text().setupFailed(String(error)) };
  }
}
