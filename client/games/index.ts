import CARDS from 'virtual:tavolo/cards';
import type { GameCard } from './contract';

export { CARDS };

export function findCard(gameName: string): GameCard | undefined {
  return CARDS.find((card) => card.name === gameName);
}
