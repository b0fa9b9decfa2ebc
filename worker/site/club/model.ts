// A club as it is stored, and the changes to its membership.
//
// This file, evening.ts, tournament.ts and actions.ts know nothing of storage, sockets or the time of
// day. They change a draft of the club in place, and ./object.ts keeps the draft unless they throw.

import {
  activeIn,
  CLUB_LIMITS,
  currentMembers,
  isRunning,
  matchesOf,
  type Club,
  type ClubMatch,
  type Member,
  type MemberID,
  type Membership,
} from '../../../protocol/club/club';
import type { Limits } from '../../../protocol/limits';
import { checkName } from '../../host/input';
import { DAY_MS } from '../../host/match/core/schedule';
import { Refused } from '../../host/refused';
import type { DeviceLink } from '../device/links';

/** What the club is told of a key. It never has the key itself. */
export interface Holder {
  keyHash: string;
  /** The credentials of each of the member's seats follow from this. */
  seatSecret: string;
}

export interface StoredMember extends Member, Holder {
  /** The browsers that hear of the member's matches. What each has sealed is the `seatSecret`. */
  devices: DeviceLink[];
}

/** Stored as JSON, field for field. Any change but a new optional field needs a migration. */
export interface StoredClub extends Omit<Club, 'organiser'> {
  members: StoredMember[];
  organiserHash: string;
  /** Seeds the pairing, and makes the same match when a creation is repeated. */
  secret: string;
  /** The last id that was given to a member, a table or a match. */
  serial: number;
  /** By the id of a running match, and then by seat. */
  credentials: Record<number, (string | null)[]>;
  /** Matches on the host that no longer count, and have yet to be stopped. */
  toStop: string[];
  activeAt: number;
}

export function newClub(
  fields: Pick<StoredClub, 'clubID' | 'name' | 'organiserHash' | 'secret'>,
  now: number,
): StoredClub {
  return {
    ...fields,
    locked: false,
    members: [],
    evening: { tables: [], matches: [], score: {}, activeAt: now },
    past: [],
    serial: 0,
    credentials: {},
    toStop: [],
    activeAt: now,
  };
}

export function viewOf(club: StoredClub): Club {
  const { clubID, name, locked, evening, tournament, past } = club;
  const members = club.members.map((member) => ({
    memberID: member.memberID,
    name: member.name,
    paused: member.paused,
    seenAt: member.seenAt,
    left: member.left,
  }));
  const organiser = holderOf(club, club.organiserHash)?.memberID;
  return { clubID, name, organiser, locked, members, evening, tournament, past };
}

export function holderOf(club: StoredClub, keyHash?: string): StoredMember | undefined {
  return club.members.find((member) => member.keyHash === keyHash && !member.left);
}

/** Throws `Refused` for a key that opens nothing here. Without a key, anybody may look. */
export function membershipOf(club: StoredClub, keyHash: string | undefined): Membership {
  const memberID = holderOf(club, keyHash)?.memberID;
  const isOrganiser = keyHash === club.organiserHash;
  if (keyHash !== undefined && !memberID && !isOrganiser) {
    throw new Refused('bad-credentials', 'That is not the key of a member of this club');
  }
  const seats = matchesOf(club).flatMap((match) => {
    const { id, players, matchID } = match;
    if (!matchID || !memberID || !activeIn(match).includes(memberID)) return [];
    const seat = players.indexOf(memberID);
    return { matchID, playerID: `${seat}`, credentials: club.credentials[id][seat]! };
  });
  return { memberID, isOrganiser, seats };
}

export function requireMember(club: StoredClub, memberID: MemberID): StoredMember {
  const member = currentMembers(club).find((each) => each.memberID === memberID);
  if (member) return member;
  throw new Refused('not-allowed', 'The club has no member with that id');
}

/** A second Anna becomes "Anna 2", since a table of results must tell them apart. */
export function freeName(club: StoredClub, given: string, limits: Limits, own?: Member): string {
  const name = checkName(given, 'name', limits);
  const others = club.members.filter((member) => member !== own);
  const taken = new Set(others.map((member) => member.name.toLowerCase()));
  let free = name;
  for (let count = 2; taken.has(free.toLowerCase()); count++) {
    const suffix = ` ${count}`;
    free =
      Array.from(name)
        .slice(0, limits.nameLength - suffix.length)
        .join('')
        .trim() + suffix;
  }
  return free;
}

/** A key that has been given a membership gets the same one again. */
export function addMember(club: StoredClub, holder: Holder, name: string, limits: Limits): Member {
  const known = holderOf(club, holder.keyHash);
  if (known) return known;
  if (currentMembers(club).length >= CLUB_LIMITS.members) {
    throw new Refused('club-full', `A club may have at most ${CLUB_LIMITS.members} members`);
  }
  const member = { name: freeName(club, name, limits), memberID: `${++club.serial}` };
  club.members.push({ ...member, ...holder, devices: [] });
  return member;
}

/** To the hour, so that a connection seldom costs a row. */
export function noteVisit(club: StoredClub, keyHash: string | undefined, now: number): void {
  const member = holderOf(club, keyHash);
  if (member) member.seenAt = now - (now % 3_600_000);
}

/** Notes that a running match no longer counts, so that its players are let go. */
export function abandon(club: StoredClub, match: ClubMatch): void {
  if (isRunning(match)) club.toStop.push(match.matchID);
}

/** Drops the credentials and the former members that no match needs. */
export function prune(club: StoredClub): void {
  const matches = matchesOf(club);
  const running = matches.filter(({ id, result }) => !result && club.credentials[id]);
  club.credentials = Object.fromEntries(running.map(({ id }) => [id, club.credentials[id]]));
  const named = new Set([
    ...matches.flatMap(({ players }) => players),
    ...(club.tournament?.rounds.flatMap(({ byes, rests }) => [...byes, ...rests]) ?? []),
  ]);
  club.members = club.members.filter(({ memberID, left }) => !left || named.has(memberID));
}

/** When the club is deleted, unless something more happens in it. */
export function expiryOf({ members, past, activeAt }: StoredClub): number {
  const isUsed = members.length > 1 || past.length > 0;
  return activeAt + (isUsed ? CLUB_LIMITS.idleDays : CLUB_LIMITS.unusedDays) * DAY_MS;
}
