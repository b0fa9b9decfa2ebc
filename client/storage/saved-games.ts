/**
 * Local games, and copies of finished online matches, in IndexedDB. Only the player deletes a game
 * that has been played, and nothing changes one that is finished.
 */
import { signal } from '@preact/signals';
import type { MatchSummary } from '../../protocol/device';
import type { Rules } from '../../games/outcome';
import { asJson } from '../../protocol/json';
import { serialQueue } from '../../protocol/queue';
import type { MatchRecord } from '../../protocol/record';
import { readEntry, readList, removeEntry, writeEntry } from './entries';
import { getGame, getSummaries, putGame, removeGame } from './game-database';
import {
  isUnplayed,
  resultOf,
  storedGameSchema,
  summarise,
  summarySchema,
  type SavedSummary,
  type StoredGame,
} from './game-summary';
import { saveLadderResult } from './ladder';
import { askToPersist } from './persist';
import { findSeat } from './seats';

/** How many games without a move are kept. Every visit to an address of a game sets one up. */
const MAX_UNPLAYED = 20;

export interface SavedGame extends StoredGame {
  record: MatchRecord;
}

/** The ids of the games whose latest state a reload would lose. */
export const unsavedGames = signal<readonly string[]>([]);

/** The games that the database has refused. This tab can still list and play them. */
const refused = new Map<string, { summary: SavedSummary; game: StoredGame }>();

function dropRefused(id: string): void {
  refused.delete(id);
  unsavedGames.value = unsavedGames.peek().filter((other) => other !== id);
}

/** The index of the games in `localStorage`, where earlier releases kept each as `game:<id>`. */
const oldIndex = (): SavedSummary[] => readList('games', summarySchema);

/** Drops the other copies of a game, once the database has it or the player has deleted it. */
function dropCopies(id: string, upTo = Infinity): void {
  dropRefused(id);
  // A tab of an earlier release may have played on meanwhile.
  if (!oldIndex().some((old) => old.id === id && old.savedAt <= upTo)) return;
  const others = oldIndex().filter((old) => old.id !== id);
  removeEntry(`game:${id}`);
  if (others.length > 0) writeEntry('games', others);
  else removeEntry('games');
}

/** Offers the database the refused games again. It keeps its own copy if that is later, or finished. */
async function retryRefused(): Promise<void> {
  for (const [id, { summary, game }] of refused) {
    const isBehind = (stored?: SavedSummary): boolean =>
      !stored || (!stored.over && stored.savedAt <= summary.savedAt);
    await putGame(summary, game, isBehind).then(
      () => dropCopies(id, summary.savedAt),
      () => {},
    );
  }
}

/** Moves the games out of `localStorage`. One is removed there only once the database holds it. */
function migrate(): Promise<void> {
  for (const old of oldIndex()) {
    const game = readEntry(`game:${old.id}`, storedGameSchema);
    if (game) refused.set(old.id, { summary: summarise(old.id, game, old.savedAt) ?? old, game });
  }
  return retryRefused();
}

/** A read finds what was saved before it. */
const inOrder = serialQueue(migrate);

let channel: BroadcastChannel | undefined;

/** Carries the id of each game that a tab has changed to the other tabs. */
function changes(): BroadcastChannel {
  channel ??= new BroadcastChannel('tavolo:games');
  // What another tab has stored since is later than what this one could not.
  channel.onmessage = ({ data }) => dropRefused(data);
  return channel;
}

/** Calls the listener whenever another tab changes a game, until `stop` is aborted. */
export function watchGames(listener: (id: unknown) => void, stop: AbortSignal): void {
  changes().addEventListener('message', ({ data }) => listener(data), { signal: stop });
}

export interface GameList {
  /** Newest first. */
  games: SavedSummary[];
  /** The database could not be read, so games may be missing. */
  incomplete: boolean;
}

export function savedGames(): Promise<GameList> {
  return inOrder(async () => {
    const stored = await getSummaries().catch(() => undefined);
    const games = [
      ...(stored ?? []).filter(({ id }) => !refused.has(id)),
      ...[...refused.values()].map(({ summary }) => summary),
    ].toSorted((a, b) => b.savedAt - a.savedAt);
    return { games, incomplete: !stored };
  });
}

/** Nothing if this browser has no such game. Rejects if the database cannot be read. */
export function loadGame(id: string): Promise<StoredGame | undefined> {
  return inOrder(async () => refused.get(id)?.game ?? getGame(id));
}

function countForLadder(summary: SavedSummary): void {
  const { id, game, players, moves } = summary;
  const level = players.find(({ bot }) => bot)?.bot;
  const result = resultOf(summary);
  // A game that is given up before both sides have moved says nothing of the player.
  if (level && result && moves > 1) saveLadderResult(game, { id, level, result });
}

/** Returns false if the game was to replace a running one, and there is none. */
function store(id: string, saved: SavedGame, replaces: boolean, rules?: Rules): Promise<boolean> {
  const game = asJson(saved);
  const summary = summarise(id, game, Date.now(), rules)!;
  return inOrder(async () => {
    const held = refused.get(id)?.summary;
    if (replaces && held?.over) return false;
    const isRunning = (stored = held): boolean => stored?.over === false;
    try {
      if (!(await putGame(summary, game, replaces ? isRunning : undefined))) return false;
      dropCopies(id);
      changes().postMessage(id);
    } catch {
      refused.set(id, { summary, game });
      unsavedGames.value = [...new Set([...unsavedGames.peek(), id])];
    }
    if (summary.over) askToPersist();
    if (saved.ranked) countForLadder(summary);
    return true;
  });
}

/** Stores a new game. Never rejects: `unsavedGames` tells of a failure. */
export async function saveGame(id: string, saved: SavedGame): Promise<void> {
  await store(id, saved, false);
}

/**
 * Stores a change to a game, likewise. Returns false, and stores nothing, if another tab has
 * finished or deleted the game. `rules` read an ending that the game itself gave.
 */
export function updateGame(id: string, saved: SavedGame, rules?: Rules): Promise<boolean> {
  return store(id, saved, true, rules);
}

/** The id of this browser's copy of an online match. */
export const copyID = (matchID: string): string => `m-${matchID}`;

/**
 * Keeps the record of a finished online match, unless there is a copy already or the player has
 * deleted the match. Rejects if the database refuses it.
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
    askToPersist();
  });
}

/**
 * Stores a game from another device, as a new one or in place of an `earlier` state of it. Rejects if
 * the database refuses it, or another tab has stored that game since.
 */
export function adoptGame(
  summary: SavedSummary,
  game: StoredGame,
  earlier?: SavedSummary,
): Promise<void> {
  const isUnchanged = (stored?: SavedSummary): boolean =>
    !stored || stored.savedAt <= (earlier?.savedAt ?? -1);
  return inOrder(async () => {
    if (!(await putGame(summary, game, isUnchanged))) throw new Error('The game has changed');
    dropCopies(summary.id);
    changes().postMessage(summary.id);
  });
}

/** Rejects if the game stays in the database. The room that it leaves goes to the refused games. */
export function deleteGame(id: string): Promise<void> {
  return inOrder(async () => {
    await removeGame(id).catch((error: unknown) => {
      if (!refused.has(id)) throw error;
    });
    dropCopies(id);
    changes().postMessage(id);
    await retryRefused();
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
