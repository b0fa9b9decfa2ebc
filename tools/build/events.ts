import { readFileSync } from 'node:fs';
import type { LoadedGame } from '../author/load';
import type { FoundBoard } from './board';

const EVENT_CALL =
  /\bevents[?!]?\.(endTurn|pass|endPhase|setPhase|endStage|setStage|setActivePlayers|endGame)\b/g;

/**
 * The events that a board calls and its game does not rule on. The host takes only events that a
 * game sets to `true`, where boardgame.io's server takes all, so that any player may end the game.
 * Allowing these lets a board written for that server work, and opens nothing else.
 */
export function eventsCalledBy(board: FoundBoard, { game }: LoadedGame): string[] {
  const calls = board.sources.flatMap((file) => [
    ...readFileSync(file, 'utf8').matchAll(EVENT_CALL),
  ]);
  const names = new Set(calls.map(([, name]) => name));
  return [...names].filter((name) => !(name in (game.events ?? {})));
}
