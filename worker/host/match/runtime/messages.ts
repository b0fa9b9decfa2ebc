// What clients send over their sockets: rate limits, parsing, and the room's method for each frame.

import type { PlayerID } from 'boardgame.io';
import * as v from 'valibot';
import {
  PROTOCOL_VERSION,
  RECEIPT_PREFIX,
  type ClientFrame,
  type Hello,
} from '../../../../protocol/frames';
import type { IntentFrame } from '../../../../protocol/intent';
import { lengthOf, type Limits } from '../../../../protocol/limits';
import { anyHelloSchema, clientFrameSchema } from '../../../../protocol/schemas';
import type { TableAction } from '../../../../protocol/table';
import { parseMessage, validate } from '../../input';
import { toRefusalInfo } from '../../log';
import { admitsMessage, type MessageRate } from '../../quota';
import { Refused } from '../../refused';
import { admitHello } from './admission';
import { chargeFrame } from './allowances';
import { protocolRefusal, RESYNC, type Connection } from './connection';
import { checkRematchTerms, rematchIfDue } from './next-match';
import type { Room } from './room';
import { act } from './table-actions';

function parseFrame(json: unknown): ClientFrame {
  return validate(clientFrameSchema, json, 'malformed', 'frame');
}

function parseHello(json: unknown): Hello {
  // The version comes first, since a tab from before a deploy may write the rest differently.
  if (v.is(anyHelloSchema, json) && json.protocol !== PROTOCOL_VERSION) {
    throw protocolRefusal(json.protocol);
  }
  const frame = parseFrame(json);
  if (frame.type === 'hello') return frame;
  throw new Refused('malformed', 'The first frame must be a hello');
}

function tooMany(perSecond: number, what: string): Refused {
  return new Refused('too-many-messages', `At most ${perSecond} ${what} a second`);
}

export function checkChatLength(payload: unknown, { chatLength }: Limits): void {
  const text = typeof payload === 'string' ? payload : JSON.stringify(payload ?? null);
  if (lengthOf(text) > chatLength) {
    throw new Refused('chat-too-long', `A chat line may have at most ${chatLength} characters`);
  }
}

/** The actions that a seat could repeat at will. Any other answers one of them, or ends the match. */
const REPEATABLE_ACTIONS: TableAction['type'][] = ['offer', 'withdraw', 'seatBot', 'unseatBot'];

/** Once accepted, these are bounded by other allowances, or by the length of the match. */
const UNCOUNTED_FRAMES: ClientFrame['type'][] = ['chat', 'move', 'event', 'undo', 'redo'];

function rateOf({ type }: ClientFrame): MessageRate | undefined {
  if (UNCOUNTED_FRAMES.includes(type)) return undefined;
  return type === 'intent' ? 'intentsPerMinute' : 'messagesPerMinute';
}

function resync(room: Room, connection: Connection): MessageRate {
  try {
    room.applyTimeouts();
    room.presence.resync(connection);
  } catch (error) {
    room.presence.disconnect(connection, toRefusalInfo(error, 'message', room.matchID));
  }
  return 'messagesPerMinute';
}

/**
 * Gives the address's rate that the message counts against, if any. Only the sender hears of a
 * refusal. It closes the socket before the hello, and in a flood.
 */
