import type { Game } from 'boardgame.io';

/** For a game whose turns and phases follow from its moves. boardgame.io enables most by default. */
export const NO_PLAYER_EVENTS: Game['events'] = {
  endGame: false,
  endPhase: false,
  setPhase: false,
  endTurn: false,
  pass: false,
  endStage: false,
  setStage: false,
  setActivePlayers: false,
};
