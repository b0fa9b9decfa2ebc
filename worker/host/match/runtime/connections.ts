// All the connections to one match, and the limits on their number and on what they have unread.

import type { PlayerID } from 'boardgame.io';
import { PING, PONG, PROTOCOL_VERSION } from '../../../../protocol/frames';
import type { Limits } from '../../../../protocol/limits';
import type { SeatPresence } from '../../extension';
import { Refused, type RefusalInfo } from '../../refused';
import type { PresenceSnapshot } from '../core/model';
import type { Viewer } from '../core/views';
import {
  Connection,
  encodeJson,
  protocolRefusal,
  type Attachment,
  type FrameEncoder,
} from './connection';
import { UnreadBudget, UnreadCounter } from './unread';

/** A socket that is silent for this long is dead. A hidden tab may beat only once a minute. */
export const SILENCE_MS = 75_000;

/** A page in view beats every five seconds, so after this long it is probably asleep. */
const ASLEEP_MS = 12_000;

/** A page in view that has been silent for this long has missed a beat. */
const MISSED_BEAT_MS = 6000;

/** Sockets that may await their hello, beyond as many as there may be spectators. */
const EXTRA_PENDING_SOCKETS = 64;

export class Connections {
  readonly #ctx: DurableObjectState;
  readonly #limits: Limits;
  readonly #bySocket = new Map<WebSocket, Connection>();
  readonly #budgets = new Map<Viewer, UnreadBudget>();
  /** Closing a socket does not empty its queue, so its counter stays until it has gone. */
  readonly #counters = new WeakMap<WebSocket, UnreadCounter>();
  readonly #encoders = new Map<string | undefined, FrameEncoder>();
  readonly #disconnect: (connection: Connection) => void;
  /** A cache, since every move asks several times. */
  #presence: PresenceSnapshot | undefined;

  /** `disconnect` is called for a connection that has too much unread, or was refused for good. */
  constructor(
    ctx: DurableObjectState,
    limits: Limits,
    disconnect: (connection: Connection) => void,
  ) {
    this.#disconnect = disconnect;
    this.#ctx = ctx;
    this.#limits = limits;
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    for (const socket of ctx.getWebSockets()) this.find(socket);
  }

  /** Adds a wire format for `accept`. Formats live in memory, so add it whenever the object wakes. */
  addFormat(name: string, encode: FrameEncoder): void {
    this.#encoders.set(name, encode);
    for (const connection of this.all())
      if (connection.attachment.format === name) connection.encoder = encode;
  }

