// Who is at a match: attaching and closing its connections, and telling everybody who needs to know.

import type { PlayerID } from 'boardgame.io';
import { seatsToMove } from '../../../../games/traits';
import type { ServerFrame } from '../../../../protocol/frames';
import type { IntentFrame } from '../../../../protocol/intent';
import type { Limits } from '../../../../protocol/limits';
import { isPlaying } from '../../../../protocol/table';
import type { Listener, PresenceEvent } from '../../extension';
import { toRefusalInfo } from '../../log';
import { TokenBucket } from '../../rates';
import type { RefusalInfo } from '../../refused';
import { presenceFrame, type FrameSource } from '../core/frames';
import {
  hasSeatData,
  occupantOf,
  statusOf,
  type MatchHeader,
  type MatchState,
  type PresenceSnapshot,
} from '../core/model';
import type { Viewer } from '../core/views';
import { admitsVisibilityChange, chargeHello, hasVisitsLeft, withVisit } from './allowances';
import { prepareBroadcast, type Connection } from './connection';
import { Connections } from './connections';
import { Listeners } from './events';
import type { Room } from './room';

/**
 * Comings and goings that are told one by one. Each goes to every socket, so beyond that they are
 * told together, a little later: a loop of connects would be multiplied by the spectators.
 */
const FRAMES_PER_MINUTE = 60;
const FRAME_DELAY_MS = 1000;

/** When somebody last sat down, connected or left. */
export function lastArrivalOf({ header }: MatchState, { seats }: PresenceSnapshot): number {
  const departures = header.seats.map(({ leftAt = 0 }) => leftAt);
  return Math.max(header.activeAt, ...seats.values(), ...departures);
}

export class Presence {
  readonly connections: Connections;
  readonly #room: Room;
  readonly #limits: Limits;
  readonly #listeners = new Listeners<PresenceEvent>();
  readonly #frames = TokenBucket.perMinute(FRAMES_PER_MINUTE);
  /** The frame that is being held back: whom it is about, and the timer that sends it. */
  #held: { viewer: Viewer; timer: ReturnType<typeof setTimeout> } | undefined;

