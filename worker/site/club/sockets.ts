// The sockets of a club's pages: who is on each, and sending to them. They outlast hibernation.

import { CLUB_LIMITS, type ClubServerFrame, type MemberID } from '../../../protocol/club/club';
import { PING, PONG } from '../../../protocol/frames';
import { isFinal } from '../../host/match/runtime/connection';
import { SILENCE_MS } from '../../host/match/runtime/connections';
import type { RefusalInfo } from '../../host/refused';

/** Stored with each socket. */
export interface Visitor {
  address: string;
  since: number;
  /** Set by its hello. Until then it is sent nothing. */
  isSynced?: boolean;
  keyHash?: string;
  memberID?: MemberID;
}

/** Comings and goings within this time are told together, since a whole room reconnects at once. */
const PRESENCE_DELAY_MS = 250;

export class ClubSockets {
  readonly #ctx: DurableObjectState;
  #isPresenceHeld = false;

  constructor(ctx: DurableObjectState) {
    this.#ctx = ctx;
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
  }

  /** Oldest first. Those that have fallen silent are closed: a phone that sleeps sends no close. */
  all(): [WebSocket, Visitor][] {
    const open: [WebSocket, Visitor][] = [];
    for (const socket of this.#ctx.getWebSockets()) {
      const visitor: Visitor | null = socket.deserializeAttachment();
      if (!visitor) continue;
      const beatAt = this.#ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime() ?? 0;
      if (Date.now() - Math.max(beatAt, visitor.since) > SILENCE_MS) this.close(socket);
      else open.push([socket, visitor]);
    }
    return open.sort(([, a], [, b]) => a.since - b.since);
  }

  here(): MemberID[] {
    return [...new Set(this.all().flatMap(([, { memberID }]) => memberID ?? []))];
  }

  /** Always accepts, so that sockets which never say hello cannot keep a member out. */
  accept(address: string): Response {
    this.#makeRoom(({ isSynced }) => !isSynced, CLUB_LIMITS.members * 2, {
      code: 'match-busy',
      message: 'Too many sockets have yet to say hello',
    });
    const [client, server] = Object.values(new WebSocketPair());
    this.#ctx.acceptWebSocket(server);
    server.serializeAttachment({ address, since: Date.now() } satisfies Visitor);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** Notes whose a socket is. One too many of a member's, or of the guests', replaces the oldest. */
  admit(socket: WebSocket, visitor: Visitor): void {
    const { keyHash } = visitor;
    socket.serializeAttachment({ ...visitor, isSynced: false });
    this.#makeRoom(
      (other) => Boolean(other.isSynced) && other.keyHash === keyHash,
      keyHash ? CLUB_LIMITS.socketsPerMember : CLUB_LIMITS.guests,
      { code: 'replaced', message: 'The club is open in too many other places' },
    );
    socket.serializeAttachment({ ...visitor, isSynced: true });
    if (visitor.memberID) this.#tellPresence();
  }

  send(socket: WebSocket, frame: ClubServerFrame): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
  }

  /** `frameFor` gives nothing for a visitor who is not to be told. */
  broadcast(frameFor: (visitor: Visitor, socket: WebSocket) => ClubServerFrame | void): void {
    for (const [socket, visitor] of this.all()) {
      const frame = visitor.isSynced && frameFor(visitor, socket);
      if (frame) this.send(socket, frame);
    }
  }

  close(socket: WebSocket, refusal?: RefusalInfo): void {
    const visitor: Visitor | null = socket.deserializeAttachment();
    if (!visitor) return;
    socket.serializeAttachment(null);
    if (refusal) this.send(socket, { type: 'refusal', ...refusal, final: isFinal(refusal) });
    socket.close(refusal ? 1008 : 1000, refusal?.code);
    if (visitor.memberID) this.#tellPresence();
  }

  #makeRoom(isPeer: (visitor: Visitor) => boolean, most: number, refusal: RefusalInfo): void {
    const peers = this.all().filter(([, visitor]) => isPeer(visitor));
    if (peers.length >= most) this.close(peers[0][0], refusal);
  }

  #tellPresence(): void {
    if (this.#isPresenceHeld) return;
    this.#isPresenceHeld = true;
    setTimeout(() => {
      const here = this.here();
      this.#isPresenceHeld = false;
      this.broadcast(() => ({ type: 'here', here }));
    }, PRESENCE_DELAY_MS);
  }
}
