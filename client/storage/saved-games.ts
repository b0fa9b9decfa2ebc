/**
 * Local games, and copies of finished online matches. A game is kept in IndexedDB or, while that
 * refuses it, in `localStorage`, or failing that in this tab's memory. Only the player deletes a game
 * that has been played, and nothing changes one that is finished.
 */
import { signal } from '@preact/signals';
import type { MatchSummary } from '../../protocol/device';
import { asJson } from '../../protocol/json';
import type { MatchRecord } from '../../protocol/record';
import { getGame, getSummaries, putGame, removeGame } from './game-database';
import { entrySummaries, readGameEntry, removeGameEntry, writeGameEntry } from './game-entries';
import {
  isUnplayed,
  resultOf,
  summarise,
  type SavedSummary,
  type StoredGame,
} from './game-summary';
import { saveLadderResult } from './ladder';
import { findSeat } from './seats';

/** How many games without a move are kept. Every visit to an address of a game sets one up. */
const MAX_UNPLAYED = 20;

export interface SavedGame {
  record: MatchRecord;
  /** An opened record: it is looked through, not played on. */
  review?: boolean;
  /** It began at the usual start, so a result against bots counts for the ladder. */
  ranked?: boolean;
  /** The finished online match of which this is the player's copy. */
  online?: MatchSummary;
}

/** The ids of the games whose latest state a reload would lose. */
export const unsavedGames = signal<readonly string[]>([]);

function setUnsaved(id: string, unsaved: boolean): void {
  const others = unsavedGames.peek().filter((other) => other !== id);
  unsavedGames.value = unsaved ? [...others, id] : others;
}

let lastTask: Promise<unknown> = Promise.resolve();

/** Runs tasks in the order of their calls, so that a read finds what was saved before it. */
function inOrder<Value>(task: () => Promise<Value>): Promise<Value> {
  const result = lastTask.then(task);
  lastTask = result.catch(() => {});
  return result;
}

let channel: BroadcastChannel | undefined;

/** Carries the id of each game that a tab has changed to the other tabs. */
const changes = (): BroadcastChannel => (channel ??= new BroadcastChannel('tavolo:games'));

/** Calls the listener whenever another tab changes a game, until `stop` is aborted. */
export function watchGames(listener: (id: unknown) => void, stop: AbortSignal): void {
  changes().addEventListener('message', ({ data }) => listener(data), { signal: stop });
}

/** Moves games out of `localStorage`. One is removed there only once the database holds it. */
async function moveEntriesToDatabase(): Promise<void> {
  for (const listed of entrySummaries()) {
    const { id, savedAt } = listed;
    const game = readGameEntry(id);
    if (!game) continue;
    // Another tab may have played on meanwhile, and saved the game in either place.
    await putGame(
      summarise(id, game, savedAt) ?? listed,
      game,
      (moved) => !moved || (!moved.over && moved.savedAt <= savedAt),
    );
    if (entrySummaries().some((now) => now.id === id && now.savedAt > savedAt)) continue;
    removeGameEntry(id);
    setUnsaved(id, false);
  }
}

export interface GameList {
  /** Newest first. */
  games: SavedSummary[];
  /** The database could not be read, so games may be missing. */
  incomplete: boolean;
}

export function savedGames(): Promise<GameList> {
  return inOrder(async () => {
    await moveEntriesToDatabase().catch(() => {});
    const stored = await getSummaries().catch(() => undefined);
    const byID = new Map([...(stored ?? []), ...entrySummaries()].map((game) => [game.id, game]));
    const games = [...byID.values()].toSorted((a, b) => b.savedAt - a.savedAt);
    return { games, incomplete: !stored };
  });
}

/** Nothing if this browser has no such game. Rejects if the database cannot be read. */
export function loadGame(id: string): Promise<StoredGame | undefined> {
  return inOrder(async () => readGameEntry(id) ?? getGame(id));
}

function countForLadder(summary: SavedSummary): void {
  const { id, game, players, moves } = summary;
  const level = players.find(({ bot }) => bot)?.bot;
  const result = resultOf(summary);
  // A game that is given up before both sides have moved says nothing of the player.
  if (level && result && moves > 1) saveLadderResult(game, { id, level, result });
}

/** Returns false if the game was to replace a running one, and there is none. */
function store(id: string, saved: SavedGame, replaces: boolean): Promise<boolean> {
  const game = asJson(saved);
  const summary = summarise(id, game, Date.now())!;
  return inOrder(async () => {
    const entry = entrySummaries().find((listed) => listed.id === id);
    if (replaces && entry?.over) return false;
    const isRunning = (stored = entry): boolean => stored?.over === false;
    try {
      if (!(await putGame(summary, game, replaces ? isRunning : undefined))) return false;
      removeGameEntry(id);
      setUnsaved(id, false);
    } catch {
      setUnsaved(id, !writeGameEntry(summary, game));
    }
    if (saved.ranked) countForLadder(summary);
    changes().postMessage(id);
    return true;
  });
}

/** Stores a new game. Never rejects: `unsavedGames` tells of a failure. */
export async function saveGame(id: string, saved: SavedGame): Promise<void> {
  await store(id, saved, false);
}

/**
 * Stores a change to a game, likewise. Returns false, and stores nothing, if another tab has
 * finished or deleted the game.
 */
export function updateGame(id: string, saved: SavedGame): Promise<boolean> {
  return store(id, saved, true);
}

/** The id of this browser's copy of an online match. */
export const copyID = (matchID: string): string => `m-${matchID}`;

/**
 * Keeps the record of a finished online match, unless there is a copy already or the player has
 * deleted the match. Rejects if the database refuses it. It never goes to `localStorage`, where it
 * would take the room that seats need.
 */
export function saveCopy(online: MatchSummary, record: MatchRecord): Promise<void> {
  const id = copyID(online.matchID);
  const game = asJson({ record, review: true, online: { ...online, rematchOfferedBy: undefined } });
  return inOrder(async () => {
    const summary = summarise(id, game, online.updatedAt);
    if (!summary?.over) throw new Error('This is not the record of a finished match');
    const isWanted = (stored?: SavedSummary): boolean =>
      !stored && findSeat(online.matchID) !== undefined;
    if (await putGame(summary, game, isWanted)) changes().postMessage(id);
  });
}

/** Rejects if the game stays in the database. */
export function deleteGame(id: string): Promise<void> {
  return inOrder(async () => {
    await removeGame(id).catch((error: unknown) => {
      if (!entrySummaries().some((game) => game.id === id)) throw error;
    });
    removeGameEntry(id);
    setUnsaved(id, false);
    changes().postMessage(id);
  });
}

async function dropOldUnplayed(): Promise<void> {
  const { games } = await savedGames();
  for (const { id } of games.filter(isUnplayed).slice(MAX_UNPLAYED)) await deleteGame(id);
}

/** The game can be opened at once: `loadGame` waits until it is saved. */
export function saveNewGame(saved: SavedGame): Pick<SavedSummary, 'id' | 'game'> {
  // Not `crypto.randomUUID`, which plain http lacks. The id is no secret.
  const id = Math.random().toString(36).slice(2, 10);
  saveGame(id, saved)
    .then(dropOldUnplayed)
    .catch(() => {});
  return { id, game: saved.record.game };
}
