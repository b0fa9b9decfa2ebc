import type { GameCard } from './boards/board';
import { ringoCard } from './ringo/card';

export const CARDS: GameCard[] = [ringoCard];

export function cardOf(gameName: string): GameCard | undefined {
  return CARDS.find((card) => card.name === gameName);
}
