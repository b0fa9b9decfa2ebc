// All that changes a club: its members' actions, the ends of its matches, and the passing of time.

import {
  currentMembers,
  matchesOf,
  type ClubAction,
  type ClubResult,
  type MemberID,
} from '../../../protocol/club/club';
import type { Limits } from '../../../protocol/limits';
import { checkName } from '../../host/input';
import { Refused } from '../../host/refused';
import * as evening from './evening';
import {
  abandon,
  addMember,
  freeName,
  membershipOf,
  prune,
  requireMember,
  type Holder,
  type StoredClub,
} from './model';
import * as tournament from './tournament';

export function requireOrganiser(club: StoredClub, keyHash: string | undefined): void {
  if (membershipOf(club, keyHash).isOrganiser) return;
  throw new Refused('organiser-only', "That needs the organiser's key");
}

/** A tournament's match that the member has yet to finish is lost. */
function remove(club: StoredClub, memberID: MemberID): void {
  const member = requireMember(club, memberID);
  if (member.keyHash === club.organiserHash && currentMembers(club).length > 1) {
    throw new Refused('not-allowed', 'The organiser must hand over before leaving');
  }
  Object.assign(member, { left: true, devices: [] });
  delete club.evening.score[memberID];
  for (const table of club.evening.tables) {
    evening.stand(table, memberID);
    if (table.invited === memberID) evening.closeTable(club, table);
  }
  for (const match of club.tournament?.rounds.at(-1)?.matches ?? []) {
    if (match.result || !match.players.includes(memberID)) continue;
    abandon(club, match);
    match.result = { points: match.players.map((id) => Number(id !== memberID)), how: 'forfeit' };
  }
}

interface Context {
  holder: Holder;
  limits: Limits;
  now: number;
  /** Of a table that is being opened. */
  sides?: number[][];
}

/** Throws `Refused` unless the key's holder may do this now. */
export function act(club: StoredClub, action: ClubAction, context: Context): void {
  const { holder, limits, now, sides } = context;
  const { memberID: own } = membershipOf(club, holder.keyHash);
  /** Anybody but these members needs the organiser's key. */
  const allow = (...members: (MemberID | undefined)[]): void => {
    if (own === undefined || !members.includes(own)) requireOrganiser(club, holder.keyHash);
  };
  const player = (): MemberID => {
    if (own === undefined) throw new Refused('not-seated', 'Only a member can play');
    club.evening.activeAt = now;
    return own;
  };

  switch (action.type) {
    case 'enter':
      return void addMember(club, holder, action.name, limits);
    case 'rename': {
      allow(action.memberID);
      const member = requireMember(club, action.memberID);
      return void (member.name = freeName(club, action.name, limits, member));
    }
    case 'pause':
      allow(action.memberID);
      requireMember(club, action.memberID).paused = action.paused ? 'chosen' : undefined;
      return;
    case 'remove':
      allow(action.memberID);
      return remove(club, action.memberID);
    case 'openTable':
      return evening.openTable(club, player(), { ...action, sides });
    case 'sit':
      return evening.sit(club, evening.requireTable(club, action.tableID), player());
    case 'stand':
      return evening.stand(evening.requireTable(club, action.tableID), player());
    case 'closeTable': {
      const table = evening.requireTable(club, action.tableID);
      if (own !== undefined && own === table.invited) return void (table.declined = true);
      allow(table.opener);
      return evening.closeTable(club, table);
    }
  }

  allow();
  switch (action.type) {
    case 'handOver':
      return void (club.organiserHash = requireMember(club, action.memberID).keyHash);
    case 'renameClub':
      return void (club.name = checkName(action.name, 'name', limits));
    case 'lock':
      return void (club.locked = action.locked);
    case 'result':
      return tournament.enterResult(club, action);
    case 'nextRound':
      return void (tournament.runningTournament(club).nextRoundAt &&= now);
    case 'finish':
      return tournament.finishTournament(club, Boolean(action.now));
  }
}

/**
 * Only the first word on a match counts, so a report may come twice, or after the organiser's. Without
 * a result, the match could not be made or has been deleted.
 */
export function report(
  club: StoredClub,
  id: number,
  given: ClubResult | undefined,
  now: number,
): void {
  const match = matchesOf(club).find((each) => each.id === id);
  if (!match || match.result) return;
  const seats = [...match.players.keys()];
  const free = club.evening.matches.find((each) => each === match);
  // A table lets its players go, or it would try the same match for ever.
  const result = given ?? { points: seats.map(() => 0), how: 'void', absent: free && seats };
  if (free) evening.recordFreeMatch(club, free, result, now);
  else tournament.recordPairing(club, match, result);
}

export function noteOut(club: StoredClub, id: number, out: number[]): void {
  const match = matchesOf(club).find((each) => each.id === id);
  if (match) match.out = out;
}

/** Does what follows from a change, or has fallen due. */
export function advance(club: StoredClub, now: number): void {
  if (now >= evening.eveningEndsAt(club)) evening.endEvening(club, now);
  evening.advanceEvening(club, now);
  tournament.advanceTournament(club, now);
  prune(club);
}

/** When `advance` next has something to do, apart from ending the evening, which can wait for a visit. */
export function dueAt(club: StoredClub): number {
  const tables = club.evening.tables.map(({ readyAt = Infinity }) => readyAt);
  return Math.min(club.tournament?.nextRoundAt ?? Infinity, ...tables);
}
