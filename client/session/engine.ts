/** Runs a game's rules on steps, with boardgame.io's reducer and without its Redux store. */
import type { LogEntry, PlayerID, State, Undo } from 'boardgame.io';
import {
  CreateGameReducer,
  getFilterPlayerView,
  InitializeGame,
  ProcessGameConfig,
} from 'boardgame.io/internal';
import {
  argumentRule,
  blankView,
  hasSecrets,
  HIDDEN_NAME,
  isSecretChoice,
  withNamesHidden,
  withRedaction,
  type MarkedEntry,
} from '../../games/secrets';
import { seatsToMove, type Move, type Problem, type TableGame } from '../../games/traits';
import { awaitedSeats, habitsAfter, type Habits } from '../../protocol/awaited';
import { asJson } from '../../protocol/json';
import { isLeaveMove, withLeaveMove } from '../../protocol/leave-move';
import { RECORD_VERSION, type MatchRecord, type Step } from '../../protocol/record';
import type { Refusal } from '../../protocol/refusals';
import { describeBadMover, describeNonJson } from '../../protocol/state-faults';
import { toReducerAction } from '../../protocol/trials';
import { undoProblem, whyNoUndo, whyUndoIsUnfair, type UndoProblem } from '../../protocol/undo';
import type { HistoryStep } from './history';

/** A move, or one of boardgame.io's events such as `endTurn`, with the seat that plays it. */
export interface GameAction extends Move {
  type: 'move' | 'event';
  playerID: PlayerID;
}

/** A seat, or `null` for a spectator. */
export type Viewer = PlayerID | null;

/** What a new match is made from. */
export type MatchSetup = Pick<MatchRecord, 'players' | 'setupData'>;

/** The step that an action leads to, or why it is refused, with the host's code for that. */
export type Attempt = { step: HistoryStep } | { refusal: Omit<Refusal, 'final'> };

/** boardgame.io writes its defaults into a game, where they would pass for the author's. */
function rulesOf(game: TableGame): ReturnType<typeof ProcessGameConfig> {
  return ProcessGameConfig({ ...game });
}

/** Whether a game keeps part of its state in plugins of its own. */
export function hasPluginState({ plugins = [] }: TableGame): boolean {
  return plugins.some(({ setup, flush }) => setup ?? flush);
}

/** Throws if the state is one that the host would not store either. */
function checked(state: State, before?: State): State {
  const fault = describeNonJson(state, before) ?? describeBadMover(state);
  if (fault) throw new Error(fault);
  return state;
}

/** A record with only the starting position. Its plugin state holds the match's seed. */
export function newRecord(game: TableGame, { players, setupData }: MatchSetup): MatchRecord {
  const numPlayers = players.length;
  const { G, ctx, plugins } = checked(
    InitializeGame({ game: rulesOf(game), numPlayers, setupData }),
  );
  return {
    format: 'tavolo-record',
    version: RECORD_VERSION,
    game: game.name,
    setupData,
    players,
    steps: [asJson({ G, ctx, plugins })],
  };
}

/** The move or event that led to a step, if it tells. */
export function actionOf({ move, event }: Step): GameAction | undefined {
  return move ? { type: 'move', ...move } : event && { type: 'event', ...event };
}

/** The index of the last step that one of these seats played, or -1. */
export function lastIndexBy(steps: readonly Step[], seats: PlayerID[]): number {
  return steps.findLastIndex((step) => seats.some((seat) => seat === actionOf(step)?.playerID));
}

/**
 * The step that an action leads to and its log entries, or nothing if the reducer leaves the state
 * as it is. The step is what JSON keeps of the result, so play is the same before and after a reload.
 */
function reduce(
  reducer: ReturnType<typeof CreateGameReducer>,
  before: State,
  action: GameAction,
): { step: HistoryStep; log: LogEntry[] } | undefined {
  const sent = asJson(action);
  const { type, ...played } = sent;
  // Copies, because the reducer writes into both, even on its way to refusing a move.
  const copies = asJson({ ctx: before.ctx, plugins: before.plugins });
  const after = reducer({ ...before, ...copies }, toReducerAction(sent));
  const { G, ctx, plugins, _stateID: stateID, deltalog: log = [] } = after;
  if (stateID === before._stateID) return undefined;
  checked(after, before);
  const redact = log[0]?.redact || undefined;
  return { step: asJson({ stateID, [type]: played, redact, G, ctx, plugins }), log };
}

/**
 * Makes a function that guesses the host's answer to a move, from one seat's view of the state.
 * The guess changes only `G`. There is none for a move that is illegal, rolls dice, has
 * `client: false` or throws for want of a secret.
 */
