import type { PlayerID } from 'boardgame.io';
import * as v from 'valibot';
import { PROTOCOL_VERSION, type ClientFrame, type Hello } from '../../../protocol/frames';
import { lengthOf } from '../../../protocol/limits';
import { anyHelloSchema, clientFrameSchema } from '../../../protocol/schemas';
import type { TableAction } from '../../../protocol/table';
import { conform, readMessage } from '../../input';
import { groundsOf, Refused } from '../../refused';
import { hashOf } from '../../secrets';
import { changeAfter } from '../core/actions';
import type { Guest } from './connections';
import type { Room } from './room';
import { checkClaim } from '../core/seats';
import { makeRematch } from './rematch';

function readFrame(room: Room, message: string | ArrayBuffer): ClientFrame {
  return conform(
    clientFrameSchema,
    readMessage(message, room.settings.limits),
    'malformed',
    'frame',
  );
}

function readHello(room: Room, message: string | ArrayBuffer): Hello {
  const frame = readMessage(message, room.settings.limits);
  // Looked at first, since a tab from before a deploy may write the rest differently.
  if (v.is(anyHelloSchema, frame) && frame.protocol !== PROTOCOL_VERSION) {
    throw new Refused('outdated-protocol', `The host speaks protocol ${PROTOCOL_VERSION}: reload`);
  }
  const hello = conform(clientFrameSchema, frame, 'malformed', 'frame');
  if (hello.type === 'hello') return hello;
  throw new Refused('malformed', 'The first frame must be a hello');
}

async function greet(room: Room, guest: Guest, hello: Hello): Promise<void> {
  const { game: gameName, playerID: seat } = hello;
  const credentialsHash = await hashOf(hello.credentials);
  // The socket may have closed, or said hello again, while the hash was made.
  if (!room.guests.of(undefined).includes(guest)) return;
  const { header } = room.current(gameName);
  if (seat !== undefined) checkClaim(header, { gameName, seat, credentialsHash });
  room.dropSilentGuests();
  room.welcome(guest, seat ?? null);
}

function chat(room: Room, guest: Guest, sender: PlayerID, id: string, payload: unknown): void {
  const { chatLength, chatHistory, chatLinesPerMinute } = room.settings.limits;
  const text = typeof payload === 'string' ? payload : JSON.stringify(payload ?? null);
  if (lengthOf(text) > chatLength) {
    throw new Refused('chat-too-long', `A chat line may have at most ${chatLength} characters`);
  }
  if (!guest.chatLines.take()) {
    throw new Refused('too-many-messages', `At most ${chatLinesPerMinute} chat lines a minute`);
  }
  room.current();
  const earlier = room.store.chat();
  const line = { serial: (earlier.at(-1)?.serial ?? 0) + 1, id, sender, payload };
  // The last line is always kept, for its serial.
  room.store.saveChat([...earlier, line].slice(-Math.max(chatHistory, 1)));
  room.broadcast({ type: 'chat', line });
}

async function act(room: Room, guest: Guest, seat: PlayerID, action: TableAction): Promise<void> {
  const deed = { seat, action, table: room.table() };
  room.commit(changeAfter(room.current(), deed, room.readStep, Date.now()));
  if (action.type === 'rematch') await makeRematch(room, guest.identity.address);
}

function dispatch(room: Room, guest: Guest, frame: ClientFrame): Promise<void> | void {
  if (frame.type === 'hello') throw new Refused('not-allowed', 'A socket says hello only once');
  if (frame.type === 'time') {
    guest.send({ type: 'time', now: Date.now() });
    return room.dropSilentGuests();
  }
  // The seat is the socket's. Nothing in a frame can name another.
  const seat = guest.viewer;
  if (typeof seat !== 'string') throw new Refused('not-seated', 'Spectators only watch');
  if (frame.type === 'chat') return chat(room, guest, seat, frame.id, frame.payload);
  if (frame.type === 'act') return act(room, guest, seat, frame.action);
  return room.play(seat, frame);
}

/** Handles one message. Whatever goes wrong is told to its sender alone. */
export async function hear(room: Room, guest: Guest, message: string | ArrayBuffer): Promise<void> {
  guest.heardAt = Date.now();
  let hangUp = guest.viewer === undefined;
  try {
    if (!guest.messages.take()) {
      hangUp ||= !guest.excessMessages.take();
      const { messagesPerSecond } = room.settings.limits;
      throw new Refused('too-many-messages', `At most ${messagesPerSecond} messages a second`);
    }
    if (guest.viewer === undefined) await greet(room, guest, readHello(room, message));
    else await dispatch(room, guest, readFrame(room, message));
  } catch (error) {
    const grounds = groundsOf(error, 'message', room.matchID);
    if (hangUp) room.seeOff(guest, grounds);
    else guest.refuse(grounds);
  }
}
