import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { GameCard, GameView } from './contract';

/** A game whose code has been fetched. */
export interface LoadedGame {
  card: GameCard;
  view: GameView;
}

/** A match's page provides its game to everything around the board. */
export const GameContext = createContext<LoadedGame | undefined>(undefined);

export function useGame(): LoadedGame {
  return useContext(GameContext)!;
}
