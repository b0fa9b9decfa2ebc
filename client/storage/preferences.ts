import type { TimeControl } from '../../protocol/table';
import type { GameCard, Setup } from '../games/contract';
import { recall, store } from './entries';

export const DEFAULT_LEVEL = 2;

/** How this person last chose to play a game. */
export interface Preferences {
  /** Only the options that differ from the game's defaults. */
  setup: Setup;
  players: number;
  seat: number;
  /** With more than two players and bots at the table, the other seats that people take. */
  company: number[];
  level: number;
  clock?: TimeControl;
  listed: boolean;
}

export function defaultPreferences(card: GameCard): Preferences {
  const players = card.playerCounts[0];
  return {
    setup: {},
    players,
    seat: 0,
    company: [],
    level: DEFAULT_LEVEL,
    clock: undefined,
    listed: false,
  };
}

export function preferencesOf(card: GameCard): Preferences {
  const kept = recall(`preferences:${card.name}`) as Partial<Preferences> | undefined;
  return { ...defaultPreferences(card), ...kept };
}

export function keepPreferences(card: GameCard, preferences: Preferences): void {
  store(`preferences:${card.name}`, preferences);
}

/** The address that starts a local game with these preferences. */
export function localGamePath(
  card: GameCard,
  mode: 'bot' | 'device',
  preferences: Preferences,
): string {
  const { setup, players, seat, company, level } = preferences;
  const query = new URLSearchParams({ mode });
  if (players !== card.playerCounts[0]) query.set('players', `${players}`);
  if (mode === 'bot') {
    query.set('level', `${level}`);
    query.set('seat', [seat, ...company].join());
  }
  for (const [field, value] of Object.entries(setup)) query.set(field, String(value));
  return `/play/${card.name}?${query}`;
}
