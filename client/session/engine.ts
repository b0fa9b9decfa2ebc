/** Runs a game's rules on steps, with boardgame.io's reducer and without its Redux store. */
import type { ActionShape, PlayerID, State } from 'boardgame.io';
import {
  CreateGameReducer,
  getFilterPlayerView,
  InitializeGame,
  ProcessGameConfig,
} from 'boardgame.io/internal';
import type { Move, TableGame } from '../../games/traits';
import { asJson } from '../../protocol/json';
import { RECORD_VERSION, type MatchRecord, type Step } from '../../protocol/record';
import type { HistoryStep } from './history';

/** A move, or one of boardgame.io's events such as `endTurn`, with the seat that plays it. */
export interface GameAction extends Move {
  type: 'move' | 'event';
  playerID: PlayerID;
}

/** What a new match is made from. */
export type MatchSetup = Pick<MatchRecord, 'players' | 'setupData'>;

/** A record with only the starting position. Its plugin state holds the match's seed. */
export function newRecord(game: TableGame, { players, setupData }: MatchSetup): MatchRecord {
  const { G, ctx, plugins } = InitializeGame({ game, numPlayers: players.length, setupData });
  return {
    format: 'tavolo-record',
    version: RECORD_VERSION,
    game: game.name,
    setupData,
    players,
    steps: [{ G, ctx, plugins }],
  };
}

export function toReducerAction(action: GameAction): ActionShape.MakeMove | ActionShape.GameEvent {
  const { type, name, args, playerID } = action;
  const payload = { type: name, args, playerID };
  return type === 'move' ? { type: 'MAKE_MOVE', payload } : { type: 'GAME_EVENT', payload };
}

/** The step that an action leads to, or nothing if the reducer leaves the state as it is. */
function reduce(
  reducer: ReturnType<typeof CreateGameReducer>,
  before: State,
  action: GameAction,
): HistoryStep | undefined {
  const { type, ...move } = action;
  // boardgame.io looks a move up by its name, and would find `toString` too.
  if (move.name in Object.prototype) return undefined;
  // Copies, because the reducer writes into both, even on its way to refusing a move.
  const copies = asJson({ ctx: before.ctx, plugins: before.plugins });
  const { G, ctx, plugins, _stateID } = reducer({ ...before, ...copies }, toReducerAction(action));
  if (_stateID === before._stateID) return undefined;
  return { stateID: _stateID, move: type === 'move' ? move : undefined, G, ctx, plugins };
}

/**
 * Makes a function that guesses the host's answer to a move, from one seat's view of the state.
 * The guess changes only `G`. There is none for a move that is illegal, rolls dice or has
 * `client: false`.
 */
export function makePredictor(
  game: TableGame,
): (state: State, action: GameAction) => HistoryStep | undefined {
  const reducer = CreateGameReducer({ game, isClient: true });
  return (state, action) => reduce(reducer, state, action);
}

/** The rules of one match that runs in this browser, where the whole state is known. */
export class Engine {
  readonly #reducer;
  readonly #filter;
  readonly #hasSecrets;
  readonly #newPlugins: State['plugins'];

  constructor(game: TableGame, setup: MatchSetup) {
    this.#reducer = CreateGameReducer({ game });
    this.#filter = getFilterPlayerView(ProcessGameConfig(game));
    this.#hasSecrets = [game, ...(game.plugins ?? [])].some(({ playerView }) => playerView);
    this.#newPlugins = newRecord(game, setup).steps[0].plugins!;
  }

  /** The state to play on from. A plugin whose state the step lacks starts anew. */
  stateOf({ G, ctx, plugins = {}, stateID = 0 }: Step): State {
    const known = Object.entries(plugins).filter(([, { data }]) => data !== undefined);
    const all = { ...this.#newPlugins, ...Object.fromEntries(known) };
    return { G, ctx, plugins: all, _stateID: stateID, _undo: [], _redo: [] };
  }

  /** The step that an action leads to, or nothing if it is illegal. */
  play(from: Step, action: GameAction): HistoryStep | undefined {
    return reduce(this.#reducer, this.stateOf(from), action);
  }

  /** A step as a seat may see it, or with `null` as a spectator may. */
  viewOf(step: Step, seat: PlayerID | null): Step {
    if (!this.#hasSecrets) return step;
    const { args } = this.#filter(seat, { type: 'update', args: ['', this.stateOf(step)] });
    const { G, plugins } = args[1] as State;
    return { ...step, G, plugins };
  }
}
