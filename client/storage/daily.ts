/** The days on which this person finished a game's task of the day, written as `2026-03-14`. */
import * as v from 'valibot';
import { readEntry, readList, writeEntry } from './entries';

export const DAY_MS = 86_400_000;

/** The day of a moment in UTC. */
export function dayAt(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** The prerenderer sets the visitor's time zone. */
export const calendar: { timeZone?: string } = {};

/** The day by this device's calendar. */
export function today(): string {
  const now = new Date();
  // Swedish writes a day as we do.
  if (calendar.timeZone) return now.toLocaleDateString('sv', calendar);
  return dayAt(now.getTime() - now.getTimezoneOffset() * 60_000);
}

/**
 * Earlier releases counted days in UTC. East of Greenwich, the change to the local calendar can skip
 * a day that was still open. That day is given, once, so that a running streak goes on.
 */
function moveToLocalDays(game: string, days: string[]): string[] {
  const open = dayAt(Date.now());
  const isSkipped = open < today() && days.includes(dayAt(Date.now() - DAY_MS));
  return saveDays(game, isSkipped ? [...days, open] : days);
}

function saveDays(game: string, days: string[]): string[] {
  const distinct = [...new Set(days)];
  writeEntry(`days-done:${game}`, distinct);
  writeEntry(`local-days:${game}`, true);
  return distinct;
}

export function loadDaysDone(game: string): string[] {
  const days = readList(`days-done:${game}`, v.string());
  const isCurrent = days.length === 0 || readEntry(`local-days:${game}`, v.boolean());
  return isCurrent ? days : moveToLocalDays(game, days);
}

export function markDayDone(game: string, day: string): void {
  saveDays(game, [...loadDaysDone(game), day]);
}
