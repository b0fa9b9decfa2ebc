import type { Game } from 'boardgame.io';

/**
 * The `events` of a game whose turns and phases follow from its moves. By default boardgame.io lets
 * players send most events themselves.
 */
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
