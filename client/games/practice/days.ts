// Days, written as `2026-03-14`, and streaks of them.

import { useEffect, useState } from 'preact/hooks';
import { DAY_MS, dayAt, today } from '../../storage/daily';
import { language } from '../../ui/language';

export { today };

/** The first time zone to begin a day is this far ahead of UTC. */
const EARLIEST_ZONE_MS = 14 * 3_600_000;
const CHECK_DAY_MS = 10_000;

/** Whether `text` is a day of the calendar. */
export function isDay(text: string): boolean {
  // `toJSON` gives null for a date that cannot be read, and rolls 30 February over into March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
}

/** Whether a day has begun anywhere, so that a link from a friend further east opens. */
export function hasBegun(day: string): boolean {
  return day <= dayAt(Date.now() + EARLIEST_ZONE_MS);
}

export function dayInWords(
  day: string,
  format: Intl.DateTimeFormatOptions = { dateStyle: 'medium' },
): string {
  return new Date(day).toLocaleDateString(language.value, { ...format, timeZone: 'UTC' });
}

export function addDays(day: string, count: number): string {
  return dayAt(Date.parse(day) + count * DAY_MS);
}

/** Today, also on a page that stays open. One timer for midnight would be late after a sleep. */
export function useToday(): string {
  const [day, setDay] = useState(today);
  useEffect(() => {
    const check = (): void => setDay(today());
    const timer = setInterval(check, CHECK_DAY_MS);
    document.addEventListener('visibilitychange', check);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', check);
    };
  }, []);
  return day;
}

export interface Streaks {
  /** The days in a row up to today or, while today's is still open, up to yesterday. */
  current: number;
  longest: number;
  /** All days done, in a row or not. */
  total: number;
}

export function streaksOf(daysDone: string[], day: string): Streaks {
  const endingOn = new Map<string, number>();
  for (const done of daysDone.filter(isDay).toSorted()) {
    endingOn.set(done, 1 + (endingOn.get(addDays(done, -1)) ?? 0));
  }
  return {
    current: endingOn.get(day) ?? endingOn.get(addDays(day, -1)) ?? 0,
    longest: Math.max(0, ...endingOn.values()),
    total: endingOn.size,
  };
}
