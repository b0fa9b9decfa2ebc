import * as v from 'valibot';
import { readEntry, writeEntry } from '../storage/entries';
import { text } from './text';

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
  const suggested = text().nickname(pickOne(text().nouns), pickOne(text().adjectives));
  saveName(suggested);
  return suggested;
}