export function makePredictor(
  game: TableGame,
  onError?: (error: unknown, move: GameAction) => void,
): (state: State, action: GameAction) => HistoryStep | undefined {
  const rules = rulesOf(game);
  const reducer = CreateGameReducer({ game: rules, isClient: true });
  return (state, action) => {
    try {
      return rules.moveNames.includes(action.name)
        ? reduce(reducer, state, action)?.step
        : undefined;
    } catch (error) {
      onError?.(error, action);
      return undefined;
    }
  };
}

/** The rules of one match that runs in this browser, where the whole state is known. */
export class Engine {
  readonly #game;
  readonly #rules;
  readonly #reducer;
  readonly #filter;
  readonly #hidesArguments;
  readonly #newPlugins: State['plugins'];
  readonly #logs = new WeakMap<Step, LogEntry[]>();
  readonly #habits = new WeakMap<Step, Habits | undefined>();
  /** Kept because boards compare positions by identity. */
  readonly #views = new WeakMap<Step, Map<Viewer, Step>>();

  constructor(game: TableGame, setup: MatchSetup) {
    this.#game = game;
    this.#rules = rulesOf(game);
    this.#reducer = withLeaveMove(game, CreateGameReducer({ game: this.#rules }));
    this.#filter = getFilterPlayerView(this.#rules);
    this.#hidesArguments = argumentRule(game);
    this.#newPlugins = newRecord(game, setup).steps[0].plugins!;
  }

  /** Whether players may send any of boardgame.io's events. */
  get takesEvents(): boolean {
    return this.#rules.flow.enabledEventNames.length > 0;
  }

