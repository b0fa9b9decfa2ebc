// The two layers of the wire. Engine.IO's packets keep a connection up, and those of type `message`
// each carry one of Socket.IO's, which belongs to a namespace.

import { decodePayload, encodePayload, type Packet } from 'engine.io-parser';
import { Decoder, Encoder, type Packet as Message } from 'socket.io-parser';
import { nestsWithin } from '../../../protocol/json';
import type { Limits } from '../../../protocol/limits';
import { Refused } from '../refused';
import { PING_INTERVAL_MS, PING_TIMEOUT_MS } from './pings';

export type { Message, Packet };

/** A move's arguments lie this much deeper in a stock client's event than in a frame. */
const EXTRA_NESTING = 2;

const encoder = new Encoder();

/** Packets as the text of one socket message or HTTP body. */
export function encodePackets(packets: Packet[]): string {
  let payload = '';
  // It calls back at once, unless a packet is binary.
  encodePayload(packets, (text) => (payload = text));
  return payload;
}

export function decodePackets(payload: string): Packet[] {
  try {
    return decodePayload(payload);
  } catch {
    // Only a packet in base64 can throw.
    throw binaryRefusal();
  }
}

export function binaryRefusal(): Refused {
  return new Refused('unsupported', 'Moves and chat lines must be JSON, without binary data');
}

/** The first packet of a connection. */
export function openPacket(sid: string, upgrades: string[], { messageBytes }: Limits): Packet {
  const timing = { pingInterval: PING_INTERVAL_MS, pingTimeout: PING_TIMEOUT_MS };
  const data = JSON.stringify({ sid, upgrades, ...timing, maxPayload: messageBytes });
  return { type: 'open', data };
}

export function toPacket(message: Message): Packet {
  return { type: 'message', data: encoder.encode(message)[0] };
}

/** The content of a `message` packet. Throws `Refused` if it is not plain JSON within the limits. */
export function parseMessage({ data }: Packet, { nesting }: Limits): Message {
  if (typeof data === 'object') throw binaryRefusal();
  let message: Message | undefined;
  try {
    new Decoder().on('decoded', (decoded) => (message = decoded)).add(data);
  } catch {
    throw new Refused('malformed', 'That is not a Socket.IO packet');
  }
  // The decoder is waiting for attachments.
  if (!message) throw binaryRefusal();
  if (nestsWithin(message.data, nesting + EXTRA_NESTING)) return message;
  throw new Refused('too-deep', `JSON may nest at most ${nesting} levels deep`);
}
