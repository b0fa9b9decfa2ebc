import { PING, PONG, type ServerFrame } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';
import type { RefusalCode } from '../../../protocol/refusals';
import { Allowance } from '../../token-bucket';
import { Refused, type Grounds } from '../../refused';
import type { Presence } from '../core/table';
import type { Viewer } from '../core/views';

/** Longer than the minute to which browsers slow the heartbeat of a hidden tab. */
const SILENCE_MS = 75_000;

/** Room for sockets that have yet to say hello, beyond a full house arriving at once. */
const DOORWAY = 64;

/** A socket is closed after these too, but a client should come back. */
const PASSING: RefusalCode[] = ['unavailable', 'too-many-messages'];

/** Kept in the socket's attachment, where it outlasts hibernation. */
interface Identity {
  address: string;
  since: number;
  /** Absent until the hello, and never changed after it. */
  viewer?: Viewer;
}

function refusalFrame({ code, message, problem }: Grounds, final: boolean): ServerFrame {
  return { type: 'refusal', code, message, final, problem };
}

function closeWith(socket: WebSocket, grounds: Grounds): void {
  socket.send(JSON.stringify(refusalFrame(grounds, !PASSING.includes(grounds.code))));
  socket.close(1008, grounds.code);
}

/** Accepts a socket only to say why it is closed. */
export function turnAway(grounds: Grounds): Response {
  const [client, server] = Object.values(new WebSocketPair());
  server.accept();
  closeWith(server, grounds);
  return new Response(null, { status: 101, webSocket: client });
}

export class Guest {
  readonly socket: WebSocket;
  identity: Identity;
  /** These start full after hibernation, which takes longer than a flood would wait. */
  readonly messages: Allowance;
  readonly excessMessages: Allowance;
  readonly chatLines: Allowance;
  heardAt = 0;

  constructor(socket: WebSocket, identity: Identity, limits: Limits) {
    this.socket = socket;
    this.identity = identity;
    this.messages = new Allowance(limits.messageBurst, limits.messagesPerSecond);
    this.excessMessages = Allowance.perMinute(limits.messageBurst);
    this.chatLines = Allowance.perMinute(limits.chatLinesPerMinute);
  }

  get viewer(): Viewer | undefined {
    return this.identity.viewer;
  }

  send(frame: ServerFrame | string): void {
    try {
      this.socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
    } catch {
      // It has just closed, and the event that says so is on its way.
    }
  }

  refuse(grounds: Grounds): void {
    this.send(refusalFrame(grounds, false));
  }
}

/** The sockets of one match. */
export class Guests {
  readonly #ctx: DurableObjectState;
  readonly #limits: Limits;
  readonly #bySocket = new Map<WebSocket, Guest>();

  constructor(ctx: DurableObjectState, limits: Limits) {
    this.#ctx = ctx;
    this.#limits = limits;
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    for (const socket of ctx.getWebSockets()) this.find(socket);
  }

  /** Nothing for a socket that was dismissed. The one whose close wakes the object is not listed. */
  find(socket: WebSocket): Guest | undefined {
    if (!this.#bySocket.has(socket)) {
      const identity: Identity | null = socket.deserializeAttachment();
      if (identity) this.#bySocket.set(socket, new Guest(socket, identity, this.#limits));
    }
    return this.#bySocket.get(socket);
  }

  all(): Guest[] {
    return [...this.#bySocket.values()];
  }

  /** Those that have said hello. */
  audience(): Guest[] {
    return this.all().filter(({ viewer }) => viewer !== undefined);
  }

  /** Oldest first. */
  of(viewer: Viewer | undefined): Guest[] {
    const guests = this.all().filter((guest) => guest.viewer === viewer);
    return guests.sort((a, b) => a.identity.since - b.identity.since);
  }

  presence(): Presence {
    const presence: Presence = { seats: new Map(), spectators: 0 };
    for (const { viewer, identity } of this.#bySocket.values()) {
      if (viewer === null) presence.spectators++;
      else if (viewer !== undefined) {
        presence.seats.set(
          viewer,
          Math.min(identity.since, presence.seats.get(viewer) ?? Infinity),
        );
      }
    }
    return presence;
  }

  /** The newest socket always gets in, so those that never speak cannot keep a player out. */
  accept(address: string): Response {
    const strangers = this.of(undefined);
    if (strangers.length >= this.#limits.spectators + DOORWAY) this.dismiss(strangers[0]);
    const [client, server] = Object.values(new WebSocketPair());
    this.#ctx.acceptWebSocket(server);
    server.serializeAttachment({ address, since: Date.now() } satisfies Identity);
    this.find(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** Spectators and each seat are counted apart, so none can crowd out another. */
  admit(guest: Guest, viewer: Viewer): void {
    const { spectators, socketsPerSeat } = this.#limits;
    const peers = this.of(viewer);
    if (viewer === null && peers.length >= spectators) {
      throw new Refused('too-many-spectators', `At most ${spectators} may watch a match`);
    }
    if (viewer !== null && peers.length >= Math.max(socketsPerSeat, 1)) {
      this.dismiss(peers[0], { code: 'replaced', message: 'The seat is open in a newer tab' });
    }
    guest.identity = { ...guest.identity, viewer };
    guest.socket.serializeAttachment(guest.identity);
  }

  dismiss({ socket }: Guest, grounds?: Grounds): void {
    this.#bySocket.delete(socket);
    try {
      socket.serializeAttachment(null);
      if (grounds) closeWith(socket, grounds);
      // Also answers the client's own close, which would otherwise hang until it times out.
      else socket.close(1000);
    } catch {
      // It is closed already.
    }
  }

  /** Those whose heartbeat has stopped, each with the time when it was last heard. */
  silent(now: number): [Guest, number][] {
    return this.all().flatMap((guest): [Guest, number][] => {
      const beat = this.#ctx.getWebSocketAutoResponseTimestamp(guest.socket)?.getTime() ?? 0;
      const heardAt = Math.max(beat, guest.heardAt, guest.identity.since);
      return now - heardAt > SILENCE_MS ? [[guest, heardAt]] : [];
    });
  }
}
