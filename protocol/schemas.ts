// The shapes that the host accepts from a client.

import * as v from 'valibot';
import { MAX_SPEED, type ClientFrame } from './frames';
import { MAX_INTENT_VALUES } from './intent';
import type { TableAction } from './table';
import { timeControlSchema } from './time-control';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Which levels there are is for the host's bots to say. */
const level = v.pipe(v.number(), v.finite(), v.minValue(0));

export const botSeatsSchema: v.GenericSchema<unknown, Record<string, number>> = v.record(
  v.string(),
  level,
);

export const termsSchema = v.object({
  gameName: v.string(),
  numPlayers: v.optional(count, 2),
  setupData: v.optional(v.unknown()),
  clock: v.optional(timeControlSchema),
});

const offerKind = v.picklist(['draw', 'takeback']);

const tableActionSchema: v.GenericSchema<unknown, TableAction> = v.variant('type', [
  v.object({ type: v.picklist(['resign', 'abort', 'claim', 'withdraw', 'start']) }),
  v.object({ type: v.literal('rematch'), terms: v.optional(termsSchema) }),
  v.object({ type: v.literal('offer'), kind: offerKind }),
  v.object({
    type: v.literal('answer'),
    accept: v.boolean(),
    kind: v.optional(offerKind),
    by: v.optional(v.string()),
  }),
  v.object({ type: v.literal('seatBot'), seat: v.string(), level }),
  v.object({ type: v.picklist(['unseatBot', 'removeGuest']), seat: v.string() }),
]);

const playEntries = {
  stateID: count,
  thinkMs: v.optional(count),
  follows: v.optional(v.object({ stateID: count, plays: count })),
};

export const chatFrameSchema = v.object({
  type: v.literal('chat'),
  id: v.pipe(v.string(), v.maxLength(40)),
  payload: v.optional(v.unknown()),
  resent: v.optional(v.boolean()),
});

/** The part of a hello that is the same in every version of the protocol. */
export const anyHelloSchema = v.object({ type: v.literal('hello'), protocol: v.number() });

export const clientFrameSchema: v.GenericSchema<unknown, ClientFrame> = v.variant('type', [
  v.object({
    type: v.picklist(['move', 'event']),
    name: v.string(),
    args: v.array(v.unknown()),
    ...playEntries,
  }),
  v.object({ type: v.picklist(['undo', 'redo']), ...playEntries }),
  v.object({ type: v.literal('act'), action: tableActionSchema }),
  chatFrameSchema,
  v.object({
    type: v.literal('intent'),
    stateID: count,
    values: v.pipe(v.array(v.pipe(v.number(), v.finite())), v.maxLength(MAX_INTENT_VALUES)),
  }),
  v.object({
    type: v.literal('pace'),
    speed: v.pipe(v.number(), v.minValue(1), v.maxValue(MAX_SPEED)),
  }),
  v.object({ type: v.literal('time') }),
  v.object({ type: v.literal('wake') }),
  v.object({ type: v.literal('visibility'), hidden: v.boolean() }),
  v.object({
    ...anyHelloSchema.entries,
    game: v.string(),
    playerID: v.optional(v.string()),
    credentials: v.optional(v.string()),
    numPlayers: v.optional(count),
    hidden: v.optional(v.boolean()),
    pages: v.optional(v.boolean()),
    receipts: v.optional(v.boolean()),
    intents: v.optional(v.boolean()),
    shorthand: v.optional(v.boolean()),
    wakes: v.optional(v.boolean()),
  }),
]);
