// A gateway's socket to one match. To the match it is a client like any other, but for its format.

import { waitUntil } from 'cloudflare:workers';
import {
  PING,
  PONG,
  PROTOCOL_VERSION,
  receiptFor,
  type ClientFrame,
  type ServerFrame,
} from '../../../protocol/frames';
import type { Refusal } from '../../../protocol/refusals';
import { toRefusalInfo } from '../log';
import { isFinal, RESYNC } from '../match/runtime/connection';
import { extensionUrl } from '../match/runtime/extensions';
import { matchStub } from '../match/runtime/stub';
import { chargeRequest } from '../quota';
import type { SyncEvent } from './events';
import type { Gateway } from './gateway';
import { decodePackets } from './packets';

/** Names the gateway's extension and its wire format. It is kept on sockets, so it never changes. */
export const GATEWAY = 'socket.io';

export interface LinkListener {
  /** The match has accepted the hello. */
  onOpen(): void;
  onRefusal(refusal: Refusal): void;
  onClose(): void;
}

export class MatchLink {
  /** From the first sync on. Frames that are sent before it would overtake the hello. */
  isOpen = false;
  readonly #gateway: Gateway;
  readonly #listener: LinkListener;
  #socket: WebSocket | undefined;
  #ended: Promise<unknown> | undefined;
  #isClosed = false;

  constructor(gateway: Gateway, gameName: string, sync: SyncEvent, listener: LinkListener) {
    this.#gateway = gateway;
    this.#listener = listener;
    this.#connect(gameName, sync).catch((error) => {
      if (this.#isClosed) return;
      const info = toRefusalInfo(error, 'connect');
      listener.onRefusal({ ...info, final: isFinal(info) });
    });
  }

  send(frame: ClientFrame): void {
    this.#write(JSON.stringify(frame));
  }

  /** The runtime answers this without waking the match, and notes that the client is still there. */
  heartbeat(): void {
    if (this.isOpen) this.#write(PING);
  }

  resync(): void {
    if (this.isOpen) this.#write(RESYNC);
  }

  /** The listener hears nothing more. */
  close(): void {
    this.#isClosed = true;
    this.isOpen = false;
    if (this.#socket?.readyState !== WebSocket.CLOSED) this.#socket?.close(1000);
    this.#socket = undefined;
    // The Worker's request ends with the client's socket, which would cut this one off as it closes.
    if (this.#ended) waitUntil(this.#ended);
  }

  async #connect(game: string, { matchID, ...seat }: SyncEvent): Promise<void> {
    const { address, settings } = this.#gateway;
    const headers = { Upgrade: 'websocket', 'CF-Connecting-IP': address };
    const request = new Request(extensionUrl(GATEWAY), { headers });
    chargeRequest(request, settings.limits);
    const response = await matchStub(settings, matchID).fetch(request);
    const socket = (this.#socket = response.webSocket!);
    socket.accept();
    const ended = (this.#ended = new Promise((resolve) => {
      for (const event of ['close', 'error'] as const) socket.addEventListener(event, resolve);
    }));
    if (this.#isClosed) return this.close();
    socket.addEventListener('message', ({ data }) => this.#receive(data as string));
    void ended.then(() => this.#isClosed || this.#listener.onClose());
    this.send({ ...seat, type: 'hello', protocol: PROTOCOL_VERSION, game, receipts: true });
  }

  #receive(text: string): void {
    if (this.#isClosed || text === PONG) return;
    if (text.startsWith('{')) return this.#handleFrame(JSON.parse(text));
    for (const packet of decodePackets(text)) this.#gateway.send(packet);
    if (this.isOpen) return;
    this.isOpen = true;
    this.#listener.onOpen();
  }

  #handleFrame(frame: ServerFrame): void {
    if (frame.type === 'refusal') this.#listener.onRefusal(frame);
    if (frame.type !== 'mark') return;
    // The client's reading is what counts: whatever it has not read is queued here.
    this.#gateway.pings.checkRead(() => this.#write(receiptFor(frame.mark)));
  }

  #write(text: string): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }
}
