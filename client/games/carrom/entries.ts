// What Carrom stores in the browser, and how each entry merges with another device's.

import * as v from 'valibot';
import { highest, listOf, settingOf, STAYS, type EntryRules } from '../../storage/merge';
import { translated } from '../../ui/language';
import { bestSchema, starsSchema, storedRunSchema } from './practice/progress';

const text = translated(
  { drills: 'Carrom drills with stars' },
  { drills: 'Esercizi di Carrom con stelle' },
);

export const CARROM_ENTRIES = {
  // A thumb and a mouse aim best in different ways.
  'carrom-aim': STAYS,
  'carrom-aims-used': STAYS,
  'carrom-practice-layout': settingOf(v.string()),
  'carrom-practice-stars': {
    ...listOf(
      starsSchema,
      ({ id }) => id,
      highest(({ stars }) => stars),
    ),
    label: () => text().drills,
  },
  'carrom-practice-runs': listOf(
    storedRunSchema,
    ({ day }) => day,
    highest(
      ({ pieces }) => Number(pieces === ''),
      ({ strokes }) => strokes.length,
    ),
  ),
  'carrom-practice-bests': listOf(
    bestSchema,
    ({ day }) => day,
    highest(({ score }) => -score),
  ),
} satisfies EntryRules;

declare module '../../storage/entries' {
  interface GameEntries {
    carrom: keyof typeof CARROM_ENTRIES;
  }
}
