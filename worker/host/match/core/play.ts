// Moves, events, undo and redo: checks a seat's request, runs boardgame.io's reducer on it, and
// builds the step to store. This takes the place of boardgame.io's `Master`.

import type { PlayerID, State, Undo } from 'boardgame.io';
import { describeClosedEvent } from '../../../../games/events';
import { isSecretChoice } from '../../../../games/secrets';
import { seatsToMove } from '../../../../games/traits';
import { habitsAfter, haveAllPlayed, isOpenToAll } from '../../../../protocol/awaited';
import { keepsRole, onlyAdds } from '../../../../protocol/crossing';
import type { Play } from '../../../../protocol/frames';
import { isLeaveMove } from '../../../../protocol/leave-move';
import type { Limits } from '../../../../protocol/limits';
import { isPlaying, outOf } from '../../../../protocol/table';
import { undoProblem, whyNoUndo, whyUndoIsUnfair } from '../../../../protocol/undo';
import { Refused } from '../../refused';
import { isRunningFor, lagAfter, remainingWithout, timeMove } from './clock';
import { isStillMeant } from './crossing';
import { playOf } from './export';
import { standInCounts } from './fallbacks';
import {
  begunSides,
  isBot,
  progressFields,
  sideOfSeat,
  sidesIn,
  standingOf,
  type MatchState,
  type Reached,
  type StepLink,
  type StepReader,
  type StoredStep,
} from './model';
import { offerKeptBy } from './offers';
import { gameFailure, reduce, type Stacks, type WithWarning } from './reduce';
import { toStored } from './size';
import { viewOf, type StateAndLog } from './views';

const INTERRUPTION_MS = 1000;

/** Throws `Refused` unless the play was made on the present state, or means the same on it. */
function checkTiming(match: MatchState, { seat, play }: PlayRequest, read: StepReader): void {
  const { _stateID } = match.step.state;
  if (play.stateID === _stateID && !play.follows) return;
  const mayCross = !match.game.permissive || play.follows !== undefined;
  if (mayCross && isStillMeant(match, seat, play, read)) return;
  const hint = play.type === 'move' ? '. With ignoreStaleStateID, the move would count anyway' : '';
  throw new Refused('stale-state', `The match has moved on to state ${_stateID}${hint}`);
}

/** Whether an event that the game has not opened itself would end a turn or phase that is not the seat's. */
function endsOthersTurn(match: MatchState, seat: PlayerID, event: string): boolean {
  const { permissive, written } = match.game;
  const { ctx } = match.step.state;
  const isOpened = permissive || written.events?.[event as keyof typeof written.events];
  if (isOpened || event === 'endStage' || seat === ctx.currentPlayer) return false;
  // Where all move at once, the board of the last to do so may be the one to go on.
  if (haveAllPlayed(ctx, seat, match.step.habits)) return false;
  return !standingOf(match).awaited.includes(seat) || (event !== 'endPhase' && isOpenToAll(ctx));
}

/** Refuses what `Master` would silently ignore, and events that are not open. */
function checkPlay(match: MatchState, request: PlayRequest, read: StepReader): void {
  const { seat, play, standIn } = request;
  const { game, header } = match;
  const { ctx } = match.step.state;
  if (ctx.gameover !== undefined) throw new Refused('match-over', 'The match is over');
  if (!standIn && outOf(header, seat)) {
    throw new Refused('not-allowed', `Player ${seat} is out of the match`);
  }
  if (!seatsToMove(ctx).includes(seat) && !isLeaveMove(game, play)) {
    throw new Refused('not-your-turn', `Player ${seat} is not active`);
  }

  if (play.type === 'move') {
    // `getMove` alone would also find what every object inherits, such as `toString`.
    const { moveNames, flow } = game.rules;
    const move = moveNames.includes(play.name) && flow.getMove(ctx, play.name, seat);
    if (!move) throw new Refused('unknown-move', `There is no move "${play.name}" now`);
    if (typeof move === 'object' && move.ignoreStaleStateID) return;
  } else if (play.type === 'event' && !standIn && !game.allowsEvent(play)) {
    // A bot sends only what the game's own `ai.enumerate` lists.
    const isListed = isBot(header, seat) && game.rules.flow.enabledEventNames.includes(play.name);
    if (!isListed) throw new Refused('not-allowed', `Players ${describeClosedEvent(play)}`);
  }
  if (play.type === 'event' && !standIn && endsOthersTurn(match, seat, play.name)) {
    throw new Refused('not-your-turn', `It is not for player ${seat} to send ${play.name} now`);
  }
  checkTiming(match, request, read);
}

