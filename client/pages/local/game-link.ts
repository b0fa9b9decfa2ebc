/** Reads the parameters of a `/play/:game` address. docs/site.md lists them. */
import { LEVELS } from '../../../games/strategy';
import type { MatchRecord } from '../../../protocol/record';
import type { GameCard, GameView, Reading, Setup } from '../../games/contract';
import { DEFAULT_LEVEL } from '../../storage/preferences';
import { newRecord } from '../../session/engine';
import { text } from './text';

class BadLink extends Error {}

/** The allowed value that a parameter names. */
function parseChoice<Value>(field: string, written: string, allowed: readonly Value[]): Value {
  const value = allowed.find((candidate) => String(candidate) === written.trim().toLowerCase());
  if (value === undefined) throw new BadLink(text().badValue(field, written, allowed.join(', ')));
  return value;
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
  const level = parseChoice('level', query.level ?? `${DEFAULT_LEVEL}`, LEVELS);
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
    const setupData = parseSetup(card, view, query);
    const error = view.game.validateSetupData?.(setupData, players.length);
    return error
      ? { error: text().badSetup(error) }
      : { value: newRecord(view.game, { players, setupData }) };
  } catch (error) {
    if (error instanceof BadLink) return { error: error.message };
    throw error;
  }
}
