// Moves, events, undo and redo: checks a seat's request, runs boardgame.io's reducer on it, and
// builds the step to store. This takes the place of boardgame.io's `Master`.

import type { ActionShape, PlayerID, State, Undo } from 'boardgame.io';
import { seatsToMove } from '../../../games/traits';
import { asJson } from '../../../protocol/json';
import type { Play } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';
import { sideOf } from '../../../protocol/table';
import type { HostedGame } from '../../hosted-game';
import { logError, withGameLogging } from '../../log';
import { Refused } from '../../refused';
import { remainingWithout, timeMove } from './clock';
import {
  begunSides,
  isBot,
  progressFields,
  sidesIn,
  type StepLink,
  type MatchState,
  type StoredStep,
  type StepReader,
} from './model';
import { offerKeptBy } from './offers';
import { toStored } from './size';
import { viewOf } from './views';

const ACTION_TYPES = { move: 'MAKE_MOVE', event: 'GAME_EVENT', undo: 'UNDO', redo: 'REDO' };

type Stacks = Pick<State, '_undo' | '_redo'>;

/**
 * Refuses what `Master` would silently ignore, and events and undos that the game did not enable.
 */
function checkPlay(match: MatchState, seat: PlayerID, play: Play): void {
  const { game } = match;
  const { ctx, _stateID } = match.step.state;
  if (ctx.gameover !== undefined) throw new Refused('match-over', 'The match is over');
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
    if (!game.events.has(play.name)) {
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

function invalidMoveRefusal({ game, step }: MatchState, seat: PlayerID, play: Play): Refused {
  let problem;
  try {
    // The game is given only this seat's view, so that its explanation cannot leak a secret.
    if (play.type === 'move')
      problem = game.table.checkMove?.(viewOf(game, step, seat).state, play);
  } catch {
    // Arguments that break a move may break its check too. The refusal stands unexplained.
  }
  return new Refused('invalid-move', problem?.message ?? `Invalid ${play.type}`, { problem });
}

function actionOf({ table }: HostedGame, playerID: PlayerID, play: Play): ActionShape.Any {
  const { name = null, args: sent = null } = 'name' in play ? play : {};
  const args = play.type === 'move' && table.usedArgs ? table.usedArgs(play) : sent;
  const payload = { type: name, args, playerID };
  return { type: ACTION_TYPES[play.type], payload } as ActionShape.Any;
}

/** The reducer's result, or nothing if the game refuses the action or throws at it. */
function reduce(match: MatchState, seat: PlayerID, play: Play, stacks: Stacks): State | undefined {
  const { state } = match.step;
  // A copy: boardgame.io writes into `ctx` and `plugins`, also on the way to refusing a move.
  const before = { ...state, ...asJson({ ctx: state.ctx, plugins: state.plugins }), ...stacks };
  try {
    const action = actionOf(match.game, seat, play);
    const { transients, ...after } = withGameLogging(match.header.matchID, () =>
      match.game.reduce(before, action),
    );
    return transients?.error ? undefined : after;
  } catch (error) {
    logError('move', match.header.matchID, error);
    return undefined;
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

/** The sides that have begun once `seat` has moved. A bot does not start a person's clock. */
function begunAfter(match: MatchState, seat: PlayerID): number[] {
  const { header } = match;
  const begun = begunSides(match);
  const side = sideOf({ sides: sidesIn(match) }, seat);
  const counts = !isBot(header, seat) || sidesIn(match)[side].every((id) => isBot(header, id));
  return counts && !begun.includes(side) ? [...begun, side].sort((a, b) => a - b) : begun;
}

export interface PlayRequest {
  seat: PlayerID;
  play: Play;
  /** When the play counts as made, for the clock. */
  playedAt: number;
}

/** The step that a seat's play leads to. Throws `Refused` if the play is not allowed. */
export function applyPlay(
  match: MatchState,
  { seat, play, playedAt }: PlayRequest,
  read: StepReader,
  now: number,
  limits: Limits,
): StoredStep {
  checkPlay(match, seat, play);
  const { game, header, step } = match;
  const restored = findRestoredStep(step, play, read);
  const result = reduce(match, seat, play, stacksFor(step, play, restored));
  if (!result) throw invalidMoveRefusal(match, seat, play);

  const from = step.state._stateID;
  const { state, log } = toStored(result, limits);
  const keptOffer = offerKeptBy(match, seat, state);
  const common = { state, log, at: now, keptOffer };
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
    sameTurn: result._undo.length > 1,
  };
  const windUpMs = isBot(header, seat) ? (game.table.windUpMs ?? 0) : 0;
  const moved = step.moved.includes(seat) ? step.moved : [...step.moved, seat];
  return {
    ...common,
    link,
    readyAt: now + Math.ceil(windUpMs + (game.table.playoutMs?.(state.G) ?? 0)),
    ...progressFields(match, moved, begunAfter(match, seat)),
    ...timeMove(match, seat, playedAt),
  };
}
