import * as v from 'valibot';
import { readEntry, writeEntry } from '../storage/entries';
import { translated } from './language';

const text = translated(
  {
    // The nouns are feminine in Italian, so that every adjective agrees with every one.
    nouns: ['Fox', 'Otter', 'Lynx', 'Swallow', 'Owl', 'Hare', 'Panther', 'Marmot', 'Whale'],
    adjectives: ['Clever', 'Calm', 'Bold', 'Swift', 'Merry', 'Gentle', 'Curious', 'Lucky'],
    nickname: (noun: string, adjective: string) => `${adjective} ${noun}`,
  },
  {
    nouns: [
      'Volpe',
      'Lontra',
      'Lince',
      'Rondine',
      'Civetta',
      'Lepre',
      'Pantera',
      'Marmotta',
      'Balena',
    ],
    adjectives: [
      'astuta',
      'calma',
      'audace',
      'veloce',
      'allegra',
      'gentile',
      'curiosa',
      'fortunata',
    ],
    nickname: (noun, adjective) => `${noun} ${adjective}`,
  },
);

function pickOne(words: string[]): string {
  return words[Math.floor(Math.random() * words.length)];
}

export function saveName(name: string): void {
  writeEntry('name', name);
}

/** The name that this person last used; the first time, a suggestion. */
export function playerName(): string {
  const saved = readEntry('name', v.string());
  if (saved !== undefined) return saved;
  // A page that came rendered has made its suggestion already.
  const field = globalThis.document?.querySelector<HTMLInputElement>('[autocomplete=nickname]');
  const suggested =
    field?.defaultValue || text().nickname(pickOne(text().nouns), pickOne(text().adjectives));
  saveName(suggested);
  return suggested;
}
