import { signal } from '@preact/signals';
import { recall, store } from '../storage/entries';

export const LANGUAGES = ['en', 'it'] as const;
export type Language = (typeof LANGUAGES)[number];

function preferredLanguage(): Language {
  const wanted = [
    recall('language'),
    ...(globalThis.navigator?.languages ?? []).map((tag) => tag.split('-')[0]),
  ];
  return wanted.find((tag): tag is Language => LANGUAGES.some((known) => known === tag)) ?? 'en';
}

export const language = signal(preferredLanguage());

export function chooseLanguage(choice: Language): void {
  language.value = choice;
  store('language', choice);
}

/**
 * Pairs a module's text with its translation, which must have every entry.
 * A component that calls the result redraws when the language changes.
 */
export function translated<Text>(en: Text, it: NoInfer<Text>): () => Text {
  return () => ({ en, it })[language.value];
}
