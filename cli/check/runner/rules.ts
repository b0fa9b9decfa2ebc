// One loaded copy of a game, run as the host runs it: every call starts from a state's JSON.

import type { Ctx, Game, LogEntry, PlayerID, State } from 'boardgame.io';
import type { InitializeGame } from 'boardgame.io/internal';
import { withRedaction } from '../../../games/secrets';
import { RUNGS } from '../../../games/strategy';
import { findNonJson, type JsonFault } from '../../../protocol/state-faults';
import { toReducerAction } from '../../../protocol/trials';
import type { HostedGame, hostGame } from '../../../worker/host/hosted-game';
import { UsageError } from '../../usage';
import type { GameSource, Play, Start } from '../jobs';
import { note } from '../journal';

export type Attempt =
  /** `json` is absent if the state cannot be written at all. */
  | { type: 'not-json'; fault: JsonFault; json?: string }
  | { type: 'state'; json: string; log: LogEntry[] }
  /** By `validateSetupData`, which is no fault. */
  | { type: 'rejected'; reason: string }
  /** `isInMove` tells the move's own code from a hook that runs after it. */
  | { type: 'threw'; error: unknown; isInMove?: boolean }
  | { type: 'refused'; reason: string; stack?: string };

/** A state and each viewer's view of it, as JSON. A spectator is `null`, and a game without secrets has no views. */
export interface Viewed {
  json: string;
  ctx: Ctx;
  views: Map<PlayerID | null, string>;
}

export function parseState(json: string): State {
  return JSON.parse(json);
}

/** What the rules keep: `G`, and the state of the game's own plugins. */
export function contentOf({ G, plugins }: Pick<State, 'G' | 'plugins'>) {
  const { random: _random, log: _log, events: _events, ...own } = plugins;
  return { G, plugins: own };
}

function toAttempt({ G, ctx, plugins, _stateID, deltalog = [] }: State, before?: State): Attempt {
  const fault = findNonJson({ G, ctx: { gameover: ctx.gameover }, plugins }, before);
  const write = (): string => JSON.stringify({ G, ctx, plugins, _stateID });
  if (!fault) return { type: 'state', json: write(), log: deltalog };
  const isWritable = !['a bigint', 'a circular reference'].includes(fault.found);
  return { type: 'not-json', fault, json: isWritable ? write() : undefined };
}

/** The events plugin follows its message with a stack. */
function pluginRefusal(plugin: string, text: string): Attempt {
  const [message] = text.split('\nError: ');
  const reason = `the ${plugin} plugin says: ${message.replaceAll('\n', ' ')}`;
  return { type: 'refused', reason, stack: text };
}

/** Runs `task` and catches its throw. Immer explains its errors only outside production. */
function attempt(task: () => Attempt): Attempt {
  try {
    return task();
  } catch (error) {
    const isTerse = error instanceof Error && error.message.startsWith('[Immer] minified');
    if (!isTerse || process.env.NODE_ENV !== 'production') return { type: 'threw', error };
    process.env.NODE_ENV = 'development';
    const explained = attempt(task);
    process.env.NODE_ENV = 'production';
    // boardgame.io's own test, also off in production, then objects to what Immer could not take.
    const isWholeG =
      explained.type === 'threw' && /state is not JSON/.test(String(explained.error));
    if (!isWholeG) return explained;
    return { type: 'not-json', fault: { path: '.G', found: 'a Promise or a class instance' } };
  }
}

/** The author's file, bundled with the host's code so that both use one boardgame.io. */
export interface GameBundle {
  exported: object;
  /** The exports of `--moves`. */
  listing?: Record<string, unknown>;
  /** boardgame.io's. */
  version: string;
  hostGame: typeof hostGame;
  InitializeGame: typeof InitializeGame;
}

type Enumerate = NonNullable<Game['ai']>['enumerate'];

function enumerateIn(listing: Record<string, unknown>, file?: string): Enumerate {
  const places = [listing.enumerate, listing.default, Object(listing.default).enumerate];
  const found = places.find((each) => typeof each === 'function');
  if (found) return found as Enumerate;
  throw new UsageError(
    `${file} lists no moves. Write: export default (G, ctx, playerID) => [{ move, args }].`,
  );
}

