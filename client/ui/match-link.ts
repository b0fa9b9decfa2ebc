import { matchPath } from './paths';

/** What follows a link's host: a match's id, and perhaps a query and a seat link's fragment. */
const LINK = /\/m\/([a-z\d]{16})\/?(?:\?[^\s#]*)?(#seat=\d+&key=[a-z\d]+)?/gi;

/**
 * The path of the first link to a match on `host` in some text, such as a chat message. A link to
 * another site is passed over, so that this one is never sent that site's credentials.
 */
export function findMatchLink(text: string, host: string): string | undefined {
  for (const { 1: matchID, 2: seat = '', index } of text.matchAll(LINK)) {
    const start = index - host.length;
    const isOwn = text.slice(start, index).toLowerCase() === host;
    if (isOwn && !/[\w.-]/.test(text.charAt(start - 1))) return matchPath(matchID) + seat;
  }
  return undefined;
}
