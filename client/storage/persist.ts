/** Asks the browser not to delete the site's storage when it is short of room, or the site unused. */
import * as v from 'valibot';
import { readEntry, writeEntry } from './entries';

/** Firefox puts the question to the player. The others decide by how much the site is used. */
const ASK_AGAIN_MS = 7 * 86_400_000;

/** Call it on storing something that a player would miss. Plain http cannot ask. */
export function askToPersist(): void {
  const storage = globalThis.navigator?.storage;
  const askedAt = readEntry('asked-to-persist', v.number()) ?? -Infinity;
  if (!storage?.persist || Date.now() - askedAt < ASK_AGAIN_MS) return;
  writeEntry('asked-to-persist', Date.now());
  storage.persist().catch(() => {});
}
