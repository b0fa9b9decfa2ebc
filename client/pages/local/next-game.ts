/** The games that may follow a local one, and how a new game is started. */
import type { TableGame } from '../../../games/traits';
import type { MatchRecord } from '../../../protocol/record';
import { botLevelsOf, type GameCard } from '../../games/contract';
import type { MatchSetup } from '../../session/engine';
import type { SavedGame } from '../../storage/saved-games';

function isOption(card: GameCard, name: string): boolean {
  return card.options().some(({ field }) => field === name);
}

/** A game at its start. It is ranked unless its setup holds more than options: a position. */
export function asNewGame(card: GameCard, record: MatchRecord): SavedGame {
  const ranked = Object.keys(record.setupData ?? {}).every((field) => isOption(card, field));
  return { record, ranked };
}

/** The level of the rung above a game's bots. Nothing at the top, or if no bot plays. */
export function nextLevel(card: GameCard, { players }: MatchSetup): number | undefined {
  const level = players.find(({ bot }) => bot)?.bot;
  return level && botLevelsOf(card).find((rung) => rung > level);
}

/** The game at another level. It keeps the options, but not a position. */
export function atLevel(
  card: GameCard,
  { players, setupData }: MatchSetup,
  level: number,
): MatchSetup {
  const options = Object.entries(setupData ?? {}).filter(([field]) => isOption(card, field));
  return {
    players: players.map((player) => (player.bot ? { bot: level } : player)),
    setupData: setupData && Object.fromEntries(options),
  };
}

/** Everybody moves one seat on, as in an online rematch. */
export function withSidesSwapped(game: TableGame, { players, setupData }: MatchSetup): MatchSetup {
  return {
    players: players.map((_, seat) => players.at(seat - 1)!),
    setupData: game.table?.rematchSetup?.(setupData) ?? setupData,
  };
}
