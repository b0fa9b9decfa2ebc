// One connection of a stock client, over either transport. It has a namespace for each game that
// the client uses, and each of those has a socket of its own to a match. So the pings, which need a
// timer, are sent from here, and the matches can hibernate.

import { PacketType } from 'socket.io-parser';
import { checkSize } from '../input';
import { toRefusalInfo } from '../log';
import { TokenBucket } from '../rates';
import { Refused, type RefusalInfo } from '../refused';
import { randomText } from '../secrets';
import { requireGame, type Settings } from '../settings';
import { parseEvent } from './events';
import { logRefusal } from './log';
import { Namespace } from './namespace';
import {
  binaryRefusal,
  decodePackets,
  encodePackets,
  parseMessage,
  toPacket,
  type Message,
  type Packet,
} from './packets';
import { Pings } from './pings';

/** Namespaces that a client may ask for in vain. A real one gives up on each at once. */
const MOST_UNKNOWN_NAMESPACES = 20;

/** The client's transport: a WebSocket, or polling. */
export interface Wire {
  send(packet: Packet): void;
  close(): void;
}

/** What a gateway needs to carry on a connection that began by polling. */
export interface Handover {
  /** Payloads to treat as if the client had just sent them. */
  payloads: string[];
  unansweredPings: number;
}

export class Gateway {
  readonly address: string;
  readonly settings: Settings;
  readonly pings: Pings;
  readonly #wire: Wire;
  readonly #namespaces = new Map<string, Namespace>();
  readonly #messages: TokenBucket;
  /** Messages that were refused as too many. When these run out too, the connection is closed. */
  readonly #excessMessages: TokenBucket;
  #unknownNamespaces = 0;
  #isClosed = false;

  constructor(wire: Wire, address: string, settings: Settings, handover?: Handover) {
    const { messageBurst, messagesPerSecond } = settings.limits;
    this.#wire = wire;
    this.address = address;
    this.settings = settings;
    this.#messages = new TokenBucket(messageBurst, messagesPerSecond);
    this.#excessMessages = TokenBucket.perMinute(messageBurst);
    this.pings = new Pings(this, handover?.unansweredPings);
    for (const payload of handover?.payloads ?? []) this.receive(payload);
  }

  /** Takes a socket's message, or the body of a POST. */
  receive(payload: unknown): void {
    let packets: Packet[];
    try {
      if (typeof payload !== 'string') throw binaryRefusal();
      checkSize(payload, this.settings.limits);
      packets = decodePackets(payload);
    } catch (error) {
      return this.#guarded(() => {
        throw error;
      });
    }
    for (const packet of packets) {
      if (packet.type === 'close') this.close();
      // The host asked for this one, so it must not use up what a player needs for moves.
      else if (packet.type === 'pong') this.pings.receivePong();
      else this.#guarded(() => this.#handle(packet));
    }
  }

  send(packet: Packet): void {
    if (!this.#isClosed) this.#wire.send(packet);
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.pings.stop();
    for (const namespace of this.#namespaces.values()) namespace.unlink();
    this.#wire.close();
  }

  /** The client has answered a periodic ping. With no namespace by now, it is of no use. */
  passOnHeartbeat(): void {
    for (const namespace of this.#namespaces.values()) namespace.heartbeat();
    if (this.#namespaces.size === 0) this.close();
  }

  /** Another gateway that is given this greets the client again, which makes it sync again. */
  connectPayloads(): string[] {
    const namespaces = [...this.#namespaces.keys()];
    return namespaces.map((nsp) => encodePackets([toPacket({ type: PacketType.CONNECT, nsp })]));
  }

  /** Counts one message against the rate, and runs `task` for it unless it is one too many. */
  #guarded(task: () => void): void {
    if (this.#isClosed) return;
    if (!this.#messages.take()) {
      const message = `At most ${this.settings.limits.messagesPerSecond} messages a second`;
      this.#refuse({ code: 'too-many-messages', message });
      if (!this.#excessMessages.take()) this.close();
      return;
    }
    try {
      task();
    } catch (error) {
      this.#refuse(toRefusalInfo(error, 'socket.io'));
    }
  }

  /** For a message whose namespace is not known. With none to tell, the connection is closed. */
  #refuse(refusal: RefusalInfo): void {
    for (const namespace of this.#namespaces.values()) namespace.refuse(refusal);
    if (this.#namespaces.size > 0) return;
    logRefusal(refusal, this);
    this.close();
  }

  #handle(packet: Packet): void {
    if (packet.type !== 'message') throw new Refused('malformed', 'That is not a message');
    const message = parseMessage(packet, this.settings.limits);
    const namespace = this.#namespaces.get(message.nsp);
    if (message.type === PacketType.CONNECT) return this.#connect(message.nsp);
    if (!namespace) throw new Refused('malformed', 'Connect to a namespace before using it');
    if (message.type !== PacketType.DISCONNECT) return this.#deliver(message, namespace);
    namespace.unlink();
    this.#namespaces.delete(message.nsp);
  }

  #deliver({ type, data }: Message, namespace: Namespace): void {
    try {
      if (type !== PacketType.EVENT) throw new Refused('unsupported', 'The host takes only events');
      namespace.handle(parseEvent(data));
    } catch (error) {
      namespace.refuse(toRefusalInfo(error, 'socket.io'));
    }
  }

  #connect(nsp: string): void {
    try {
      const { name } = requireGame(this.settings, nsp.slice(1));
      if (!this.#namespaces.has(nsp)) this.#namespaces.set(nsp, new Namespace(this, name));
      this.send(toPacket({ type: PacketType.CONNECT, nsp, data: { sid: randomText() } }));
    } catch (error) {
      const refusal = toRefusalInfo(error, 'socket.io');
      logRefusal(refusal, this);
      // The client gives this to its `connect_error` listeners, and does not try again.
      const data = { message: refusal.message, data: { code: refusal.code } };
      this.send(toPacket({ type: PacketType.CONNECT_ERROR, nsp, data }));
      if (++this.#unknownNamespaces > MOST_UNKNOWN_NAMESPACES) this.close();
    }
  }
}
