import type { GameCard } from './contract';
import { carromCard } from './carrom/card';
import { ringoCard } from './ringo/card';

export const CARDS: GameCard[] = [ringoCard, carromCard];

export function findCard(gameName: string): GameCard | undefined {
  return CARDS.find((card) => card.name === gameName);
}