  /**
   * A socket's connection, or nothing if the host has closed it. An unknown socket is restored from
   * its attachment: `getWebSockets` leaves out the one whose closing woke the object.
   */
  find(socket: WebSocket): Connection | undefined {
    if (!this.#bySocket.has(socket)) {
      const attachment: Attachment | null = socket.deserializeAttachment();
      if (!attachment) return undefined;
      const encode = this.#encoders.get(attachment.format) ?? encodeJson;
      const connection = new Connection(socket, attachment, encode, this.#limits);
      const { viewer, format, protocol = 1 } = attachment;
      // Another format is another protocol, with versions of its own.
      if (protocol !== PROTOCOL_VERSION && format === undefined) {
        connection.close(protocolRefusal(protocol).info);
        return undefined;
      }
      this.#bySocket.set(socket, connection);
      this.#presence = undefined;
      if (viewer !== undefined) this.#limitUnread(connection, viewer, { isNew: false });
    }
    return this.#bySocket.get(socket);
  }

  all(): Connection[] {
    return [...this.#bySocket.values()];
  }

  /**
   * Those of a seat, of spectators (`null`) or that await their hello (`undefined`), oldest first.
   */
  of(viewer: Viewer | undefined): Connection[] {
    const connections = this.all().filter((connection) => connection.viewer === viewer);
    return connections.sort((a, b) => a.attachment.since - b.attachment.since);
  }

  presence(): PresenceSnapshot {
    return (this.#presence ??= this.#findPresence());
  }

  /**
   * Always accepts the new socket, so that sockets which never say hello cannot keep a player out.
   */
  accept(address: string, format?: string): Response {
    const pending = this.of(undefined);
    if (pending.length >= this.#limits.spectators + EXTRA_PENDING_SOCKETS) this.close(pending[0]);
    const [client, server] = Object.values(new WebSocketPair());
    this.#ctx.acceptWebSocket(server);
    const attachment = { address, since: Date.now(), protocol: PROTOCOL_VERSION, format };
    server.serializeAttachment(attachment satisfies Attachment);
    this.find(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** Spectators and each seat have limits of their own, so that none can crowd out another. */
  admit(connection: Connection, viewer: Viewer): void {
    const { spectators, socketsPerSeat } = this.#limits;
    const peers = this.of(viewer);
    if (viewer === null && peers.length >= spectators) {
      throw new Refused('too-many-spectators', `At most ${spectators} may watch a match`);
    }
    if (!this.#budgetOf(viewer).hasRoomForSync()) {
      throw new Refused('match-busy', 'Other sockets have yet to read what they were sent');
    }
    if (viewer !== null && peers.length >= Math.max(socketsPerSeat, 1)) {
      this.close(peers[0], { code: 'replaced', message: 'The seat is open in a newer tab' });
    }
    this.amend(connection, { viewer });
    this.#limitUnread(connection, viewer, { isNew: true });
  }

  /** Changes what `presence` is worked out from. */
  amend(connection: Connection, fields: Pick<Attachment, 'viewer' | 'hidden' | 'speed'>): void {
    connection.remember(fields);
    this.#presence = undefined;
  }

  close(connection: Connection, refusal?: RefusalInfo): void {
    this.#bySocket.delete(connection.socket);
    this.#presence = undefined;
    connection.close(refusal);
  }

  /** The other end has closed this socket, or vanished. */
  release(socket: WebSocket): void {
    this.#counters.get(socket)?.release();
  }

  /** Those whose heartbeat has stopped, each with the time when it was last heard from. */
  silent(now: number): [Connection, number][] {
    return this.all().flatMap((connection): [Connection, number][] => {
      const heardAt = this.#heardAt(connection);
      return now - heardAt > SILENCE_MS ? [[connection, heardAt]] : [];
    });
  }

  presenceOf(seat: PlayerID): SeatPresence {
    const connections = this.of(seat);
    const inView = connections.filter(({ attachment }) => !attachment.hidden);
    const silentMs = Date.now() - Math.max(...inView.map((page) => this.#heardAt(page)));
    const connected = connections.length > 0;
    return { connected, watching: silentMs < ASLEEP_MS, hasMissedBeat: silentMs > MISSED_BEAT_MS };
  }

  #budgetOf(viewer: Viewer): UnreadBudget {
    const budget = this.#budgets.get(viewer) ?? new UnreadBudget(viewer, this.#limits);
    this.#budgets.set(viewer, budget);
    return budget;
  }

  #limitUnread(connection: Connection, viewer: Viewer, { isNew }: { isNew: boolean }): void {
    const { socket } = connection;
    const counter = new UnreadCounter(this.#budgetOf(viewer), connection.attachment, { isNew });
    this.#counters.set(socket, counter);
    // Not at once: the others must get the frame that is being sent before they hear of this.
    connection.limitUnread(counter, () =>
      queueMicrotask(() => this.#bySocket.has(socket) && this.#disconnect(connection)),
    );
  }

  #findPresence(): PresenceSnapshot {
    const presence: PresenceSnapshot = { seats: new Map(), spectators: 0 };
    for (const { attachment } of this.#bySocket.values()) {
      const { viewer, since, hidden, speed = 1 } = attachment;
      if (viewer === null) presence.spectators++;
      if (typeof viewer !== 'string') continue;
      presence.seats.set(viewer, Math.min(since, presence.seats.get(viewer) ?? Infinity));
      if (!hidden) presence.speed = Math.min(speed, presence.speed ?? Infinity);
    }
    return presence;
  }

  #heardAt({ socket, lastMessageAt, attachment }: Connection): number {
    const heartbeatAt = this.#ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime() ?? 0;
    return Math.max(heartbeatAt, lastMessageAt, attachment.since);
  }
}
