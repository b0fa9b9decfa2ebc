import { useLocation, useRoute } from 'preact-iso';
import { translated } from '../../ui/language';

const backText = translated('Back to Learn', 'Torna a Impara');

export function learnPath(game: string, part?: string): string {
  return part ? `/learn/${game}/${part}` : `/learn/${game}`;
}

export function backToLearn(game: string): { href: string; label: string } {
  return { href: learnPath(game), label: backText() };
}

/** The end of a link, without the punctuation of the sentence that it stood in. */
export function withoutPunctuation(value: string): string {
  return value.replace(/[\s.,;:!?…'"”’»)\]>]{1,20}$/, '');
}

/** Reads a part of the route, or a parameter of the query, from a link that somebody has shared. */
export function useLinkValues(): (name: string) => string | undefined {
  const values = { ...useLocation().query, ...useRoute().params };
  return (name) => values[name] && withoutPunctuation(values[name]);
}
