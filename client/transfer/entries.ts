/** The part of a player's progress that is in `localStorage`. storage/merge.ts explains its rules. */
import * as v from 'valibot';
import type { GameCard } from '../games/contract';
import { PREFIX, readEntry, unsaved, writeEntry, type EntryKey } from '../storage/entries';
import { STAYS, type EntryRules, type MergeRule } from '../storage/merge';
import { SITE_ENTRIES } from '../storage/site-entries';

export interface Entry {
  key: EntryKey;
  rule: MergeRule;
  /** It fits the rule's schema. */
  value: unknown;
}

/** The site's rules and those of its games, whether or not this page has shown a game. */
export async function loadRules(cards: GameCard[]): Promise<EntryRules> {
  const ofGames = cards.map(async (card) => (await card.load()).storedEntries?.());
  return Object.assign({}, ...(await Promise.all(ofGames)), SITE_ENTRIES);
}

export function findRule(rules: EntryRules, key: string): EntryRules[string] | undefined {
  const patterns = [key, key.replace(/:[^]*/, ':*')];
  const pattern = patterns.find((each) => Object.hasOwn(rules, each));
  return pattern === undefined ? undefined : rules[pattern];
}

/**
 * Like `writeEntry`, for a value from elsewhere. This tab is told of it as the others are, and one
 * that the browser refuses is dropped, so that the entry's later changes can still be stored.
 */
function replaceEntry(key: EntryKey, value: unknown): boolean {
  const wasSaved = !unsaved.has(key);
  const isSaved = writeEntry(key, value);
  if (wasSaved) unsaved.delete(key);
  dispatchEvent(Object.assign(new Event('storage'), { key: PREFIX + key }));
  return isSaved;
}

function storedKeys(): EntryKey[] {
  const keys = new Set(unsaved.keys());
  try {
    for (const name of Object.keys(localStorage))
      if (name.startsWith(PREFIX)) keys.add(name.slice(PREFIX.length));
  } catch {
    // Blocked storage holds no keys.
  }
  return [...keys] as EntryKey[];
}

const ownCopy = ({ key, rule }: Omit<Entry, 'value'>): unknown =>
  rule.salvage(readEntry(key, v.unknown()));

/** This device's entries that travel. */
export function ownEntries(rules: EntryRules): Entry[] {
  return storedKeys().flatMap((key) => {
    const rule = findRule(rules, key);
    if (!rule || rule === STAYS) return [];
    const value = ownCopy({ key, rule });
    const isEmpty = value === undefined || (Array.isArray(value) && value.length === 0);
    return isEmpty ? [] : { key, rule, value };
  });
}

/** Whether this device has chosen otherwise in a setting. */
export function isDisputed(entry: Entry): boolean {
  const here = entry.rule.isSetting ? ownCopy(entry) : undefined;
  return here !== undefined && JSON.stringify(here) !== JSON.stringify(entry.value);
}

/** Returns whether every entry was stored. */
export function mergeEntries(entries: Entry[], takesSettings: boolean): boolean {
  const stored = entries.map((entry) => {
    const { key, rule, value } = entry;
    const here = rule.isSetting && takesSettings ? undefined : ownCopy(entry);
    return replaceEntry(key, rule.merge(here ?? value, value));
  });
  return stored.every(Boolean);
}
