// Moves, events, undo and redo: checks a seat's request, runs boardgame.io's reducer on it, and
// builds the step to store. This takes the place of boardgame.io's `Master`.

import type { Ctx, PlayerID, Undo } from 'boardgame.io';
import { seatsToMove } from '../../../games/traits';
import type { Play } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';
import { isPlaying, outOf } from '../../../protocol/table';
import { Refused } from '../../refused';
import { remainingWithout, timeMove } from './clock';
import { playsOn, standInCounts } from './fallbacks';
import {
  begunSides,
  isBot,
  progressFields,
  sideOfSeat,
  sidesIn,
  type StepLink,
  type MatchState,
  type StoredStep,
  type StepReader,
} from './model';
import { offerKeptBy } from './offers';
import { reduce, type Stacks } from './reduce';
import { toStored } from './size';

/**
 * Refuses what `Master` would silently ignore, and events and undos that the game did not enable.
 */
function checkPlay(match: MatchState, { seat, play, standIn }: PlayRequest): void {
  const { game } = match;
  const { ctx, _stateID } = match.step.state;
  if (ctx.gameover !== undefined) throw new Refused('match-over', 'The match is over');
  if (!standIn && outOf(match.header, seat)) {
    throw new Refused('not-allowed', `Player ${seat} is out of the match`);
  }
  const toMove = seatsToMove(ctx);
  if (!toMove.includes(seat)) throw new Refused('not-your-turn', `Player ${seat} is not active`);

  let mayBeStale = false;
  if (play.type === 'move') {
    // `getMove` alone would also find what every object inherits, such as `toString`.
    const { moveNames, flow } = game.rules;
    const move = moveNames.includes(play.name) && flow.getMove(ctx, play.name, seat);
    if (!move) throw new Refused('unknown-move', `There is no move "${play.name}" now`);
    mayBeStale = typeof move === 'object' && Boolean(move.ignoreStaleStateID);
  } else if (play.type === 'event') {
    if (!standIn && !game.events.has(play.name)) {
      throw new Refused('not-allowed', `The game does not set events.${play.name} to true`);
    }
  } else if (!game.allowsUndo) {
    throw new Refused('not-allowed', 'The game does not set disableUndo to false');
  } else if (toMove.length > 1) {
    throw new Refused('not-allowed', `There is no ${play.type} while several players are active`);
  }

  if (play.stateID !== _stateID && !mayBeStale) {
    throw new Refused('stale-state', `The match is at state ${_stateID}, not ${play.stateID}`);
  }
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
  if (isPerson(seat) && playsOn(match.game, 'time')) return [...sidesIn(match).keys()];
  const side = sideOfSeat(match, seat);
  const counts = isPerson(seat) || !sidesIn(match)[side].some(isPerson);
  return counts && !begun.includes(side) ? [...begun, side].sort((a, b) => a - b) : begun;
}

/** The step's `called`, once a play has led to `after`. */
function calledAfter({ state: { ctx }, called }: StoredStep, after: Ctx): StoredStep['called'] {
  if (after.turn !== ctx.turn) return undefined;
  const before = seatsToMove(ctx);
  const added = seatsToMove(after).filter((seat) => !before.includes(seat));
  if (added.length === 0) return called;
  return { ...called, ...Object.fromEntries(added.map((id) => [id, (called?.[id] ?? 0) + 1])) };
}

export interface PlayRequest {
  seat: PlayerID;
  play: Play;
  /** When the play counts as made, for the clock. */
  playedAt: number;
  /** The host makes it for a seat that is out, or out of time. */
  standIn?: boolean;
}

/** The step that a seat's play leads to. Throws `Refused` if the play is not allowed. */
export function applyPlay(
  match: MatchState,
  request: PlayRequest,
  read: StepReader,
  now: number,
  limits: Limits,
): StoredStep {
  checkPlay(match, request);
  const { seat, play, playedAt, standIn = false } = request;
  const { game, header, step } = match;
  const restored = findRestoredStep(step, play, read);
  const result = reduce(match, seat, play, stacksFor(step, play, restored));

  const from = step.state._stateID;
  const { state, log } = toStored(result, limits);
  const keptOffer = offerKeptBy(match, seat, state);
  const common = {
    state,
    log,
    at: now,
    keptOffer,
    timesAll: (header.clock && seatsToMove(state.ctx).length > 1) || undefined,
    called: calledAfter(step, state.ctx),
    ...standInCounts(match, seat, standIn),
  };
  if (restored) {
    const link = play.type === 'undo' ? { ...restored.link, redo: from } : restored.link;
    return {
      ...common,
      link,
      readyAt: now,
      ...progressFields(match, restored.moved),
      remainingMs: remainingWithout(match, play.type === 'undo' ? [step] : [], playedAt),
      leftMs: restored.leftMs,
    };
  }

  const link: StepLink = {
    origin: state._stateID,
    from,
    by: seat,
    move: play.type === 'move' ? play.name : undefined,
    event: play.type === 'event' ? { name: play.name, args: play.args } : undefined,
    standIn: standIn || undefined,
    // A late seat that could undo the move made for it could hold the match up for ever.
    sameTurn: !standIn && result._undo.length > 1,
  };
  const windUpMs = isBot(header, seat) ? (game.table.windUpMs ?? 0) : 0;
  const moved = step.moved.includes(seat) ? step.moved : [...step.moved, seat];
  return {
    ...common,
    link,
    readyAt: now + Math.ceil(windUpMs + (game.table.playoutMs?.(state.G) ?? 0)),
    ...progressFields(match, moved, begunAfter(match, seat)),
    ...timeMove(match, seat, playedAt, state.ctx),
  };
}
