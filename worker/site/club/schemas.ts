// The shapes that a club accepts.

import * as v from 'valibot';
import {
  CLUB_LIMITS,
  type ClubAction,
  type ClubClientFrame,
  type TournamentOptions,
} from '../../../protocol/club/club';
import { chatFrameSchema, termsSchema } from '../../../protocol/schemas';

const between = (least: number, most: number) =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const whole = (least: number, most: number) => v.pipe(between(least, most), v.integer());
const id = v.pipe(v.number(), v.safeInteger());

const points = v.picklist([0, 0.5, 1]);
const score = between(-1e6, 1e6);

export const nameSchema = v.object({ name: v.string() });

export const tournamentSchema: v.GenericSchema<unknown, TournamentOptions> = v.strictObject({
  ...v.omit(termsSchema, ['numPlayers']).entries,
  format: v.optional(v.picklist(['swiss', 'round-robin'])),
  rounds: v.optional(whole(1, CLUB_LIMITS.rounds)),
  pauseSeconds: v.optional(between(0, 86_400)),
  waitSeconds: v.optional(between(10, 3600)),
  roundDays: v.optional(between(1, 30)),
  botLevel: v.optional(v.number()),
  realBoards: v.optional(v.boolean()),
  players: v.optional(v.array(v.string())),
});

export const actionSchema: v.GenericSchema<unknown, ClubAction> = v.variant('type', [
  v.object({ type: v.literal('enter'), name: v.string() }),
  v.object({ type: v.literal('renameClub'), name: v.string() }),
  v.object({ type: v.literal('rename'), memberID: v.string(), name: v.string() }),
  v.object({ type: v.literal('pause'), memberID: v.string(), paused: v.boolean() }),
  v.object({ type: v.picklist(['remove', 'handOver']), memberID: v.string() }),
  v.object({ type: v.literal('lock'), locked: v.boolean() }),
  v.object({
    type: v.literal('openTable'),
    terms: termsSchema,
    invited: v.optional(v.string()),
    winnerStays: v.optional(v.boolean()),
  }),
  v.object({ type: v.picklist(['sit', 'stand', 'closeTable']), tableID: id }),
  v.object({
    type: v.literal('result'),
    id,
    points: v.strictTuple([points, points]),
    scores: v.optional(v.strictTuple([score, score])),
  }),
  v.object({ type: v.literal('nextRound') }),
  v.object({ type: v.literal('finish'), now: v.optional(v.boolean()) }),
]);

export const frameSchema: v.GenericSchema<unknown, ClubClientFrame> = v.variant('type', [
  v.object({ type: v.literal('hello'), key: v.optional(v.string()) }),
  chatFrameSchema,
]);