  /** The state to play on from. A plugin whose state the step lacks starts anew. */
  stateOf({ G, ctx, plugins = {}, stateID = 0 }: Step): State {
    const known = Object.entries(plugins).filter(([, { data }]) => data !== undefined);
    const all = { ...this.#newPlugins, ...Object.fromEntries(known) };
    return { G, ctx, plugins: all, _stateID: stateID, _undo: [], _redo: [] };
  }

  attempt(from: Step, action: GameAction): Attempt {
    const refusal = this.#check(from, action);
    if (refusal) return { refusal };
    try {
      const played = reduce(this.#reducer, this.stateOf(from), action);
      if (played) {
        const hidesName = action.type === 'move' && isSecretChoice(this.#game, from.ctx, action);
        const step = hidesName ? { ...played.step, hidesName } : played.step;
        this.#logs.set(step, played.log);
        return { step };
      }
    } catch (error) {
      console.error(error);
      return { refusal: { code: 'game-failed', message: `${action.name} threw ${String(error)}` } };
    }
    const problem = this.#problemWith(from, action);
    const message = problem?.message ?? `Invalid ${action.type}`;
    return { refusal: { code: 'invalid-move', message, problem } };
  }

  /** The step that an action leads to, or nothing if it is refused. */
  play(from: Step, action: GameAction): HistoryStep | undefined {
    const attempt = this.attempt(from, action);
    return 'step' in attempt ? attempt.step : undefined;
  }

  /** The seats that the game waits for at the last of these steps. */
  awaitedAfter(steps: readonly Step[]): PlayerID[] {
    const last = steps.at(-1)!;
    if (seatsToMove(last.ctx).length < 2) return seatsToMove(last.ctx);
    const known = steps.findLastIndex((step) => this.#habits.has(step));
    for (let index = Math.max(known + 1, 1); index < steps.length; index++) {
      const [before, step] = [steps[index - 1], steps[index]];
      const [habits, action] = [this.#habits.get(before), actionOf(step)];
      const states: [State, State] = [this.stateOf(before), this.stateOf(step)];
      this.#habits.set(step, action && habitsAfter(this.#game, habits, states, action));
    }
    return awaitedSeats(this.#game, last, this.#habits.get(last));
  }

  /** Why a seat may not use boardgame.io's own undo on the last of these steps, as the host decides it. */
  whyNoUndo(steps: readonly Step[], playerID: PlayerID): UndoProblem | undefined {
    const [before, step] = [steps.at(-2), steps.at(-1)!];
    const action = actionOf(step);
    const problem = whyNoUndo(this.#game, step);
    const isOwn = action?.playerID === playerID && seatsToMove(step.ctx).includes(playerID);
    if (problem || !isOwn || before?.ctx.turn !== step.ctx.turn) {
      return problem ?? undoProblem('undo-nothing');
    }
    const entryOf = (each: Step): Undo => ({
      ...this.stateOf(each),
      playerID: actionOf(each)?.playerID,
      moveType: each.move?.name,
    });
    const state = { ...this.stateOf(step), _undo: [before, step].map(entryOf) };
    const undo = { type: 'UNDO', payload: { type: null, args: null, playerID } } as const;
    if (this.#reducer(state, undo).transients?.error) return undoProblem('undo-final');
    return whyUndoIsUnfair(this.#game, this.stateOf(before), this.stateOf(step), action);
  }

  /** A state as the host would send it to a viewer: without the seed, or the game's secrets. */
  stateFor(step: Step, viewer: Viewer): State {
    const state = this.stateOf(step);
    try {
      return asJson(this.#filter(viewer, { type: 'update', args: ['', state] }).args[1] as State);
    } catch (error) {
      // Many a `playerView` forgets spectators, and a device that is being passed on is one.
      if (viewer === null) return blankView(state);
      throw error;
    }
  }

  /** A step as a viewer may know it: see games/secrets.ts. */
  viewOf<Given extends Step>(step: Given, viewer: Viewer): Given {
    if (!step.redact && !hasSecrets(this.#game)) return step;
    const views = this.#views.get(step) ?? new Map<Viewer, Step>();
    if (!views.has(viewer)) {
      const { G, plugins } = this.stateFor(step, viewer);
      const view: Step = { ...step, G, plugins };
      const action = actionOf(step);
      if (action && (step.redact || this.#hidesArguments(action.type, action.name))) {
        const { type, ...played } = action;
        view.redact = true;
        const name = step.hidesName ? HIDDEN_NAME : played.name;
        if (action.playerID !== viewer) view[type] = { ...played, name, args: [] };
      }
      this.#views.set(step, views.set(viewer, view));
    }
    return views.get(viewer) as Given;
  }

  /**
   * boardgame.io's log of these steps, as a viewer may see it. A saved game holds no log, so the
   * entries of a step that was loaded come from playing it again.
   */
  logOf(steps: readonly HistoryStep[], viewer: Viewer): LogEntry[] {
    const log = steps.slice(1).flatMap((step, index) => {
      const action = actionOf(step);
      if (action && !this.#logs.has(step)) {
        const again = this.play(steps[index], action);
        this.#logs.set(step, again ? this.#logs.get(again)! : plainLogOf(steps[index], step));
      }
      const entries: MarkedEntry[] = this.#logs.get(step) ?? [];
      return step.hidesName ? entries.with(0, { ...entries[0], hidesName: true }) : entries;
    });
    return withRedaction(withNamesHidden(log, viewer), this.#hidesArguments).map((entry) => {
      const { action, redact } = entry;
      if (!redact || action.payload.playerID === viewer) return entry;
      return {
        ...entry,
        action: { ...action, payload: { ...action.payload, args: null } },
      } as LogEntry;
    });
  }

  #check({ ctx }: Step, action: GameAction): Omit<Refusal, 'final'> | undefined {
    const { type, name, playerID } = action;
    const { moveNames, flow } = this.#rules;
    if (ctx.gameover !== undefined) return { code: 'match-over', message: 'The match is over' };
    if (!seatsToMove(ctx).includes(playerID) && !isLeaveMove(this.#game, action)) {
      return { code: 'not-your-turn', message: `Player ${playerID} is not active` };
    }
    // `getMove` alone would also find what every object inherits, such as `toString`.
    const exists =
      type === 'move'
        ? moveNames.includes(name) && flow.getMove(ctx, name, playerID)
        : flow.enabledEventNames.includes(name);
    if (!exists) return { code: 'unknown-move', message: `There is no ${type} "${name}" now` };
    return undefined;
  }

  /** The game is given only the mover's view, so that its explanation cannot tell a secret. */
  #problemWith(from: Step, { type, name, args, playerID }: GameAction): Problem | undefined {
    if (type !== 'move') return undefined;
    try {
      return this.#game.table?.checkMove?.(this.viewOf(from, playerID), { name, args });
    } catch {
      // Arguments that break a move may break its check too. The refusal stands unexplained.
      return undefined;
    }
  }
}

/** The log of a step that cannot be played again: its action, without metadata or automatic events. */
export function plainLogOf({ stateID, ctx }: HistoryStep, step: Step): LogEntry[] {
  const action = actionOf(step);
  if (!action) return [];
  const { turn, phase } = ctx;
  return [{ action: toReducerAction(action), _stateID: stateID, turn, phase, redact: step.redact }];
}
