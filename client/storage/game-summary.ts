/** What the lists show of a saved game, so that they need not read its record. */
import * as v from 'valibot';
import { readOutcome, type Rules } from '../../games/outcome';
import { winnersOf } from '../../games/traits';
import { briefSetup } from '../../protocol/presets';
import { matchSummarySchema, playerSchema, timeSchema } from './summaries';

const flag = v.optional(v.boolean());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A game as it is stored. Its record is unchecked, because that takes the game's own code. */
export const storedGameSchema = v.object({
  record: v.unknown(),
  /** An opened record: it is looked through, not played on. */
  review: flag,
  /** It began at the usual start, so a result against bots may count for the ladder. */
  ranked: flag,
  /** The finished online match of which this is the player's copy. */
  online: v.optional(matchSummarySchema),
});

export type StoredGame = v.InferOutput<typeof storedGameSchema>;

export const summarySchema = v.object({
  id: v.string(),
  game: v.string(),
  kind: v.picklist(['bot', 'device', 'review']),
  moves: count,
  over: v.boolean(),
  savedAt: timeSchema,
  // The index that earlier releases kept in `localStorage` lacks the fields below.
  players: v.optional(v.array(playerSchema), []),
  setup: v.optional(v.record(v.string(), v.unknown())),
  /** Empty for a draw. Absent while the game runs, or if it ended without a result. */
  winners: v.optional(v.array(v.string())),
  /** The seats that had no part in a draw. */
  losers: v.optional(v.array(v.string())),
  /** In the copy of an online match, its row of "Your matches". */
  online: v.optional(matchSummarySchema),
});

export type SavedSummary = v.InferOutput<typeof summarySchema>;

/** The part of a record that a summary is made from. */
const outlineSchema = v.object({
  game: v.string(),
  setupData: v.optional(v.unknown()),
  players: v.array(playerSchema),
  steps: v.pipe(
    v.array(
      v.object({
        move: v.optional(v.unknown()),
        event: v.optional(v.unknown()),
        ctx: v.object({ gameover: v.optional(v.unknown()) }),
      }),
    ),
    v.nonEmpty(),
  ),
});

/** Nothing if the record is too damaged to tell. */
export function summarise(
  id: string,
  saved: StoredGame,
  savedAt: number,
  rules?: Rules,
): SavedSummary | undefined {
  const outline = v.safeParse(outlineSchema, saved.record);
  if (!outline.success) return undefined;
  const { game, setupData, players, steps } = outline.output;
  const { gameover } = steps[steps.length - 1].ctx;
  const outcome = readOutcome({ gameover, numPlayers: players.length }, rules);
  const opponent = players.some((player) => player.bot) ? 'bot' : 'device';
  return {
    id,
    game,
    kind: saved.review ? 'review' : opponent,
    moves: steps.filter(({ move, event }) => move ?? event).length,
    over: gameover !== undefined,
    savedAt,
    players,
    setup: briefSetup(setupData),
    winners: outcome && outcome.reason !== 'aborted' ? winnersOf(outcome) : undefined,
    ...(outcome?.losers && { losers: outcome.losers }),
    online: saved.online,
  };
}

/** A game that went two ways on two devices is kept as `<id>` and `<id>~1`. This gives the `<id>`. */
export const originOf = (id: string): string => id.split('~')[0];

/** Whether a game was set up and then left. No list shows one, and nobody can miss it. */
export function isUnplayed({ kind, moves, over }: SavedSummary): boolean {
  return kind !== 'review' && moves === 0 && !over;
}

/** The seats that were played from this browser. */
export function ownSeats({ kind, players }: SavedSummary): string[] {
  return players.flatMap(({ bot }, seat) => (bot || kind === 'review' ? [] : `${seat}`));
}

export type Result = 'won' | 'lost' | 'drawn';

/** The result for the people at this browser. There is none if they did not all fare alike. */
export function resultOf(summary: SavedSummary): Result | undefined {
  const { winners, losers } = summary;
  if (!winners) return undefined;
  if (winners.length === 0 && !losers) return 'drawn';
  const resultAt = (seat: string): Result => {
    if (winners.includes(seat)) return 'won';
    return winners.length > 0 || losers?.includes(seat) ? 'lost' : 'drawn';
  };
  const [first, ...others] = new Set(ownSeats(summary).map(resultAt));
  return others.length === 0 ? first : undefined;
}
