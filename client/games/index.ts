import CARDS from 'virtual:tavolo/cards';
import type { LoadedGame } from './context';
import type { GameCard } from './contract';

export { CARDS };

export function findCard(gameName: string): GameCard | undefined {
  return CARDS.find((card) => card.name === gameName);
}

/** Fetches a game's code. Nothing if the site has no such game. */
export async function loadGame(gameName: string): Promise<LoadedGame | undefined> {
  const card = findCard(gameName);
  return card && { card, view: await card.load() };
}