/** Throws `Refused`, saying why, unless an undo or a redo may lead back to `restored`. */
function checkUndo(
  { game, step }: MatchState,
  { seat, play }: PlayRequest,
  restored: StoredStep | undefined,
  read: StepReader,
): void {
  const undone = play.type === 'undo' ? step : restored;
  let problem = whyNoUndo(game.written, step.state);
  if (!restored || undone?.link.by !== seat) problem ??= undoProblem('undo-nothing');
  else if (play.type === 'undo' && !game.permissive) {
    const made = playOf(read(step.link.origin))!;
    problem ??= whyUndoIsUnfair(game.written, restored.state, step.state, made);
  }
  if (!problem) return;
  const code = problem.code === 'undo-nothing' ? 'invalid-move' : 'not-allowed';
  throw new Refused(code, problem.message, { problem });
}

function undoEntry({ state: { G, ctx, plugins }, link }: StoredStep): Undo {
  return { G, ctx, plugins, playerID: link.by, moveType: link.move };
}

/** The step that an undo or a redo leads back to. */
function findRestoredStep(
  { link }: StoredStep,
  play: Play,
  read: StepReader,
): StoredStep | undefined {
  if (play.type === 'undo' && link.sameTurn) return read(link.from!);
  return play.type === 'redo' && link.redo !== undefined ? read(link.redo) : undefined;
}

/** Rebuilds the tops of the undo and redo stacks, which is all that the reducer reads of them. */
function stacksFor(step: StoredStep, play: Play, restored: StoredStep | undefined): Stacks {
  if (!restored) return { _undo: [undoEntry(step)], _redo: [] };
  if (play.type === 'undo') return { _undo: [undoEntry(restored), undoEntry(step)], _redo: [] };
  return { _undo: [], _redo: [undoEntry(restored)] };
}

/**
 * The sides that have begun once `seat` has moved. A bot does not start a person's clock. In a game
 * that plays on without a late seat, a person's move starts every clock, so that nobody holds it up.
 */
function begunAfter(match: MatchState, seat: PlayerID): number[] {
  const { header } = match;
  const begun = begunSides(match);
  if (begun.length === sidesIn(match).length) return begun;
  const isPerson = (id: PlayerID) => isPlaying(header, id);
  const playsOn = (match.game.fallbacks?.time ?? 'end') !== 'end';
  if (isPerson(seat) && playsOn) return [...sidesIn(match).keys()];
  const side = sideOfSeat(match, seat);
  const counts = isPerson(seat) || !sidesIn(match)[side].some(isPerson);
  return counts && !begun.includes(side) ? [...begun, side].sort((a, b) => a - b) : begun;
}

/** The step's `called`, once a play has led to `after`. */
function calledAfter(match: MatchState, after: Reached): StoredStep['called'] {
  const { state, called } = match.step;
  if (after.state.ctx.turn !== state.ctx.turn) return undefined;
  const before = standingOf(match).awaited;
  const added = standingOf(match, after).awaited.filter((seat) => !before.includes(seat));
  if (added.length === 0) return called;
  return { ...called, ...Object.fromEntries(added.map((id) => [id, (called?.[id] ?? 0) + 1])) };
}

/** How long boards take to show a play. Throws `Refused` if the game cannot say. */
function playoutMsOf(match: MatchState, { seat, play }: PlayRequest, { G }: State): number {
  const { game, header } = match;
  const windUpMs = isBot(header, seat) ? (game.table.windUpMs ?? 0) : 0;
  try {
    const ms = Math.ceil(windUpMs + (game.table.playoutMs?.(G) ?? 0));
    if (Number.isFinite(ms)) return ms;
    throw new RangeError(`table.playoutMs gives ${ms}`);
  } catch (error) {
    throw gameFailure(match, seat, play, error);
  }
}

/**
 * How long clocks wait after a play that the game did not wait for, if it makes the awaited seats'
 * moves on their way stale. Otherwise a stream of such plays could run their time out.
 */
function interruptionMs(match: MatchState, seat: PlayerID, after: StateAndLog): number {
  const { game, header, step } = match;
  if (!header.clock || isRunningFor(match, seat)) return 0;
  const isUndisturbed = (id: PlayerID): boolean =>
    !keepsRole(step.state.ctx, after.state.ctx, id) ||
    onlyAdds(viewOf(game, step, id).state, viewOf(game, after, id).state);
  return standingOf(match).awaited.every(isUndisturbed) ? 0 : INTERRUPTION_MS;
}

