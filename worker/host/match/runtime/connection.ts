// The host's side of one socket: whose it is, how its frames are encoded, and its rate limits.

import { PROTOCOL_VERSION, type ServerFrame } from '../../../../protocol/frames';
import { byteLength } from '../../../../protocol/json';
import type { Limits } from '../../../../protocol/limits';
import type { RefusalCode } from '../../../../protocol/refusals';
import { toShorthand } from '../../../../protocol/shorthand';
import { TokenBucket } from '../../rates';
import { Refused, type RefusalInfo } from '../../refused';
import { inPages, type FrameSource } from '../core/frames';
import type { Viewer } from '../core/views';
import type { UnreadCounter } from './unread';

/** Refusals after which a client should reconnect, although its socket is closed. */
const TEMPORARY_REFUSALS: RefusalCode[] = [
  'unavailable',
  'too-many-messages',
  'too-many-requests',
  'match-busy',
];

/** Whether a socket that was closed with this refusal would only be refused again. */
export function isFinal({ code }: RefusalInfo): boolean {
  return !TEMPORARY_REFUSALS.includes(code);
}

/** For a client of another protocol. A newer one tries again: a deploy reaches a busy match last. */
export function protocolRefusal(protocol: unknown): Refused {
  return Number(protocol) > PROTOCOL_VERSION
    ? new Refused('unavailable', `The host still speaks protocol ${PROTOCOL_VERSION}: try again`)
    : new Refused('outdated-protocol', `The host speaks protocol ${PROTOCOL_VERSION}: reload`);
}

/**
 * A wire format. Its result must depend on the frame alone: it is shared among connections, and is
 * thrown away if the change that it tells of cannot be stored. An empty result is not sent.
 */
export type FrameEncoder = (frame: ServerFrame) => string;

/** The bare text with which a socket of another format asks for a new sync. */
export const RESYNC = 'sync';

/** The format of docs/reference/protocol.md. */
export const encodeJson: FrameEncoder = (frame) => JSON.stringify(frame);

/** Only updates gain enough by it. */
const encodeShorthand: FrameEncoder = (frame) =>
  frame.type === 'update' ? toShorthand(encodeJson(frame)) : encodeJson(frame);

/** A pause of the clock that a player is owed: at which state, from when, and for how long. */
export interface OwedPause {
  stateID: number;
  from: number;
  forMs: number;
}

/** Kept on the socket, where it outlasts hibernation. Its field names never change. */
export interface Attachment {
  address: string;
  /** When the socket was accepted. */
  since: number;
  /** That of the host that accepted it, by default 1. A socket can outlast a deploy. */
  protocol?: number;
  /** Absent until the hello, and never changed after it. */
  viewer?: Viewer;
  /** The client's page is out of view. */
  hidden?: boolean;
  owedPause?: OwedPause;
  /** What the client said in its hello that it understands. */
  pages?: boolean;
  receipts?: boolean;
  intents?: boolean;
  shorthand?: boolean;
  wakes?: boolean;
  /** From its last `pace` frame. */
  speed?: number;
  /** The name of its wire format, unless that is JSON. */
  format?: string;
}

/** A frame as the messages that carry it, with their size in UTF-8. */
interface EncodedFrame {
  messages: string[];
  bytes: number;
  /** It is a final refusal, after which the socket is closed. */
  isLast?: boolean;
}

/** What a frame was encoded from, and the result. */
interface Encoding {
  frame: ServerFrame;
  encode: FrameEncoder;
  paged: boolean;
  encoded: EncodedFrame;
}

function encodeFrame(frame: ServerFrame, encode: FrameEncoder, paged = false): EncodedFrame {
  const frames = paged && frame.type === 'sync' ? inPages(frame) : [frame];
  const messages = frames.map((part) => encode(part)).filter((text) => text !== '');
  const bytes = messages.reduce((sum, text) => sum + byteLength(text), 0);
  return { messages, bytes, isLast: frame.type === 'refusal' && frame.final };
}

function refusalFrame({ code, message, problem }: RefusalInfo, final: boolean): ServerFrame {
  return { type: 'refusal', code, message, final, problem };
}

function closeWithRefusal(socket: WebSocket, refusal: RefusalInfo, encode: FrameEncoder): void {
  socket.send(encode(refusalFrame(refusal, isFinal(refusal))));
  socket.close(1008, refusal.code);
}

/** Accepts a socket only to send the refusal: a page cannot read the status of a failed upgrade. */
export function rejectUpgrade(refusal: RefusalInfo): Response {
  const [client, server] = Object.values(new WebSocketPair());
  server.accept();
  closeWithRefusal(server, refusal, encodeJson);
  return new Response(null, { status: 101, webSocket: client });
}