  constructor(room: Room, ctx: DurableObjectState) {
    this.#room = room;
    this.#limits = room.settings.limits;
    this.connections = new Connections(ctx, this.#limits, (slow) => this.disconnect(slow));
  }

  /** Listeners live in memory, so add them whenever the object is constructed. */
  onPresence(listener: Listener<PresenceEvent>): void {
    this.#listeners.add(listener);
  }

  /** Builds a frame for each connection, and returns a function that sends them all. */
  prepare(frameFor: FrameSource, ...except: (Connection | undefined)[]): () => void {
    const recipients = this.connections.all().filter((connection) => !except.includes(connection));
    return prepareBroadcast(recipients, (viewer) => this.#frameOrRefusal(frameFor, viewer));
  }

  /** Sends any frame that is being held back. An update is a difference to that, so call this first. */
  flush(): void {
    const held = this.#held;
    if (!held) return;
    clearTimeout(held.timer);
    this.#held = undefined;
    this.#sendPresence(held.viewer);
  }

  /** Sends a refusal that answers no frame, to a seat or to everybody. */
  tell(refusal: RefusalInfo, seat?: PlayerID): void {
    const connections = seat === undefined ? this.connections.all() : this.connections.of(seat);
    for (const connection of connections) if (!connection.awaitsHello) connection.refuse(refusal);
  }

  /** Passes an intent on. One that comes too late is no fault of the sender's, and is dropped. */
  relay(seat: PlayerID, intent: IntentFrame): void {
    const match = this.#room.requireMatch();
    const { _stateID, ctx } = match.step.state;
    const isToMove = seatsToMove(ctx).includes(seat) && isPlaying(match.header, seat);
    if (!isToMove || intent.stateID !== _stateID || statusOf(match) !== 'playing') return;
    const isShown = ({ attachment: { viewer, intents, hidden } }: Connection) =>
      intents && !hidden && viewer !== seat;
    const frame = { ...intent, playerID: seat };
    prepareBroadcast(this.connections.all().filter(isShown), () => frame)();
  }

  /** Notes how fast a connection shows the moves of bots, which may bring the next one forward. */
  setSpeed(connection: Connection, speed: number): void {
    this.connections.amend(connection, { speed });
    this.#room.scheduler.update();
  }

  /** Binds a connection to a seat whose credentials have been checked, or to none, and syncs it. */
  attach(connection: Connection, viewer: Viewer): void {
    const room = this.#room;
    const { header } = room.requireMatch();
    chargeHello(room.matchID, viewer, connection.address, this.#limits);
    this.connections.admit(connection, viewer);
    connection.send(this.#frameOrRefusal(room.syncFrames(), viewer));
    this.#announce(viewer, connection);
    room.scheduler.update();
    if (viewer === null) return;
    this.#emit(viewer, header);
    // A seat's only socket is counted as a visit when it closes. A further one is counted now.
    if (this.connections.of(viewer).length > 1) this.#noteVisit(viewer);
  }

  /** Syncs a connection again, which costs as much as a hello and is counted as one. */
  resync(connection: Connection): void {
    const { viewer, address } = connection.attachment;
    if (viewer === undefined) return;
    const room = this.#room;
    room.requireMatch();
    chargeHello(room.matchID, viewer, address, this.#limits);
    connection.send(this.#frameOrRefusal(room.syncFrames(), viewer));
  }

  /** Notes that a connection's page went out of view or came back. Other clients are not told. */
  setHidden(connection: Connection, hidden: boolean): void {
    if (Boolean(connection.attachment.hidden) === hidden) return;
    this.connections.amend(connection, { hidden });
    this.#room.scheduler.updateBot();
    const seat = connection.viewer;
    const header = this.#room.live?.header;
    // Counting it costs a row, so it is announced only where an extension has data for the seat.
    if (!header || typeof seat !== 'string' || !hasSeatData(occupantOf(header, seat))) return;
    if (!admitsVisibilityChange(header.matchID, seat, this.#limits)) return;
    this.#emit(seat, header);
    if (hidden) this.#noteVisit(seat);
  }

  /** Closes a connection and tells the others. If it was its seat's last, notes when it left. */
  disconnect(connection: Connection, refusal?: RefusalInfo, leftAt = Date.now()): void {
    this.connections.close(connection, refusal);
    const { viewer } = connection;
    const header = this.#room.live?.header;
    if (viewer === undefined || !header) return;
    if (viewer !== null) {
      if (this.connections.of(viewer).length === 0) {
        this.#noteVisit(viewer, leftAt, this.#cameOnlyToMove(viewer, connection));
      }
      // With the header from before this visit was counted, so the last allowed one is announced.
      this.#emit(viewer, header);
      this.#room.scheduler.updateBot();
    }
    this.#announce(viewer);
  }

  /** A socket whose other end has vanished never closes by itself. */
  disconnectSilent(): void {
    for (const [connection, heardAt] of this.connections.silent(Date.now())) {
      this.disconnect(connection, undefined, heardAt);
    }
  }

  /** For a match that is being deleted: nothing is stored or announced. */
  disconnectAll(refusal: RefusalInfo): void {
    for (const connection of this.connections.all()) this.connections.close(connection, refusal);
  }

  /** If the game has no view for spectators, they are sent away, and its players go on. */
  #frameOrRefusal(frameFor: FrameSource, viewer: Viewer): ServerFrame {
    try {
      return frameFor(viewer);
    } catch (error) {
      if (viewer !== null) throw error;
      return { type: 'refusal', ...toRefusalInfo(error, 'view', this.#room.matchID), final: true };
    }
  }

  #announce(viewer: Viewer, except?: Connection): void {
    if (!this.#held && this.#frames.take()) return this.#sendPresence(viewer, except);
    this.#held ??= { viewer, timer: setTimeout(() => this.flush(), FRAME_DELAY_MS) };
    // A seat's frame tells of all seats and of the spectators, and a spectator's of no seat.
    this.#held.viewer ??= viewer;
  }

  #sendPresence(viewer: Viewer, except?: Connection): void {
    const match = this.#room.live;
    const frame = match && presenceFrame(match, this.connections.presence(), viewer);
    if (frame) this.prepare(() => frame, except)();
  }

  /**
   * Whether a returning player made the last move and left, with no other player connected, as in a
   * slow game. Storing when they left would double that move's cost, and nobody is there to claim a
   * win by it. It is still stored if the step lists them as present, or it would pass for an outage.
   */
  #cameOnlyToMove(seat: PlayerID, { attachment: { since } }: Connection): boolean {
    const { header, step } = this.#room.requireMatch();
    const { leftAt = Infinity } = occupantOf(header, seat) ?? {};
    const hasMoved = step.link.by === seat && leftAt < since && since <= step.at;
    const isAlone = this.connections.presence().seats.size === 0;
    return hasMoved && isAlone && step.present?.[seat] === undefined;
  }

  #noteVisit(seat: PlayerID, leftAt?: number, isFree = false): void {
    const match = this.#room.requireMatch();
    let { header } = match;
    if (leftAt !== undefined) {
      const seats = header.seats.with(Number(seat), { ...occupantOf(header, seat), leftAt });
      header = { ...header, seats };
    }
    // Once the match is over nobody can claim a win, so the time is not worth a row.
    const store =
      statusOf(match) !== 'over' && !isFree && hasVisitsLeft(header, seat, this.#limits);
    this.#room.amendHeader(store ? withVisit(header, seat) : header, { store });
  }

  /** Listeners hear no more of a seat that has used up its visits. */
  #emit(seat: PlayerID, header: MatchHeader): void {
    if (!hasVisitsLeft(header, seat, this.#limits)) return;
    const connected = this.connections.of(seat).length > 0;
    this.#listeners.emit({ seat, connected }, header.matchID);
  }
}
