import type { GameView, Reading } from '../games/contract';
import { loadGame, type SavedGame } from '../storage/saved-games';
import { parseRecord } from './parse-record';
import { text } from './text';

/** A saved game, checked like a record from a file. Nothing if this browser has none by that id. */
export async function openSavedGame(
  view: GameView,
  id: string,
): Promise<Reading<SavedGame> | undefined> {
  const saved = await loadGame(id).catch(() => 'unreadable' as const);
  if (saved === 'unreadable') return { error: text().storageUnreadable };
  if (!saved) return undefined;
  const record = parseRecord(view, saved.record);
  return 'error' in record ? record : { value: { ...saved, record: record.value } };
}
