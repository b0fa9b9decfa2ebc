import type { Words } from '../../protocol/site';
import { language } from '../ui/language';

export function inLanguage(words: Words): string {
  return typeof words === 'string' ? words : words[language.value];
}
