import {
  findClubLink,
  findMatchLink,
  findTransferLink,
  makeClubLink,
  makeMatchLink,
  makeTransferLink,
} from '../../protocol/links';

/** Each place where the path of a match, a club or a transfer may start, with enough of what follows to hold a whole link. */
const PATH = /(?=(\/(?:[mc]\/|transfer)\S{1,500}))/g;

/**
 * The path of the first link to a match, a club or a transfer on `host` in some text, such as a chat message. A link to
 * another site is passed over, so that this one is never sent that site's credentials.
 */
export function pastedMatchPath(text: string, host: string): string | undefined {
  for (const { 1: path, index } of text.matchAll(PATH)) {
    const start = index - host.length;
    const isOwn = text.slice(start, index).toLowerCase() === host;
    if (!isOwn || /[\w.-]/.test(text.charAt(start - 1))) continue;
    const [match, club] = [findMatchLink(path), findClubLink(path)];
    if (match) return makeMatchLink({ ...match, language: undefined });
    if (club) return makeClubLink(club);
    const secret = findTransferLink(path);
    if (secret) return makeTransferLink(secret);
  }
  return undefined;
}

/** Some text in parts, of which the links to `host` have a path. No other part leads anywhere. */
export function splitAtLinks(text: string, host: string): { words: string; path?: string }[] {
  const site = String.raw`(?<![\w./@=-])(?:https?://)?${host.replace(/[.[\]]/g, '\\$&')}`;
  // A path that starts with two slashes would name another site. The sentence's punctuation is left out.
  const link = String.raw`(${site}(/(?![/\\])\S*?)?)(?=[.,;:!?)\]>"'»”’…]*(?:\s|$))`;
  return text.split(new RegExp(link, 'i')).flatMap((words, index, parts) => {
    if (index % 3 !== 1) return index % 3 === 0 && words ? { words } : [];
    return { words, path: pastedMatchPath(words, host) ?? parts[index + 1] ?? '/' };
  });
}