export interface PlayRequest {
  seat: PlayerID;
  play: Play;
  /** When the play counts as made, for the clock. */
  playedAt: number;
  /** The host makes it for a seat that is out, or out of time. */
  standIn?: boolean;
}

/** The fields of a step that an undo or a redo takes from an earlier one. */
type Progress = Pick<StoredStep, 'link' | 'readyAt' | 'moved' | 'begun' | 'remainingMs' | 'leftMs'>;

function progressBackTo(
  match: MatchState,
  { play, playedAt }: PlayRequest,
  restored: StoredStep,
  now: number,
): Progress {
  const { step } = match;
  const isUndo = play.type === 'undo';
  return {
    link: isUndo ? { ...restored.link, redo: step.state._stateID } : restored.link,
    readyAt: now,
    ...progressFields(match, restored.moved),
    remainingMs: remainingWithout(match, isUndo ? [step] : [], playedAt),
    leftMs: restored.leftMs,
  };
}

function progressOnTo(
  match: MatchState,
  request: PlayRequest,
  reached: Reached & StateAndLog,
  { _undo }: Stacks,
  now: number,
): Progress {
  const { seat, play, playedAt, standIn } = request;
  const { game, step } = match;
  const link: StepLink = {
    origin: reached.state._stateID,
    from: step.state._stateID,
    by: seat,
    move: play.type === 'move' ? play.name : undefined,
    event: play.type === 'event' ? { name: play.name, args: play.args } : undefined,
    standIn: standIn || undefined,
    // A late seat that could undo the move made for it could hold the match up for ever.
    sameTurn: !standIn && _undo.length > 1,
  };
  const shownAt = now + playoutMsOf(match, request, reached.state);
  const isAwaited = standingOf(match).awaited.includes(seat);
  const endsAt = shownAt + (isAwaited ? 0 : interruptionMs(match, seat, reached));
  // The move before a leave move may still be playing out.
  const readyAt = isLeaveMove(game, play) ? Math.max(endsAt, step.readyAt) : endsAt;
  const movers = step.moved.includes(seat) ? step.moved : [...step.moved, seat];
  const { moved, begun } = progressFields(match, movers, begunAfter(match, seat));
  const { remainingMs, leftMs } = timeMove(match, seat, playedAt, reached);
  return { link, readyAt, moved, begun, remainingMs, leftMs };
}

/** The step that a seat's play leads to. Throws `Refused` or `ViewFault` if the play cannot stand. */
export function applyPlay(
  match: MatchState,
  request: PlayRequest,
  read: StepReader,
  now: number,
  limits: Limits,
): WithWarning<{ step: StoredStep }> {
  const { seat, play, playedAt, standIn = false } = request;
  const { game, header, step: before } = match;
  checkPlay(match, request, read);
  const restored = findRestoredStep(before, play, read);
  if (!('name' in play)) checkUndo(match, request, restored, read);
  const { result, warning } = reduce(match, seat, play, stacksFor(before, play, restored));

  const { state, log: entries } = toStored(result, limits);
  const made = { ...play, playerID: seat };
  const habits = habitsAfter(game.written, before.habits, [before.state, state], made);
  const hidesName =
    made.type === 'move' &&
    !game.permissive &&
    isSecretChoice(game.written, before.state.ctx, made);
  const log = hidesName ? entries.with(0, { ...entries[0], hidesName }) : entries;
  const reached = { state, habits, log };
  // A seat that is away must be able to come back to this step.
  if (game.hasSecrets) for (const id of Object.keys(header.seats)) viewOf(game, reached, id);

  const isAwaited = standingOf(match).awaited.includes(seat);
  const { missed, unattended } = standInCounts(match, seat, standIn);
  const { link, readyAt, moved, begun, remainingMs, leftMs } = restored
    ? progressBackTo(match, request, restored, now)
    : progressOnTo(match, request, reached, result, now);
  // Field by field: spreads would cost more than all that is worked out here.
  const step: StoredStep = {
    state,
    habits,
    log,
    at: now,
    keptOffer: offerKeptBy(match, seat, reached),
    timesAll: (header.clock && seatsToMove(state.ctx).length > 1) || undefined,
    lagMs: lagAfter(match, seat, now - playedAt),
    called: calledAfter(match, reached),
    reacted: isAwaited ? undefined : [...new Set([...(before.reacted ?? []), seat])],
    missed,
    unattended,
    link,
    readyAt,
    moved,
    begun,
    remainingMs,
    leftMs,
  };
  return { step, warning };
}