async function dispatch(
  room: Room,
  connection: Connection,
  message: string | ArrayBuffer,
): Promise<MessageRate | undefined> {
  const { limits } = room.settings;
  connection.lastMessageAt = Date.now();
  // The host asked for this one, so it must not use up what a player needs for moves.
  if (connection.takeReceipt(message)) return 'intentsPerMinute';
  let closeIfRefused = connection.awaitsHello;
  try {
    if (!connection.messages.take()) {
      closeIfRefused ||= !connection.excessMessages.take();
      throw tooMany(limits.messagesPerSecond, 'messages');
    }
    // The object has hibernated since it sent the mark.
    if (typeof message === 'string' && message.startsWith(RECEIPT_PREFIX))
      return 'messagesPerMinute';
    const json = parseMessage(message, limits);
    if (connection.awaitsHello) {
      await handleHello(room, connection, parseHello(json));
      return undefined;
    }
    const frame = parseFrame(json);
    await handleFrame(room, connection, frame);
    return rateOf(frame);
  } catch (error) {
    const refusal = toRefusalInfo(error, 'message', room.matchID);
    if (closeIfRefused) room.presence.disconnect(connection, refusal);
    else connection.refuse(refusal);
    return 'messagesPerMinute';
  }
}

async function handleHello(room: Room, connection: Connection, hello: Hello): Promise<void> {
  const viewer = await admitHello(room, hello, connection.address);
  // The socket may have closed, or said hello again, while its credentials were checked.
  if (!connection.awaitsHello) return;
  room.presence.disconnectSilent();
  const { hidden, pages, receipts, intents, shorthand, wakes } = hello;
  connection.remember({ hidden, pages, receipts, intents, shorthand, wakes });
  room.presence.attach(connection, viewer);
}

async function handleFrame(room: Room, connection: Connection, frame: ClientFrame): Promise<void> {
  if (frame.type === 'hello') throw new Refused('not-allowed', 'A socket says hello only once');
  if (frame.type === 'visibility') return room.presence.setHidden(connection, frame.hidden);
  room.applyTimeouts();
  if (frame.type === 'time') {
    connection.send({ type: 'time', now: Date.now() });
    return room.presence.disconnectSilent();
  }

  // The seat is always the connection's own. Nothing in a frame can name another.
  const seat = connection.viewer;
  if (typeof seat !== 'string') throw new Refused('not-seated', 'Spectators only watch');
  const { limits } = room.settings;
  switch (frame.type) {
    case 'chat':
      checkChatLength(frame.payload, limits);
      chargeFrame(connection.address, limits);
      return room.chat.say(seat, frame);
    case 'act':
      if (REPEATABLE_ACTIONS.includes(frame.action.type)) chargeFrame(connection.address, limits);
      if ('terms' in frame.action && frame.action.terms) {
        chargeFrame(connection.address, limits);
        checkRematchTerms(room, frame.action.terms);
      }
      act(room, seat, frame.action);
      if (frame.action.type === 'rematch') await rematchIfDue(room, connection.address);
      return;
    case 'intent':
      return handleIntent(room, connection, seat, frame);
    case 'pace':
      return room.presence.setSpeed(connection, frame.speed);
    case 'wake':
      return room.scheduler.restoreTimer();
    default:
      return room.play(seat, frame);
  }
}

/** Aiming must not use up what a player needs for moves, so intents have a rate of their own. */
function handleIntent(
  room: Room,
  connection: Connection,
  seat: PlayerID,
  intent: IntentFrame,
): void {
  connection.messages.giveBack();
  if (connection.intents.take()) return room.presence.relay(seat, intent);
  if (connection.excessMessages.take()) return;
  const refusal = tooMany(room.settings.limits.intentsPerSecond, 'intents');
  room.presence.disconnect(connection, refusal.info);
}

/** Handles a message, and counts it against its address, even if it was refused: it is billed too. */
export async function handleMessage(
  room: Room,
  connection: Connection,
  message: string | ArrayBuffer,
): Promise<void> {
  const { settings } = room;
  const isResync = message === RESYNC && connection.attachment.format !== undefined;
  const rate = isResync ? resync(room, connection) : await dispatch(room, connection, message);
  if (!rate || (await admitsMessage(connection.address, rate, settings))) return;
  if (!room.connections.find(connection.socket)) return;
  const why = `This address has sent too many messages: ${rate} is ${settings.limits[rate]}`;
  room.presence.disconnect(connection, { code: 'too-many-messages', message: why });
}
