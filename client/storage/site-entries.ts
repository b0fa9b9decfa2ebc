/** Every entry that the site stores for any game, with its rule: see merge.ts. */
import * as v from 'valibot';
import { clubSchema } from './clubs';
import { pendingJoinSchema } from './joins';
import { ladderResultSchema } from './ladder';
import { highest, listOf, settingOf, STAYS, valueOf, type EntryRules } from './merge';
import { attemptSchema } from './puzzle-attempts';
import { runningMatchSchema } from './running-matches';
import { savedSeatSchema } from './seats';
import { matchSummarySchema } from './summaries';

const byMatch = ({ matchID }: { matchID: string }): string => matchID;

export const SITE_ENTRIES = {
  // Whoever reads a setting checks it against today's choices.
  name: settingOf(v.string()),
  'device-names': settingOf(v.array(v.string())),
  language: settingOf(v.string()),
  theme: settingOf(v.string()),
  muted: settingOf(v.boolean()),
  chatMuted: settingOf(v.boolean()),
  'confirm-moves': settingOf(v.string()),
  'preferences:*': settingOf(v.record(v.string(), v.unknown())),

  // A browser has one seat in a match, and is one member of a club.
  seats: listOf(savedSeatSchema, byMatch),
  clubs: listOf(clubSchema, ({ clubID }) => clubID),
  joins: listOf(pendingJoinSchema, byMatch),
  summaries: listOf(
    matchSummarySchema,
    ({ matchID, playerID }) => `${matchID} ${playerID}`,
    highest(({ asOf }) => asOf),
  ),
  'running-matches': listOf(runningMatchSchema, byMatch),

  'puzzles:*': listOf(
    attemptSchema,
    ({ id, day }) => `${id} ${day}`,
    highest(
      ({ solved }) => Number(solved),
      ({ marks }) => marks.filter((mark) => mark === 'found').length,
      ({ marks }) => marks.length,
      ({ skipped }) => (skipped ? 1 : 0),
    ),
  ),
  'days-done:*': listOf(v.string()),
  'local-days:*': valueOf(v.literal(true), (here) => here),
  // A game that was played on at both devices may have ended in two ways.
  'ladder:*': listOf(ladderResultSchema, ({ id, result }) => `${id} ${result}`),
  'off-ladder': listOf(v.string()),
  'mistakes-solved:*': listOf(v.string()),
  'goal:*': valueOf(v.number(), Math.max),
  'tips:*': listOf(v.string()),

  /** A push subscription belongs to one browser, and needs that browser's permission. */
  notifications: STAYS,
  /** Two devices would both send these. */
  'unsent-chat': STAYS,
  'chat-read': STAYS,
  /** Another device works these out again from the games. */
  'mistakes:*': STAYS,
  seen: STAYS,
  'sought:*': STAYS,
  'removed-seats': STAYS,
  'asked-to-persist': STAYS,
  /** The games of earlier releases, which travel once they are in the database. */
  games: STAYS,
  'game:*': STAYS,
} satisfies EntryRules;
