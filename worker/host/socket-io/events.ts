// The events of boardgame.io's `SocketIO` transport, to and from the host's own frames.

import type { PlayerID } from 'boardgame.io';
import { PacketType } from 'socket.io-parser';
import * as v from 'valibot';
import type { ChatFrame, Play, ServerFrame } from '../../../protocol/frames';
import { validate } from '../input';
import { WHOLE_VIEW, type StateUpdate } from '../match/core/frames';
import type { Room } from '../match/runtime/room';
import { Refused } from '../refused';
import { encodePackets, toPacket, type Packet } from './packets';

/** A client's wish to follow a match, in a seat or as a spectator. */
export type SyncEvent = { type: 'sync' } & v.InferOutput<typeof syncSchema>;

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

function toPlay({ type, payload }: { type: string; payload?: unknown }, stateID: number): Play {
  if (type === 'UNDO') return { type: 'undo', stateID };
  if (type === 'REDO') return { type: 'redo', stateID };
  if (type !== 'MAKE_MOVE' && type !== 'GAME_EVENT') {
    const message = `The host takes moves, events, undo and redo, but no ${type} action`;
    throw new Refused('unsupported', message);
  }
  const { type: name, args = [] } = validate(callSchema, payload, 'malformed', 'payload');
  const call = { name, args: Array.isArray(args) ? args : [args], stateID };
  return { type: type === 'MAKE_MOVE' ? 'move' : 'event', ...call };
}

/** Throws `Refused` for an event that boardgame.io's client does not send. */
export function parseEvent([name, ...args]: unknown[]): SyncEvent | FrameEvent {
  /** The arguments are the schema's fields, in its order. */
  function read<Value>(schema: v.GenericSchema<unknown, Value> & { entries: object }): Value {
    const fields = Object.keys(schema.entries).map((field, index) => [field, args[index]]);
    return validate(schema, Object.fromEntries(fields), 'malformed', String(name));
  }
  if (name === 'sync') return { type: 'sync', ...read(syncSchema) };
  if (name === 'update') {
    const { action, stateID, matchID, playerID } = read(updateSchema);
    return { type: 'frame', matchID, playerID, frame: toPlay(action, stateID) };
  }
  if (name === 'chat') {
    const { matchID, message } = read(chatSchema);
    const { id, sender: playerID, payload } = message;
    return { type: 'frame', matchID, playerID, frame: { type: 'chat', id, payload } };
  }
  const message = `The host takes sync, update and chat, but no "${String(name)}" event`;
  throw new Refused('unsupported', message);
}

export function eventPacket(gameName: string, event: unknown[]): Packet {
  return toPacket({ type: PacketType.EVENT, nsp: `/${gameName}`, data: event });
}

/** Nothing for a frame that is meant for the gateway, not the client. */
function eventsOf(frame: ServerFrame, matchID: string): unknown[][] | undefined {
  switch (frame.type) {
    case 'sync': {
      // Without the chat's history, which a client would add to its own at each reconnection.
      const { state, initialState, log, players: filteredMetadata } = frame;
      return [['sync', matchID, { state, initialState, log, filteredMetadata }]];
    }
    case 'update': {
      const { players, [WHOLE_VIEW]: wholeView }: StateUpdate = frame;
      const view = wholeView?.();
      const events: unknown[][] = players ? [['matchData', matchID, players]] : [];
      // A whole state, under `deltaState` too: a client drops the patch for a move it has shown.
      return view ? [...events, ['update', matchID, view.state, view.log]] : events;
    }
    case 'chat': {
      const { id, sender, payload } = frame.line;
      return [['chat', matchID, { id, sender, payload }]];
    }
    default:
      return undefined;
  }
}

/** What a match sends to a gateway: packets to pass on as they are, or else the frame as JSON. */
export function encodeForGateway(frame: ServerFrame, room: Room): string {
  const events = eventsOf(frame, room.matchID);
  if (!events) return JSON.stringify(frame);
  return encodePackets(events.map((event) => eventPacket(room.stored!.game.name, event)));
}
