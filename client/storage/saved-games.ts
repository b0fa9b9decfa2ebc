/** Local games: one entry for each, and an index of them all that the home page lists. */
import * as v from 'valibot';
import type { MatchRecord } from '../../protocol/record';
import { readEntry, readList, removeEntry, watchEntry, writeEntry } from './entries';

/** Browsers give a site about five million characters, and the seats of online matches need some. */
const ROOM_FOR_GAMES = { games: 20, characters: 2_500_000 };
/** The debug panel's games have room of their own, so that they push no other game out. */
const ROOM_FOR_SCRATCH = { games: 10, characters: 500_000 };

export interface SavedGame {
  record: MatchRecord;
  /** An opened record: it is looked through, not played on. */
  review?: boolean;
  /** The debug panel started it. */
  scratch?: boolean;
}

const savedGameSchema = v.object({
  record: v.unknown(),
  review: v.optional(v.boolean()),
  scratch: v.optional(v.boolean()),
});

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const summarySchema = v.object({
  id: v.string(),
  game: v.string(),
  kind: v.picklist(['bot', 'device', 'review']),
  scratch: v.optional(v.boolean()),
  moves: count,
  over: v.boolean(),
  savedAt: v.number(),
  characters: count,
});

/** A game's item in the index. */
export type SavedSummary = v.InferOutput<typeof summarySchema>;

/** Newest first. */
export function savedGames(): SavedSummary[] {
  return readList('games', summarySchema);
}

/** Its record is unchecked, because that takes the game's own code: see `parseRecord`. */
export function loadGame(id: string): v.InferOutput<typeof savedGameSchema> | undefined {
  return readEntry(`game:${id}`, savedGameSchema);
}

/** Calls the listener whenever another tab changes a game, until the signal is aborted. */
export function watchGame(id: string, listener: () => void, signal: AbortSignal): void {
  watchEntry(`game:${id}`, listener, signal);
}

function summarise(id: string, saved: SavedGame): SavedSummary {
  const { game, players, steps } = saved.record;
  const opponent = players.some((player) => player.bot) ? 'bot' : 'device';
  return {
    id,
    game,
    kind: saved.review ? 'review' : opponent,
    scratch: saved.scratch || undefined,
    moves: steps.filter(({ move, event }) => move ?? event).length,
    over: steps[steps.length - 1].ctx.gameover !== undefined,
    savedAt: Date.now(),
    characters: JSON.stringify(saved).length,
  };
}

/**
 * Deletes the games that no longer fit, and returns the index of the rest. Games that were never
 * begun go first, then finished ones. A game in play is dropped only for the count, never for size.
 */
function makeRoom(newest: SavedSummary, others: SavedSummary[]): SavedSummary[] {
  const priority = (game: SavedSummary): number => (game.moves === 0 ? 0 : game.over ? 1 : 2);
  const room = newest.scratch ? ROOM_FOR_SCRATCH : ROOM_FOR_GAMES;
  const rivals = others.filter(({ scratch }) => scratch === newest.scratch);
  const kept = [newest];
  let characters = newest.characters;
  for (const game of rivals.toSorted(
    (a, b) => priority(b) - priority(a) || b.savedAt - a.savedAt,
  )) {
    characters += game.characters;
    const fits = priority(game) === 2 || characters <= room.characters;
    if (fits && kept.length < room.games) kept.push(game);
    else removeEntry(`game:${game.id}`);
  }
  return [newest, ...others.filter((game) => kept.includes(game) || !rivals.includes(game))];
}

/** Returns whether the game will survive a reload. */
export function saveGame(id: string, saved: SavedGame): boolean {
  const others = savedGames().filter((game) => game.id !== id);
  writeEntry('games', makeRoom(summarise(id, saved), others));
  return writeEntry(`game:${id}`, saved);
}

export function saveNewGame(saved: SavedGame): Pick<SavedSummary, 'id' | 'game'> {
  // Not `crypto.randomUUID`, which plain http lacks. The id is no secret.
  const id = Math.random().toString(36).slice(2, 10);
  saveGame(id, saved);
  return { id, game: saved.record.game };
}
