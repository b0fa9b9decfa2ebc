// Days, written as `2026-03-14`.

import { language } from '../../ui/language';

export { today } from '../../storage/daily';

/** Whether `text` is a day of the calendar. */
export function isDay(text: string): boolean {
  // `toJSON` gives null for a date that cannot be read, and rolls 30 February over into March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
}

export function dayInWords(day: string): string {
  return new Date(day).toLocaleDateString(language.value, { dateStyle: 'medium', timeZone: 'UTC' });
}

/** How many days have passed since 1970 began. */
export function dayNumber(day: string): number {
  return Date.parse(day) / 86_400_000;
}
