import type { Game, PlayerID, State } from 'boardgame.io';
import { CreateGameReducer, getFilterPlayerView, ProcessGameConfig } from 'boardgame.io/internal';
import { createGenericBot, genericLevels, hasSecrets } from '../games/generic-bot';
import { tableProblem } from '../games/table-problem';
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
  /**
   * For each game, the levels that are cheap enough to run on the host. A list with a fraction in
   * it also offers every level between its lowest and its highest.
   */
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
  /** The events that players may send. */
  events: Set<string>;
  allowsUndo: boolean;
  /** Whether seats may see different states. */
  hasSecrets: boolean;
  botLevels: number[];
  /** Whether its bots cannot tell which of the listed moves the game takes, and must try. */
  botsGuess: boolean;
  createBot(level: number, seed: string): Bot | undefined;
}

export interface HostingOptions {
  /** `true` gives bots to every game that has `ai.enumerate`. */
  bots?: Bots | boolean;
  /**
   * The stock server's defaults: events and undo unless the game disables them, seats without
   * credentials until somebody joins, and matches made by connecting.
   */
  permissive?: boolean;
}

function botsOf(game: Game, name: string, bots: HostingOptions['bots']) {
  if (bots === true) {
    const createBot = (level: number, seed: string) => createGenericBot(game, { level, seed });
    return { botLevels: genericLevels(game), createBot };
  }
  const given = bots || undefined;
  const createBot = (level: number, seed: string) => given?.create(name, { level, seed });
  return { botLevels: [...(given?.levels[name] ?? [])], createBot };
}

export function hostGame(
  game: Game & Pick<TableGame, 'table'>,
  { bots, permissive }: HostingOptions = {},
): HostedGame {
  // A copy: boardgame.io writes its defaults into the game, where they would pass for the author's.
  const rules = ProcessGameConfig({ ...game });
  const name = rules.name ?? 'default';
  const setToTrue = Object.entries(game.events ?? {}).flatMap(([event, on]) => (on ? event : []));
  const { table = {} } = game;
  const hostBots = botsOf(game, name, bots);
  const problem = tableProblem(table, {
    moveNames: rules.moveNames,
    botLevels: hostBots.botLevels,
  });
  if (problem) throw new TypeError(`In the game "${name}", ${problem}`);
  return {
    name,
    rules,
    table,
    reduce: CreateGameReducer({ game: rules }),
    filter: getFilterPlayerView(rules),
    events: new Set(permissive ? rules.flow.enabledEventNames : setToTrue),
    allowsUndo: permissive ? !game.disableUndo : game.disableUndo === false,
    hasSecrets: hasSecrets(game),
    botsGuess: bots === true && hasSecrets(game),
    ...hostBots,
  };
}
