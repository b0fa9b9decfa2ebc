/** The site's HTTP calls about clubs. */
import {
  CLUBS_PATH,
  type Archive,
  type Club,
  type ClubAction,
  type Membership,
  type TournamentOptions,
} from '../../protocol/club/club';
import type { ClubLink } from '../../protocol/links';
import { IDEMPOTENCY_HEADER } from '../../protocol/refusals';
import { removeClub, saveClub } from '../storage/clubs';
import { readTabNote, writeTabNote } from '../storage/tab-notes';
import { withCookie } from '../transport/device';
import { newRequestKey, request, withRetries } from '../transport/request';
import { saveName } from '../ui/player-name';
import { text } from './text';

function ask<Reply>({ clubID, key }: ClubLink, path: string, body?: object): Promise<Reply> {
  return request(
    `${CLUBS_PATH}/${clubID}${path}`,
    body,
    key ? { Authorization: `Bearer ${key}` } : {},
  );
}

/** Repeats a request under one key until it is answered, even after a reload, so that it makes one thing. */
async function once<Reply>(path: string, body: object): Promise<Reply> {
  const note = `request:${path}`;
  const headers = { [IDEMPOTENCY_HEADER]: readTabNote(note) || newRequestKey() };
  writeTabNote(note, headers[IDEMPOTENCY_HEADER]);
  const reply = await withRetries(() => request<Reply>(path, body, headers));
  writeTabNote(note, '');
  return reply;
}

/** Makes a club with this person as its organiser and first member, and gives its id. */
export async function createClub(playerName: string, name = text().defaultName): Promise<string> {
  const club = await once<Required<ClubLink>>(CLUBS_PATH, { name });
  saveClub({ ...club, name });
  saveName(playerName);
  // If this fails, the club's page asks for the name again.
  await withRetries(() => sendAction(club, { type: 'enter', name: playerName })).catch(() => {});
  return club.clubID;
}

/** Gives the new member's key. */
export async function joinClub(clubID: string, name: string): Promise<string> {
  const { key } = await once<{ key: string }>(`${CLUBS_PATH}/${clubID}/members`, { name });
  saveClub({ clubID, name: '', key });
  saveName(name);
  return key;
}

/** For the organiser: a member who has no device here, as at a real board. */
export function addMember(club: ClubLink, name: string): Promise<unknown> {
  return ask(club, '/members', { name });
}

/** Its `members` are those of today, unlike a socket's. */
export function fetchClub(club: ClubLink): Promise<Club & Membership> {
  return ask(club, '');
}

export function fetchArchive({ clubID }: ClubLink, startedAt: number): Promise<Archive> {
  return ask({ clubID }, `/past/${startedAt}`);
}

export function sendAction(club: ClubLink, action: ClubAction): Promise<unknown> {
  return ask(club, '/actions', action);
}

export function startTournament(club: ClubLink, options: TournamentOptions): Promise<unknown> {
  return ask(club, '/tournaments', options);
}

/** Ties a membership to this browser's cookie, through which it is also notified. */
export function linkClub(club: ClubLink): Promise<unknown> {
  return withCookie<object>(() => ask(club, '/device', {}));
}

/** For a key that no longer opens anything. If the cookie is not told now, it is the next time. */
export function forgetClub(clubID: string): void {
  removeClub(clubID);
  request(`/api/device/clubs/${clubID}/forget`, {}).catch(() => {});
}
