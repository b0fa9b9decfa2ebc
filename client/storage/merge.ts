/**
 * What becomes of an entry when a player's progress moves to another device. Every entry has a rule,
 * or its key does not compile: the site's are in site-entries.ts, and a game's come from its
 * `storedEntries`. A merge must lose nothing of either copy, and change nothing when it is repeated.
 */
import * as v from 'valibot';
import { parseItems, parseOrDrop, readEntry, writeEntry, type EntryKey } from './entries';

export interface MergeRule<Value = unknown> {
  /** Checks another device's copy. Its output is what is stored, so it must not transform. */
  schema: v.GenericSchema<unknown, Value>;
  /** This device's copy, without whatever is damaged. */
  salvage(stored: unknown): Value | undefined;
  merge(here: Value, there: Value): Value;
  /** Two copies cannot both be kept, so the player says whose counts. */
  isSetting?: boolean;
  /** What a game's list is called, beside its length, when the player is asked whether to take it. */
  label?(): string;
}

/** The entry is about this device, and does not travel. */
export const STAYS = 'stays';

/** By key. `ladder:*` stands for every key that starts with `ladder:`. */
export type EntryRules = Record<string, MergeRule | typeof STAYS>;

/** One value, of which `merge` makes the two copies one. */
export function valueOf<Value>(
  schema: v.GenericSchema<unknown, Value>,
  merge: (here: Value, there: Value) => Value,
): MergeRule<Value> {
  return { schema, salvage: (stored) => parseOrDrop(schema, stored), merge };
}

export function settingOf<Value>(schema: v.GenericSchema<unknown, Value>): MergeRule<Value> {
  return { ...valueOf(schema, (here) => here), isSetting: true };
}

/**
 * A list that gains the items it lacks, at its end. Two items with the same id are one, which
 * `merge` makes: by default, this device's.
 */
export function listOf<Item>(
  itemSchema: v.GenericSchema<unknown, Item>,
  idOf: (item: Item) => unknown = (item) => item,
  merge: (here: Item, there: Item) => Item = (here) => here,
): MergeRule<Item[]> {
  return {
    schema: v.array(itemSchema),
    salvage: (stored) => parseItems(itemSchema, stored),
    merge(here, there) {
      const items = new Map<unknown, Item>();
      for (const item of [...here, ...there]) {
        const held = items.get(idOf(item));
        items.set(idOf(item), held === undefined ? item : merge(held, item));
      }
      return [...items.values()];
    },
  };
}

/** A merge that keeps the copy with the higher score. Each further score breaks a tie. */
export function highest<Value>(
  ...scores: ((value: Value) => number)[]
): (here: Value, there: Value) => Value {
  return (here, there) => {
    const deciding = scores.find((score) => score(here) !== score(there));
    return deciding && deciding(there) > deciding(here) ? there : here;
  };
}

/**
 * Reads and writes the entries of an author's game, whose view gives the same `rules` as its
 * `storedEntries`. Start their keys with the game's name.
 */
export function storeOf<Values extends Record<string, unknown>>(rules: {
  [Key in keyof Values]: MergeRule<Values[Key]>;
}) {
  return {
    read: <Key extends keyof Values>(key: Key): Values[Key] | undefined =>
      rules[key].salvage(readEntry(key as EntryKey, v.unknown())),
    write: <Key extends keyof Values>(key: Key, value: Values[Key]): boolean =>
      writeEntry(key as EntryKey, value),
  };
}
