import type { ReadonlySignal } from '@preact/signals';
import type { LogEntry, PlayerID, State } from 'boardgame.io';
import { seatsToMove, type Move, type TableGame } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import type { Refusal } from '../../protocol/refusals';
import type { OutReason } from '../../protocol/table';
import type { Intent } from '../games/contract';
import type { Cursor } from './cursor';
import type { Viewer } from './engine';
import type { History, HistoryStep } from './history';
import type { PendingMove } from './pending-move';
import type { SharedDevice } from './shared-device';

export interface SessionPlayer {
  name?: string;
  /** The level, when a bot has the seat. */
  bot?: number;
  /** Whether an online seat is still to be taken. */
  free?: boolean;
  /** Absent where presence means nothing: in a local game, for a bot, or while offline. */
  connected?: boolean;
  /** The name of the one who played this seat before, and left it. */
  replaces?: string;
  /** Whether this player, shown in a replay or a result, no longer holds the seat. */
  left?: boolean;
  /** Why the seat's person plays no further, so that the host moves for it. */
  out?: OutReason;
}

/** What a board can do: a move, an event such as `endTurn`, or boardgame.io's own undo or redo. */
export type BoardAction = ({ type: 'move' | 'event' } & Move) | { type: 'undo' } | { type: 'redo' };

export type SeatAction = BoardAction & { playerID: PlayerID };

/** A session's own refusals have no more than a code. */
export type SessionRefusal = Pick<Refusal, 'code'> & Partial<Refusal>;

/**
 * One match as this screen takes part in it, online or local. A session uses no DOM and holds no
 * wording. Its getters read signals, so a component that reads one is redrawn when it changes.
 */
export interface Session {
  readonly game: TableGame;
  readonly history: History;
  readonly cursor: Cursor;
  readonly pending: PendingMove;
  readonly players: SessionPlayer[];
  /** The seats that win and lose together. */
  readonly sides: PlayerID[][];
  /** The seats that are played from this screen. */
  readonly mySeats: PlayerID[];
  /** Present where there are several of them. */
  readonly device?: SharedDevice;
  /** Whose view of the match is on the screen. */
  readonly viewer: Viewer;
  /** The seats that the game waits for at the latest step. Others may be free to react. */
  readonly awaited: PlayerID[];
  /** Whether the person at this screen may have the whole state, to link to it or play on from it. */
  readonly knowsAll: boolean;
  /** Whether the match is being played, and this screen would hear of a move. */
  readonly running: boolean;
  /** Whether a move would be taken now, if it were the turn of one of `mySeats`. */
  readonly ready: boolean;
  /** The latest refusal. It is a new object each time, also for the same code. */
  readonly refusal: ReadonlySignal<SessionRefusal | undefined>;
  /** What a player at another screen is preparing in the position shown. */
  readonly intent?: Intent;
  /** In the workbench: the match's whole state, and how to play on from one. */
  readonly positions?: { save(): Step; restore(position: unknown): void };
  /** Who played a step for its seat. */
  playerAt(seat: PlayerID, step: HistoryStep): SessionPlayer;
  play(action: SeatAction): void;
  /** Lets other screens see the move that the acting seat is preparing. */
  shareIntent?(intent: Intent): void;
  /** A step without what the game hides from `viewer`. Nothing else may reach the screen. */
  visible<Given extends Step>(step: Given): Given;
  /** boardgame.io's log up to a step, as `viewer` may see it. */
  logTo(step: Pick<HistoryStep, 'stateID'>): LogEntry[];
  /** The match as far as the person at this screen may know it. */
  visibleRecord(): MatchRecord;
  /** All that the session knows of the match. */
  record(): MatchRecord;
  /** The latest step as a state to try moves on. Absent unless the match runs only in this browser. */
  wholeState?(): State | undefined;
}

/** The seat of this screen that is to move, as far as the cursor has revealed the match. */
export function mySeatToMove({ cursor, mySeats, device, players }: Session): PlayerID | undefined {
  if (device) return device.mover.value;
  return seatsToMove(cursor.lastRevealed.value.ctx).find(
    (seat) => mySeats.includes(seat) && !players[Number(seat)].out,
  );
}

/** The seat that is to move, provided that the screen shows the present position in its view. */
export function actingSeat(session: Session): PlayerID | undefined {
  const { cursor, viewer } = session;
  const seat = mySeatToMove(session);
  return seat === viewer && cursor.caughtUp.value && cursor.atPresent.value ? seat : undefined;
}

/** The seats that are to play at a step. Of an earlier one, only who might have moved is known. */
export function seatsToPlay(session: Session, { ctx }: Pick<Step, 'ctx'>): PlayerID[] {
  const toMove = seatsToMove(ctx);
  const isLatest = toMove.length > 1 && ctx === session.history.latest.value.ctx;
  const awaited = isLatest ? toMove.filter((seat) => session.awaited.includes(seat)) : [];
  return awaited.length > 0 ? awaited : toMove;
}

/** The step that the one at this index was played from, unless the history has a gap there. */
export function stepBefore(session: Session, index: number): HistoryStep | undefined {
  const { [index - 1]: before, [index]: step } = session.history.steps.value;
  return before?.stateID === step.stateID - 1 ? session.visible(before) : undefined;
}

/** Does what a board asks, for the acting seat. A board may ask at any time, as in a replay. */
export function playAs(session: Session, action: BoardAction): void {
  const playerID = actingSeat(session);
  if (playerID !== undefined) session.pending.play({ ...action, playerID });
}

/**
 * The same for a board that may make several plays in one go, such as a move and the end of the turn.
 * They are all one seat's, even if the first is still playing out or has ended that seat's turn.
 */
export function playInOneGo(session: Session): (action: BoardAction) => void {
  let playerID: PlayerID | undefined;
  return (action) => {
    playerID ??= actingSeat(session);
    queueMicrotask(() => (playerID = undefined));
    const toMove = seatsToMove(session.history.latest.value.ctx);
    if (playerID !== undefined && toMove.includes(playerID))
      session.pending.play({ ...action, playerID });
  };
}
