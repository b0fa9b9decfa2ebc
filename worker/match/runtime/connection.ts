// The host's side of one socket: whose it is, how its frames are encoded, and its rate limits.

import type { ServerFrame } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';
import type { RefusalCode } from '../../../protocol/refusals';
import type { RefusalInfo } from '../../refused';
import { TokenBucket } from '../../token-bucket';
import type { FrameSource } from '../core/frames';
import type { Viewer } from '../core/views';

/** Refusals after which a client should reconnect, although its socket is closed. */
const TEMPORARY_REFUSALS: RefusalCode[] = ['unavailable', 'too-many-messages', 'too-many-requests'];

/**
 * A wire format. Its result must depend on the frame alone: it is shared among connections, and is
 * thrown away if the change that it tells of cannot be stored.
 */
export type FrameEncoder = (frame: ServerFrame) => string;

/** The format of docs/protocol.md. */
export const encodeJson: FrameEncoder = (frame) => JSON.stringify(frame);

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
  /** Absent until the hello, and never changed after it. */
  viewer?: Viewer;
  /** The client's page is out of view. */
  hidden?: boolean;
  owedPause?: OwedPause;
}

function refusalFrame({ code, message, problem }: RefusalInfo, final: boolean): ServerFrame {
  return { type: 'refusal', code, message, final, problem };
}

function closeWithRefusal(socket: WebSocket, refusal: RefusalInfo, encode: FrameEncoder): void {
  socket.send(encode(refusalFrame(refusal, !TEMPORARY_REFUSALS.includes(refusal.code))));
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
  readonly encode: FrameEncoder;
  // Hibernation refills these three, which a flood cannot use: it takes ten idle seconds.
  readonly messages: TokenBucket;
  /** Messages that were refused as too many. When these run out too, the socket is closed. */
  readonly excessMessages: TokenBucket;
  readonly chatLines: TokenBucket;
  /** Heartbeats do not count: the runtime answers those without waking the object. */
  lastMessageAt = 0;
  #attachment: Attachment;
  #isClosed = false;

  constructor(socket: WebSocket, attachment: Attachment, encode: FrameEncoder, limits: Limits) {
    this.socket = socket;
    this.#attachment = attachment;
    this.encode = encode;
    this.messages = new TokenBucket(limits.messageBurst, limits.messagesPerSecond);
    this.excessMessages = TokenBucket.perMinute(limits.messageBurst);
    this.chatLines = TokenBucket.perMinute(limits.chatLinesPerMinute);
  }

  get address(): string {
    return this.#attachment.address;
  }

  get since(): number {
    return this.#attachment.since;
  }

  /** `undefined` until the hello. */
  get viewer(): Viewer | undefined {
    return this.#attachment.viewer;
  }

  get hidden(): boolean {
    return this.#attachment.hidden ?? false;
  }

  get owedPause(): OwedPause | undefined {
    return this.#attachment.owedPause;
  }

  get awaitsHello(): boolean {
    return !this.#isClosed && this.viewer === undefined;
  }

  /** Keeps these fields on the socket. That is no write to storage, and costs no row. */
  remember(fields: Partial<Attachment>): void {
    this.#attachment = { ...this.#attachment, ...fields };
    this.socket.serializeAttachment(this.#attachment);
  }

  send(frame: ServerFrame): void {
    this.sendEncoded(this.encode(frame));
  }

  sendEncoded(message: string): void {
    try {
      this.socket.send(message);
    } catch {
      // The socket has just closed, and its close event is on the way.
    }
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
}

/**
 * Builds and encodes a frame for each connection that has said hello, and returns a function that
 * sends them all. Whatever can throw does so here, before anything is sent. A viewer's frame is
 * built once, and a frame is encoded once for each encoder, however many connections get it.
 */
export function prepareBroadcast(connections: Connection[], frameFor: FrameSource): () => void {
  const frames = new Map<Viewer, ServerFrame>();
  const encodings = new Map<FrameEncoder, Map<ServerFrame, string>>();
  const outbox: [Connection, string][] = [];
  for (const connection of connections) {
    const { viewer, encode } = connection;
    if (viewer === undefined) continue;
    const frame = getOrCreate(frames, viewer, frameFor);
    const messages = getOrCreate(encodings, encode, () => new Map<ServerFrame, string>());
    outbox.push([connection, getOrCreate(messages, frame, encode)]);
  }
  return () => {
    for (const [connection, message] of outbox) connection.sendEncoded(message);
  };
}

function getOrCreate<Key, Value>(map: Map<Key, Value>, key: Key, create: (key: Key) => Value) {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create(key)));
  return value;
}
