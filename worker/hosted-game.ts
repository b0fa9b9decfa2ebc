import type { Game, PlayerID, State } from 'boardgame.io';
import { CreateGameReducer, getFilterPlayerView, ProcessGameConfig } from 'boardgame.io/internal';
import type { TableGame, TableTraits } from '../games/traits';

/** The part of a boardgame.io `Bot` that the host uses. */
export interface Bot {
  play(
    state: State,
    playerID: PlayerID,
  ): Promise<{ action: { type: string; payload: { type: string; args?: unknown } } }>;
}

export interface Bots {
  // A method, so that TypeScript accepts a factory typed for only its own games and levels.
  create(gameName: string, options: { level: number; seed: string }): Bot;
  /** For each game, the levels that are cheap enough to run on the host. */
  levels: Record<string, readonly number[]>;
}

/** A game with everything that the host derives from it once. */
export interface HostedGame {
  name: string;
  rules: ReturnType<typeof ProcessGameConfig>;
  table: TableTraits;
  reduce: ReturnType<typeof CreateGameReducer>;
  /** Applies `playerView` and `redact` for one seat. */
  filter: ReturnType<typeof getFilterPlayerView>;
  /** The events that players may send: those that the game explicitly sets to `true`. */
  events: Set<string>;
  allowsUndo: boolean;
  /** Whether seats may see different states. */
  hasSecrets: boolean;
  botLevels: number[];
  createBot(level: number, seed: string): Bot | undefined;
}

export function hostGame(game: Game & Pick<TableGame, 'table'>, bots?: Bots): HostedGame {
  // A copy: boardgame.io writes its defaults into the game, where they would pass for the author's.
  const rules = ProcessGameConfig({ ...game });
  const name = rules.name ?? 'default';
  const events = Object.entries(game.events ?? {}).filter(([, enabled]) => enabled);
  return {
    name,
    rules,
    table: game.table ?? {},
    reduce: CreateGameReducer({ game: rules }),
    filter: getFilterPlayerView(rules),
    events: new Set(events.map(([event]) => event)),
    allowsUndo: game.disableUndo === false,
    hasSecrets: [game, ...(game.plugins ?? [])].some((part) => part.playerView !== undefined),
    botLevels: [...(bots?.levels[name] ?? [])],
    createBot: (level, seed) => bots?.create(name, { level, seed }),
  };
}