export class Rules {
  readonly game: HostedGame;
  readonly bundle: GameBundle;
  /** Nothing lists its moves. */
  readonly isGuessed: boolean;
  /** The game's own, or that of `--moves`. */
  readonly #enumerate?: Enumerate;
  #isInMove = false;

  constructor(game: Game & { name: string }, bundle: GameBundle, source: GameSource) {
    const { listing } = bundle;
    this.bundle = bundle;
    this.#enumerate = listing ? enumerateIn(listing, source.movesFile) : game.ai?.enumerate;
    this.isGuessed = !this.#enumerate;
    // The host checks `table` against the bots' levels. No bot plays here.
    const ownBots = { levels: { [game.name]: RUNGS }, create: () => undefined as never };
    try {
      this.game = bundle.hostGame(game, { bots: !source.hasOwnBot || ownBots });
    } catch (error) {
      throw new UsageError(`No host would start with this game. ${(error as Error).message}`);
    }
    const { processMove } = this.game.rules;
    this.game.rules.processMove = (...args) => {
      this.#isInMove = true;
      const G = processMove(...args);
      this.#isInMove = false;
      return G;
    };
  }

  setUp({ numPlayers, setupData: given, seed, overridesSeed }: Start): Attempt {
    note('setup');
    const { rules } = this.game;
    return attempt(() => {
      const setupData = structuredClone(given);
      const reason = rules.validateSetupData?.(setupData, numPlayers);
      if (reason !== undefined) return { type: 'rejected', reason: String(reason) };
      const game = { ...rules, seed: overridesSeed ? seed : (rules.seed ?? seed) };
      const state = this.bundle.InitializeGame({ game, numPlayers, setupData });
      // boardgame.io goes on with a half-made state if a plugin objects to the first turn.
      if (!state.plugins.events.api) return toAttempt(state);
      return { type: 'refused', reason: 'a plugin refuses what a hook of the first turn does' };
    });
  }

  /** `spy` stands between the arguments and the move. */
  play(json: string, play: Play, spy = (args: unknown[]) => args): Attempt {
    note(play);
    this.#isInMove = false;
    const result = attempt(() => {
      const before = { ...parseState(json), _undo: [], _redo: [] };
      const reason = this.#whyClosed(before, play);
      if (reason) return { type: 'refused', reason };

      const move = { name: play.name, args: spy(structuredClone(play.args)) };
      const args = (play.type === 'move' && this.game.table.usedArgs?.(move)) || move.args;
      const { transients, ...after } = this.game.reduce(before, toReducerAction({ ...play, args }));
      if (!transients?.error) return toAttempt(after, before);
      const { payload } = transients.error;
      if (payload?.plugin) return pluginRefusal(payload.plugin, String(payload.message));
      return { type: 'refused', reason: 'it returns INVALID_MOVE' };
    });
    return result.type === 'threw' ? { ...result, isInMove: this.#isInMove } : result;
  }

  /** `state` after the game's and its plugins' `playerView`, as JSON. `null` is a spectator. */
  view(state: State, viewer: PlayerID | null): string {
    note('playerView');
    return JSON.stringify(this.game.filter(viewer, { type: 'update', args: ['', state] }).args[1]);
  }

  /** A step's log entries as a host sends them to `viewer`. */
  log(json: string, log: LogEntry[], viewer: PlayerID): LogEntry[] {
    const state = { ...parseState(json), deltalog: withRedaction(log, this.game.hidesArguments) };
    return this.game.filter(viewer, { type: 'update', args: ['', state] }).args[2] as LogEntry[];
  }

  enumerate(json: string, seat: PlayerID): unknown {
    note('ai.enumerate');
    const { G, ctx } = parseState(json);
    return this.#enumerate!(G, ctx, seat);
  }

  #whyClosed({ G, ctx }: State, { type, name, playerID }: Play): string | undefined {
    const { moveNames, flow } = this.game.rules;
    if (ctx.gameover !== undefined) return 'the match is over';
    if (!flow.isPlayerActive(G, ctx, playerID)) return `seat ${playerID} is not to move`;
    if (type === 'event') {
      return flow.enabledEventNames.includes(name) ? undefined : 'players may not send that event';
    }
    if (!moveNames.includes(name)) return 'the game has no such move';
    return flow.getMove(ctx, name, playerID) ? undefined : 'this phase or stage has no such move';
  }
}
