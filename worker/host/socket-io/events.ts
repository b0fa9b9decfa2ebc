// The events of boardgame.io's `SocketIO` transport, to and from the host's own frames.

import type { PlayerID } from 'boardgame.io';
import { PacketType } from 'socket.io-parser';
import * as v from 'valibot';
import type { ChatFrame, Play, ServerFrame } from '../../../protocol/frames';
import { validate } from '../input';
import { WHOLE_VIEW, type StateUpdate } from '../match/core/frames';
import { Refused } from '../refused';
import { encodePackets, toPacket, type Packet } from './packets';

/** A client's wish to follow a match, in a seat or as a spectator. */
export interface SyncEvent {
  type: 'sync';
  matchID: string;
  playerID?: PlayerID;
  credentials?: string;
  numPlayers?: number;
}

/** A frame for a match, with the match and the seat that the client meant it for. */
export interface FrameEvent {
  type: 'frame';
  matchID: string;
  playerID?: PlayerID;
  frame: Play | ChatFrame;
}

/** An argument that was left out arrives as `null`. */
function optional<Value>(schema: v.GenericSchema<unknown, Value>) {
  return v.pipe(
    v.nullish(schema),
    v.transform((value) => value ?? undefined),
  );
}

const seatSchema = optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String)));

const syncSchema = v.object({
  matchID: v.string(),
  playerID: seatSchema,
  credentials: optional(v.string()),
  numPlayers: optional(v.number()),
});

const updateSchema = v.object({
  action: v.object({ type: v.string(), payload: v.optional(v.unknown()) }),
  stateID: v.number(),
  matchID: v.string(),
  playerID: seatSchema,
});

const callSchema = v.object({ type: v.string(), args: optional(v.unknown()) });

const chatSchema = v.object({
  matchID: v.string(),
  message: v.object({ id: v.string(), sender: seatSchema, payload: v.optional(v.unknown()) }),
});

function parseSync([matchID, playerID, credentials, numPlayers]: unknown[]): SyncEvent {
  const fields = { matchID, playerID, credentials, numPlayers };
  return { type: 'sync', ...validate(syncSchema, fields, 'malformed', 'sync') };
}

function toPlay({ action, stateID }: v.InferOutput<typeof updateSchema>): Play {
  switch (action.type) {
    case 'MAKE_MOVE':
    case 'GAME_EVENT': {
      const { type: name, args = [] } = validate(
        callSchema,
        action.payload,
        'malformed',
        'payload',
      );
      const type = action.type === 'MAKE_MOVE' ? 'move' : 'event';
      return { type, name, args: Array.isArray(args) ? args : [args], stateID };
    }
    case 'UNDO':
      return { type: 'undo', stateID };
    case 'REDO':
      return { type: 'redo', stateID };
    default:
      throw new Refused(
        'unsupported',
        `The host takes moves, events, undo and redo, but no ${action.type} action`,
      );
  }
}

function parseUpdate([action, stateID, matchID, playerID]: unknown[]): FrameEvent {
  const fields = { action, stateID, matchID, playerID };
  const update = validate(updateSchema, fields, 'malformed', 'update');
  return {
    type: 'frame',
    matchID: update.matchID,
    playerID: update.playerID,
    frame: toPlay(update),
  };
}

function parseChat([matchID, message]: unknown[]): FrameEvent {
  const chat = validate(chatSchema, { matchID, message }, 'malformed', 'chat');
  const { id, sender: playerID, payload } = chat.message;
  return { type: 'frame', matchID: chat.matchID, playerID, frame: { type: 'chat', id, payload } };
}

/** Throws `Refused` for an event that boardgame.io's client does not send. */
export function parseEvent([name, ...args]: unknown[]): SyncEvent | FrameEvent {
  if (name === 'sync') return parseSync(args);
  if (name === 'update') return parseUpdate(args);
  if (name === 'chat') return parseChat(args);
  throw new Refused(
    'unsupported',
    `The host takes sync, update and chat, but no "${String(name)}" event`,
  );
}

export function eventPacket(gameName: string, event: unknown[]): Packet {
  return toPacket({ type: PacketType.EVENT, nsp: `/${gameName}`, data: event });
}

/**
 * An update is always a whole state, under `deltaState` too: a client drops the patch for a move
 * that it has already shown.
 */
function updateEvents({ players, [WHOLE_VIEW]: view }: StateUpdate, matchID: string): unknown[][] {
  const events: unknown[][] = [];
  if (players) events.push(['matchData', matchID, players]);
  if (view) events.push(['update', matchID, view.state, view.log]);
  return events;
}

/** Nothing for a frame that is meant for the gateway, not the client. */
function eventsOf(frame: ServerFrame, matchID: string): unknown[][] | undefined {
  switch (frame.type) {
    case 'sync': {
      // Without the chat's history, which a client would add to its own at each reconnection.
      const { state, initialState, log, players: filteredMetadata } = frame;
      return [['sync', matchID, { state, initialState, log, filteredMetadata }]];
    }
    case 'update':
      return updateEvents(frame, matchID);
    case 'chat': {
      const { id, sender, payload } = frame.line;
      return [['chat', matchID, { id, sender, payload }]];
    }
    default:
      return undefined;
  }
}

/** What a match sends to a gateway: packets to pass on as they are, or else the frame as JSON. */
export function encodeForGateway(
  frame: ServerFrame,
  matchID: string,
  gameName: () => string,
): string {
  const events = eventsOf(frame, matchID);
  if (!events) return JSON.stringify(frame);
  return encodePackets(events.map((event) => eventPacket(gameName(), event)));
}
