/**
 * The site's entries in `localStorage`. Storage may be blocked or full, and anything may have been
 * written there, so every read goes through a schema and no call throws.
 */
import { type ReadonlySignal, signal } from '@preact/signals';
import * as v from 'valibot';
import type { SITE_ENTRIES } from './site-entries';

/** A game that stores entries of its own adds their keys here, under its name. */
export interface GameEntries {}

type Expanded<Key> = Key extends `${infer Start}*` ? `${Start}${string}` : Key;

/** A key that has a rule for moving to another device: see merge.ts. */
export type EntryKey = Expanded<keyof typeof SITE_ENTRIES | GameEntries[keyof GameEntries]>;

const FORMAT_VERSION = 1;
export const PREFIX = 'tavolo:';

/** The saved games' IndexedDB database. It is named here for the home page, which has no `idb`. */
export const DATABASE_NAME = 'tavolo';

const envelopeSchema = v.object({ version: v.literal(FORMAT_VERSION), value: v.unknown() });

/** Values that the browser would not store, so that this tab at least keeps them. */
export const unsaved = new Map<string, unknown>();

/** Whether a reload would lose an entry. */
export function hasUnsavedEntries(): boolean {
  return unsaved.size > 0;
}

function readUnchecked(key: EntryKey): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return v.parse(envelopeSchema, JSON.parse(localStorage.getItem(PREFIX + key) ?? '')).value;
  } catch {
    return undefined;
  }
}

/** The value, or nothing if there is none or it does not fit the schema. */
export function parseOrDrop<Value>(
  schema: v.GenericSchema<unknown, Value>,
  input: unknown,
): Value | undefined {
  const result = v.safeParse(schema, input, { abortEarly: true });
  return result.success ? result.output : undefined;
}

/** An entry that is missing, unreadable or of the wrong shape reads as absent. */
export function readEntry<Value>(
  key: EntryKey,
  schema: v.GenericSchema<unknown, Value>,
): Value | undefined {
  return parseOrDrop(schema, readUnchecked(key));
}

/** The items of a list. A damaged one is left out, and costs none of the others. */
export function parseItems<Item>(schema: v.GenericSchema<unknown, Item>, list: unknown): Item[] {
  return Array.isArray(list) ? list.flatMap((item) => parseOrDrop(schema, item) ?? []) : [];
}

export function readList<Item>(key: EntryKey, itemSchema: v.GenericSchema<unknown, Item>): Item[] {
  return parseItems(itemSchema, readUnchecked(key));
}

/** Whether an entry is a list with anything in it. This needs no schema for its items. */
export function hasItems(key: EntryKey): boolean {
  return readList(key, v.unknown()).length > 0;
}

/** Returns whether the value will outlive this tab. */
export function writeEntry(key: EntryKey, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ version: FORMAT_VERSION, value }));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

export function removeEntry(key: EntryKey): void {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked storage holds nothing to remove.
  }
}

/** Calls the listener whenever another tab changes this entry, until the signal is aborted. */
export function watchEntry(key: EntryKey, listener: () => void, signal?: AbortSignal): void {
  globalThis.addEventListener?.('storage', (event) => event.key === PREFIX + key && listener(), {
    signal,
  });
}

/** A choice that the browser remembers: its present value, and a function that changes it. */
export function storedSetting<Value>(
  key: EntryKey,
  schema: v.GenericSchema<unknown, Value>,
  initial: NoInfer<Value>,
): [ReadonlySignal<Value>, (choice: Value) => void] {
  const setting = signal(readEntry(key, schema) ?? initial);
  watchEntry(key, () => (setting.value = readEntry(key, schema) ?? initial));
  function choose(choice: Value): void {
    setting.value = choice;
    writeEntry(key, choice);
  }
  return [setting, choose];
}
