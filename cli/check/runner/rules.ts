// One loaded copy of a game, run as the host runs it: every call starts from a state's JSON.

import type { ActionShape, Game, LogEntry, PlayerID, State } from 'boardgame.io';
import type { InitializeGame } from 'boardgame.io/internal';
import { withRedaction } from '../../../games/secrets';
import { findNonJson, type JsonFault } from '../../../protocol/state-faults';
import type { HostedGame } from '../../../worker/host/hosted-game';
import type { Play, Start } from '../jobs';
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

export function parseState(json: string): State {
  return JSON.parse(json);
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

interface Parts {
  /** boardgame.io's. */
  version: string;
  InitializeGame: typeof InitializeGame;
  /** The game's own, or that of `--moves`. */
  enumerate?: NonNullable<Game['ai']>['enumerate'];
}

export class Rules {
  readonly game: HostedGame;
  /** How many of a move's parameters are boardgame.io's. */
  readonly ownParameters: number;
  readonly #parts: Parts;
  #isInMove = false;

  constructor(game: HostedGame, parts: Parts) {
    this.game = game;
    this.#parts = parts;
    this.ownParameters = parts.version.startsWith('0.49.') ? 2 : 1;
    const { processMove } = game.rules;
    game.rules.processMove = (...args) => {
      this.#isInMove = true;
      const G = processMove(...args);
      this.#isInMove = false;
      return G;
    };
  }

  setUp({ numPlayers, setupData: given, seed, overridesSeed }: Start): Attempt {
    note({ calling: 'setup' });
    const { rules } = this.game;
    return attempt(() => {
      const setupData = structuredClone(given);
      const reason = rules.validateSetupData?.(setupData, numPlayers);
      if (reason !== undefined) return { type: 'rejected', reason: String(reason) };
      const game = { ...rules, seed: overridesSeed ? seed : (rules.seed ?? seed) };
      const state = this.#parts.InitializeGame({ game, numPlayers, setupData });
      // boardgame.io goes on with a half-made state if a plugin objects to the first turn.
      if (!state.plugins.events.api) return toAttempt(state);
      return { type: 'refused', reason: 'a plugin refuses what a hook of the first turn does' };
    });
  }

  /** `spy` stands between the arguments and the move. */
  play(json: string, play: Play, spy = (args: unknown[]) => args): Attempt {
    note({ calling: play });
    this.#isInMove = false;
    const result = attempt(() => {
      const before = { ...parseState(json), _undo: [], _redo: [] };
      const reason = this.#whyClosed(before, play);
      if (reason) return { type: 'refused', reason };

      const { transients, ...after } = this.game.reduce(before, this.#actionOf(play, spy));
      if (!transients?.error) return toAttempt(after, before);
      const { payload } = transients.error;
      if (payload?.plugin) return pluginRefusal(payload.plugin, String(payload.message));
      return { type: 'refused', reason: 'it returns INVALID_MOVE' };
    });
    return result.type === 'threw' ? { ...result, isInMove: this.#isInMove } : result;
  }

  /** `state` after the game's and its plugins' `playerView`, as JSON. `null` is a spectator. */
  view(state: State, viewer: PlayerID | null): string {
    note({ calling: 'playerView' });
    return JSON.stringify(this.game.filter(viewer, { type: 'update', args: ['', state] }).args[1]);
  }

  /** A step's log entries as a host sends them to `viewer`. */
  log(json: string, log: LogEntry[], viewer: PlayerID): LogEntry[] {
    const state = { ...parseState(json), deltalog: withRedaction(log, this.game.hidesArguments) };
    return this.game.filter(viewer, { type: 'update', args: ['', state] }).args[2] as LogEntry[];
  }

  enumerate(json: string, seat: PlayerID): unknown {
    note({ calling: 'ai.enumerate' });
    const { G, ctx } = parseState(json);
    return this.#parts.enumerate!(G, ctx, seat);
  }

  /** Whether the host's bots choose among the same moves as `enumerate` lists. */
  get listsForBots(): boolean {
    return this.#parts.enumerate === this.game.rules.ai?.enumerate;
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

  #actionOf(
    { type, name, args: sent, playerID }: Play,
    spy: (args: unknown[]) => unknown[],
  ): ActionShape.Any {
    const move = { name, args: spy(structuredClone(sent)) };
    const args = (type === 'move' && this.game.table.usedArgs?.(move)) || move.args;
    const payload = { type: name, args, playerID };
    return { type: type === 'move' ? 'MAKE_MOVE' : 'GAME_EVENT', payload } as ActionShape.Any;
  }
}
