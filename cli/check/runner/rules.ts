// One loaded copy of a game, run as the host runs it: every call starts from a state's JSON.

import type { ActionShape, PlayerID, State } from 'boardgame.io';
import type { InitializeGame } from 'boardgame.io/internal';
import { findNonJson, type JsonFault } from '../../../protocol/state-faults';
import type { HostedGame } from '../../../worker/host/hosted-game';
import type { Play, Start } from '../jobs';
import { note } from '../journal';

export type Attempt =
  /** `json` is absent if the state cannot be written at all. */
  | { type: 'not-json'; fault: JsonFault; json?: string }
  | { type: 'state'; json: string }
  /** By `validateSetupData`, which is no fault. */
  | { type: 'rejected'; reason: string }
  | { type: 'threw'; error: unknown }
  | { type: 'refused'; reason: string; stack?: string };

export function parseState(json: string): State {
  return JSON.parse(json);
}

function toAttempt({ G, ctx, plugins, _stateID }: State, before?: State): Attempt {
  const fault = findNonJson({ G, ctx: { gameover: ctx.gameover }, plugins }, before);
  const write = (): string => JSON.stringify({ G, ctx, plugins, _stateID });
  if (!fault) return { type: 'state', json: write() };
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

export class Rules {
  readonly game: HostedGame;
  readonly #initialize: typeof InitializeGame;

  constructor(game: HostedGame, initialize: typeof InitializeGame) {
    this.game = game;
    this.#initialize = initialize;
  }

  setUp({ numPlayers, setupData: given, seed }: Start): Attempt {
    note({ calling: 'setup' });
    const { rules } = this.game;
    return attempt(() => {
      const setupData = structuredClone(given);
      const reason = rules.validateSetupData?.(setupData, numPlayers);
      if (reason !== undefined) return { type: 'rejected', reason: String(reason) };
      const game = { ...rules, seed: rules.seed ?? seed };
      const state = this.#initialize({ game, numPlayers, setupData });
      // boardgame.io goes on with a half-made state if a plugin objects to the first turn.
      if (!state.plugins.events.api) return toAttempt(state);
      return { type: 'refused', reason: 'a plugin refuses what a hook of the first turn does' };
    });
  }

  play(json: string, play: Play): Attempt {
    note({ calling: play });
    return attempt(() => {
      const before = { ...parseState(json), _undo: [], _redo: [] };
      const reason = this.#whyClosed(before, play);
      if (reason) return { type: 'refused', reason };

      const { transients, ...after } = this.game.reduce(before, this.#actionOf(play));
      if (!transients?.error) return toAttempt(after, before);
      const { payload } = transients.error;
      if (payload?.plugin) return pluginRefusal(payload.plugin, String(payload.message));
      return { type: 'refused', reason: 'it returns INVALID_MOVE' };
    });
  }

  /** `state` after the game's and its plugins' `playerView`, as JSON. `null` is a spectator. */
  view(state: State, viewer: PlayerID | null): string {
    note({ calling: 'playerView' });
    return JSON.stringify(this.game.filter(viewer, { type: 'update', args: ['', state] }).args[1]);
  }

  enumerate(json: string, seat: PlayerID): unknown {
    note({ calling: 'ai.enumerate' });
    const { G, ctx } = parseState(json);
    return this.game.rules.ai!.enumerate(G, ctx, seat);
  }

  #whyClosed({ ctx }: State, { type, name, playerID }: Play): string | undefined {
    const { moveNames, flow } = this.game.rules;
    if (type === 'event') {
      return flow.enabledEventNames.includes(name) ? undefined : 'players may not send that event';
    }
    if (!moveNames.includes(name)) return 'the game has no such move';
    return flow.getMove(ctx, name, playerID) ? undefined : 'this phase or stage has no such move';
  }

  #actionOf({ type, name, args: sent, playerID }: Play): ActionShape.Any {
    const move = { name, args: structuredClone(sent) };
    const args = (type === 'move' && this.game.table.usedArgs?.(move)) || move.args;
    const payload = { type: name, args, playerID };
    return { type: type === 'move' ? 'MAKE_MOVE' : 'GAME_EVENT', payload } as ActionShape.Any;
  }
}
