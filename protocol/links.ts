/**
 * Links as they arrive. Sentences and chat apps stick punctuation, words and tracking parameters to
 * the end of a link, so each part is read by its own form and the rest is ignored.
 */
import type { SeatKey } from './table';

/** What a link to a match says. */
export interface MatchLink {
  matchID: string;
  /** The sender's language, for the link's preview. */
  language?: string;
  /** Present in the private link that moves a seat to another device. */
  seat?: SeatKey;
}

// The host's ids and credentials have fixed lengths, which is how they are told from a word that runs
// on. An imported id has a dash or an underscore, or at most the stock server's 11 characters.
const MATCH = /\/m\/([a-z\d]{16}|[a-z\d]*[_-][\w-]*|[a-z\d]{1,11}\b)(\S*)/i;
const SEAT = /#seat=(\d+)&(?:amp;)?key=([a-z\d]{22}|[\w-]+)/i;
const LANGUAGE = /[?&]lang=([a-z]{2})/;

/** The first link to a match in an address or in pasted text, whichever site it names. */
export function findMatchLink(text: string): MatchLink | undefined {
  // Some apps put zero-width spaces inside a long link, so that it wraps.
  const [, matchID, rest] = MATCH.exec(text.replace(/\p{Cf}/gu, '')) ?? [];
  if (!matchID) return undefined;
  const [, playerID, credentials] = SEAT.exec(rest) ?? [];
  return {
    matchID,
    language: LANGUAGE.exec(rest)?.[1],
    seat: playerID ? { playerID, credentials } : undefined,
  };
}

/** The link's address from its path on. The credentials are in the fragment, which no server gets. */
export function makeMatchLink({ matchID, language, seat }: MatchLink): string {
  const query = language ? `?lang=${language}` : '';
  const fragment = seat ? `#seat=${seat.playerID}&key=${seat.credentials}` : '';
  return `/m/${matchID}${query}${fragment}`;
}

/** A club's link. With a `key`, it is the private one that takes a member to another device. */
export interface ClubLink {
  clubID: string;
  key?: string;
}

export function findClubLink(text: string): ClubLink | undefined {
  const [, clubID, rest] = /\/c\/([a-z\d]{16})(\S*)/i.exec(text.replace(/\p{Cf}/gu, '')) ?? [];
  return clubID ? { clubID, key: /#key=([a-z\d]{22})/i.exec(rest)?.[1] } : undefined;
}

export function makeClubLink({ clubID, key }: ClubLink): string {
  return `/c/${clubID}${key ? `#key=${key}` : ''}`;
}

export const TRANSFER_PAGE = '/transfer';

/** The secret in a link that takes a player's progress to another device. */
export function findTransferLink(text: string): string | undefined {
  const link = /\/transfer[^\s#]{0,500}#key=([a-f\d]{32})/i.exec(text.replace(/\p{Cf}/gu, ''));
  return link?.[1].toLowerCase();
}

export function makeTransferLink(secret: string): string {
  return `${TRANSFER_PAGE}#key=${secret}`;
}
