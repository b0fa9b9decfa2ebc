/** The days on which this person finished a game's task of the day, written as `2026-03-14`. */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';

/** Days follow UTC, so that everybody has the same one at once. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export function loadDaysDone(game: string): string[] {
  return readList(`days-done:${game}`, v.string());
}

export function markDayDone(game: string, day: string): void {
  writeEntry(`days-done:${game}`, [...new Set([...loadDaysDone(game), day])]);
}
