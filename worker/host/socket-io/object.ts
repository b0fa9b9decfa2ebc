// The match object with what stock clients need. As a match, it takes the sockets of gateways. The
// same class keeps polling sessions, under a name that no match has, so that they need no binding.
//
// The public methods are called across a deploy, so they never change: see ../rpc.ts.

import type { Connection } from '../match/runtime/connection';
import { MatchObject } from '../match/runtime/object';
import { addressOf } from '../quota';
import { toRefusalInfo } from '../refused';
import { stubOf, type Reply, type Stub } from '../rpc';
import type { HostEnv, Settings } from '../settings';
import { encodeForGateway } from './events';
import type { Handover } from './gateway';
import { LINK_URL, RESYNC } from './link';
import type { LinePrinter } from './log';
import { PollingSessions } from './polling';

/** Kept on sockets, so it never changes. */
const FORMAT = 'socket.io';

export class SocketIOMatchObject extends MatchObject implements LinePrinter {
  readonly #sessions: PollingSessions;

  constructor(ctx: DurableObjectState, settings: Settings) {
    super(ctx, settings);
    const { room } = this;
    this.#sessions = new PollingSessions(settings);
    room.attendance.connections.addFormat(FORMAT, (frame) =>
      encodeForGateway(frame, room.matchID, () => room.stored!.game.name),
    );
  }

  /** A gateway says hello at once, so it is told only then if there is no match. */
  override fetch(request: Request): Response {
    if (request.url !== LINK_URL) return super.fetch(request);
    return this.room.attendance.connections.accept(addressOf(request), FORMAT);
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const connection = message === RESYNC && this.room.attendance.connections.find(socket);
    if (connection && connection.format === FORMAT) return this.#resync(connection);
    return super.webSocketMessage(socket, message);
  }

  openSession(address: string): Promise<Reply<string>> {
    return this.#reply(() => this.#sessions.open(address));
  }

  postToSession(sid: string, payload: string): Promise<Reply<void>> {
    return this.#reply(() => this.#sessions.require(sid).post(payload));
  }

  pollSession(sid: string): Promise<Reply<string>> {
    return this.#reply(() => this.#sessions.require(sid).poll());
  }

  probeSession(sid: string): Promise<Reply<void>> {
    return this.#reply(() => this.#sessions.require(sid).probe());
  }

  handOverSession(sid: string): Promise<Reply<Handover>> {
    return this.#reply(() => this.#sessions.require(sid).handOver());
  }

  printLine(line: string): void {
    console.warn(line);
  }

  async #resync(connection: Connection): Promise<void> {
    const { room } = this;
    try {
      room.settleFlag();
      room.attendance.resync(connection);
    } catch (error) {
      room.attendance.disconnect(connection, toRefusalInfo(error, 'message', room.matchID));
    }
    await this.messages.charge(connection, 'messagesPerMinute');
  }

  async #reply<Value>(task: () => Value | Promise<Value>): Promise<Reply<Value>> {
    try {
      return { value: await task() };
    } catch (error) {
      return { grounds: toRefusalInfo(error, 'socket.io') };
    }
  }
}

/**
 * The object that keeps a client's session. Clients share one, since an object that is awake is
 * billed by the second, but each continent has its own, since they wait for it.
 */
export function sessionsFor(request: Request, env: HostEnv): Stub<SocketIOMatchObject> {
  const { continent = '' } = (request.cf ?? {}) as { continent?: string };
  return stubOf(env.MATCHES, `socket.io/${continent}`);
}