export class Connection {
  readonly socket: WebSocket;
  /** That of its wire format. */
  encoder: FrameEncoder;
  // Hibernation refills these three, which a flood cannot use: it takes ten idle seconds.
  readonly messages: TokenBucket;
  readonly intents: TokenBucket;
  /** Messages that were refused or dropped as too many. When these run out too, the socket is closed. */
  readonly excessMessages: TokenBucket;
  /** Heartbeats do not count: the runtime answers those without waking the object. */
  lastMessageAt = 0;
  /** Change it only through `remember`. */
  attachment: Readonly<Attachment>;
  #isClosed = false;
  #unread: UnreadCounter | undefined;
  #onStop: (() => void) | undefined;
  /** A frame was left out, or was a final refusal, so no later one would make sense. */
  #hasStopped = false;

  constructor(socket: WebSocket, attachment: Attachment, encode: FrameEncoder, limits: Limits) {
    this.socket = socket;
    this.attachment = attachment;
    this.encoder = encode;
    this.messages = new TokenBucket(limits.messageBurst, limits.messagesPerSecond);
    this.intents = new TokenBucket(limits.intentBurst, limits.intentsPerSecond);
    this.excessMessages = TokenBucket.perMinute(limits.messageBurst);
  }

  get encode(): FrameEncoder {
    return this.attachment.shorthand && this.encoder === encodeJson
      ? encodeShorthand
      : this.encoder;
  }

  get address(): string {
    return this.attachment.address;
  }

  /** `undefined` until the hello. */
  get viewer(): Viewer | undefined {
    return this.attachment.viewer;
  }

  get awaitsHello(): boolean {
    return !this.#isClosed && this.viewer === undefined;
  }

  /** Keeps these fields on the socket. That is no write to storage, and costs no row. */
  remember(fields: Partial<Attachment>): void {
    this.attachment = { ...this.attachment, ...fields };
    this.socket.serializeAttachment(this.attachment);
  }

  send(frame: ServerFrame): void {
    this.sendEncoded(encodeFrame(frame, this.encode, this.attachment.pages));
  }

  sendEncoded({ messages, bytes, isLast }: EncodedFrame): void {
    if (this.#hasStopped) return;
    if (this.#unread?.add(bytes) === false) return this.#stop();
    for (const message of messages) this.#write(message);
    if (isLast) this.#stop();
    else this.#markIfDue();
  }

  /**
   * Counts what is sent from now on. When the counter refuses a frame, or after a final refusal,
   * sending stops for good, and `onStop` is called.
   */
  limitUnread(counter: UnreadCounter, onStop: () => void): void {
    this.#unread = counter;
    this.#onStop = onStop;
  }

  /** Whether this message is the receipt that the host is waiting for. */
  takeReceipt(message: unknown): boolean {
    if (!this.#unread?.confirm(message)) return false;
    this.#markIfDue();
    return true;
  }

  /** Sends a refusal, and stays open. */
  refuse(refusal: RefusalInfo): void {
    this.send(refusalFrame(refusal, false));
  }

  /** Also clears the attachment, so that the socket's remaining events are ignored. */
  close(refusal?: RefusalInfo): void {
    this.#isClosed = true;
    try {
      this.socket.serializeAttachment(null);
      if (refusal) closeWithRefusal(this.socket, refusal, this.encode);
      // This also answers the client's own close, which would otherwise hang until it times out.
      else this.socket.close(1000);
    } catch {
      // The socket is closed already.
    }
  }

  #stop(): void {
    this.#hasStopped = true;
    this.#onStop?.();
  }

  #markIfDue(): void {
    const mark = this.#unread?.takeMark();
    if (mark) this.#write(this.encode({ type: 'mark', mark }));
  }

  #write(message: string): void {
    try {
      this.socket.send(message);
    } catch {
      // The socket has just closed, and its close event is on the way.
    }
  }
}

/**
 * Builds and encodes a frame for each connection that has said hello, and returns a function that
 * sends them all. Whatever can throw does so here, before anything is sent. A viewer's frame is
 * built once, and a frame is encoded once for each encoder, however many connections get it.
 */
export function prepareBroadcast(connections: Connection[], frameFor: FrameSource): () => void {
  const frames = new Map<Viewer, ServerFrame>();
  const encodings: Encoding[] = [];
  const deliveries = connections.map(({ attachment: { viewer, pages }, encode }) => {
    if (viewer === undefined) return undefined;
    const frame = frames.get(viewer) ?? frames.set(viewer, frameFor(viewer)).get(viewer)!;
    const paged = frame.type === 'sync' && pages === true;
    const isSame = (made: Encoding) =>
      made.frame === frame && made.encode === encode && made.paged === paged;
    if (!encodings.some(isSame))
      encodings.push({ frame, encode, paged, encoded: encodeFrame(frame, encode, paged) });
    return encodings.find(isSame)!.encoded;
  });
  return () => deliveries.forEach((encoded, at) => encoded && connections[at].sendEncoded(encoded));
}
