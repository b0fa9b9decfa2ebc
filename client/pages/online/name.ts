import { recall, store } from '../../storage/entries';
import { text } from '../../ui/text';

function anyOf(words: string[]): string {
  return words[Math.floor(Math.random() * words.length)];
}

export function keepName(name: string): void {
  store('name', name);
}

/** The name that this person last used; the first time, a suggestion. */
export function playerName(): string {
  const kept = recall('name');
  if (typeof kept === 'string') return kept;
  const suggested = text().nickname(anyOf(text().nouns), anyOf(text().adjectives));
  keepName(suggested);
  return suggested;
}
