import * as v from 'valibot';
import { storedSetting } from '../storage/entries';

export const LANGUAGES = ['en', 'it'] as const;
export type Language = (typeof LANGUAGES)[number];

const languageSchema = v.picklist(LANGUAGES);

export function browserLanguage(): Language {
  const preferred = (globalThis.navigator?.languages ?? []).map((tag) => tag.split('-')[0]);
  return preferred.find((tag) => v.is(languageSchema, tag)) ?? 'en';
}

export const [language, chooseLanguage] = storedSetting(
  'language',
  languageSchema,
  browserLanguage(),
);

/**
 * Pairs a module's text with its translation, which must have every entry.
 * A component that calls the result redraws when the language changes.
 */
export function translated<Text>(en: Text, it: NoInfer<Text>): () => Text {
  return () => ({ en, it })[language.value];
}
