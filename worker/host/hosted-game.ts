// A game prepared for the host: its reducer, its secrets and its bots, worked out once.

import type { Game, PlayerID, State } from 'boardgame.io';
import { CreateGameReducer, getFilterPlayerView, ProcessGameConfig } from 'boardgame.io/internal';
import { isOpenEvent } from '../../games/events';
import { createGenericBot, genericLevels } from '../../games/generic-bot';
import {
  argumentRule,
  hasSecrets,
  seatsHoldSecrets,
  type HidesArguments,
} from '../../games/secrets';
import { tableProblem } from '../../games/table-problem';
import type { Move, TableGame, TableTraits } from '../../games/traits';
import { withLeaveMove } from '../../protocol/leave-move';
import type { Table } from '../../protocol/table';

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
  /** Gives each game that `levels` does not name the bots of `bots: true`. */
  generic?: boolean;
}

/** A game with everything that the host derives from it once. */
export interface HostedGame {
  name: string;
  /** As its author wrote it. `rules` has boardgame.io's defaults filled in. */
  written: Game & Pick<TableGame, 'table'>;
  rules: ReturnType<typeof ProcessGameConfig>;
  table: TableTraits;
  fallbacks: Table['fallbacks'];
  skipsLeavers: Table['skipsLeavers'];
  reduce: ReturnType<typeof CreateGameReducer>;
  /** Applies `playerView` and `redact` for one seat. */
  filter: ReturnType<typeof getFilterPlayerView>;
  hidesArguments: HidesArguments;
  /** Whether a player may send this event. */
  allowsEvent(event: Move): boolean;
  /** The stock server's defaults apply. */
  permissive: boolean;
  /** A seat that has been played from is not given to another person. */
  hasPrivateSeats: boolean;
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
  /** The stock server's defaults, as listed in docs/making-games/own-host.md. */
  permissive?: boolean;
}

function botsOf(game: Game, name: string, bots: HostingOptions['bots']) {
  const given = typeof bots === 'object' ? bots : undefined;
  if (bots === true || (given?.generic && !given.levels[name])) {
    const createBot = (level: number, seed: string) => createGenericBot(game, { level, seed });
    return { botLevels: genericLevels(game), botsGuess: hasSecrets(game), createBot };
  }
  const createBot = (level: number, seed: string) => given?.create(name, { level, seed });
  return { botLevels: [...(given?.levels[name] ?? [])], botsGuess: false, createBot };
}

function fallbacksOf({ onTimeout, onResign, onLeave }: TableTraits): Table['fallbacks'] {
  const [time, resignation, abandonment] = [onTimeout, onResign, onLeave].map((fallback) =>
    fallback === undefined || typeof fallback === 'string' ? fallback : 'move',
  );
  return (time ?? resignation ?? abandonment) && { time, resignation, abandonment };
}

export function hostGame(
  game: Game & Pick<TableGame, 'table'>,
  { bots, permissive = false }: HostingOptions = {},
): HostedGame {
  // A copy: boardgame.io writes its defaults into the game, where they would pass for the author's.
  // The host needs the log even of a game with `disableLog`, and only keeps it from the clients.
  const rules = ProcessGameConfig({ ...game, disableLog: false } as Game);
  const name = rules.name ?? 'default';
  const { table = {} } = game;
  const hostBots = botsOf(game, name, bots);
  const problem = tableProblem(table, {
    moveNames: rules.moveNames,
    validateSetupData: game.validateSetupData,
    botLevels: hostBots.botLevels,
  });
  if (problem) throw new TypeError(`In the game "${name}", ${problem}`);
  return {
    name,
    written: game,
    rules,
    table,
    fallbacks: fallbacksOf(table),
    skipsLeavers: table.leaveMove === undefined ? undefined : true,
    reduce: withLeaveMove(game, CreateGameReducer({ game: rules })),
    filter: getFilterPlayerView(rules),
    hidesArguments: permissive ? () => false : argumentRule(game),
    allowsEvent: (event) =>
      permissive ? rules.flow.enabledEventNames.includes(event.name) : isOpenEvent(game, event),
    permissive,
    hasPrivateSeats: !permissive && seatsHoldSecrets(game),
    hasSecrets: hasSecrets(game),
    ...hostBots,
  };
}
