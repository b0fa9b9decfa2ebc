// Free play in a club: tables, challenges, the queue where the winner stays on, and the running score.

import {
  activeIn,
  CLUB_LIMITS,
  EVENING_MS,
  peopleAt,
  type ClubResult,
  type ClubTable,
  type FreeMatch,
  type MemberID,
} from '../../../protocol/club/club';
import { isSlow } from '../../../protocol/table';
import { Refused } from '../../host/refused';
import { abandon, requireMember, type StoredClub } from './model';

/** Between two matches where the winner stays on: time to see the result, and to leave the queue. */
const QUEUE_PAUSE_MS = 15_000;

export function requireTable({ evening }: StoredClub, tableID: number): ClubTable {
  const table = evening.tables.find((each) => each.tableID === tableID);
  if (table) return table;
  throw new Refused('match-full', 'That table has started, or has been closed');
}

export function closeTable({ evening }: StoredClub, table: ClubTable): void {
  evening.tables = evening.tables.filter((other) => other !== table);
}

export function stand(table: ClubTable, memberID: MemberID): void {
  table.seats = table.seats.map((id) => (id === memberID ? null : id));
  table.queue = table.queue.filter((id) => id !== memberID);
}

/** Nobody waits at two tables, since both might call them at once. */
export function sit({ evening }: StoredClub, table: ClubTable, memberID: MemberID): void {
  if (peopleAt(table).includes(memberID)) return;
  if (table.invited !== undefined && ![table.invited, table.opener].includes(memberID)) {
    throw new Refused('not-allowed', 'That challenge is to somebody else');
  }
  for (const other of evening.tables) stand(other, memberID);
  table.queue.push(memberID);
}

/** To challenge somebody who has just made the same challenge is to accept theirs. */
export function openTable(
  club: StoredClub,
  opener: MemberID,
  {
    terms,
    invited,
    winnerStays,
    sides,
  }: Pick<ClubTable, 'terms' | 'invited' | 'winnerStays' | 'sides'>,
): void {
  const { tables, matches } = club.evening;
  if (invited !== undefined) {
    if (requireMember(club, invited).memberID === opener || terms.numPlayers !== 2) {
      throw new Refused('not-allowed', 'A challenge is to one other member, for a game of two');
    }
    const crossing = tables.find((table) => table.opener === invited && table.invited === opener);
    if (JSON.stringify(crossing?.terms) === JSON.stringify(terms))
      return sit(club, crossing!, opener);
  }
  const running = matches.filter(({ result }) => !result);
  if (Math.max(tables.length, running.length) >= CLUB_LIMITS.tables) {
    throw new Refused('club-full', `A club may have at most ${CLUB_LIMITS.tables} tables`);
  }
  const seats = Array.from({ length: terms.numPlayers }, () => null);
  const table = {
    tableID: ++club.serial,
    terms,
    opener,
    invited,
    winnerStays,
    sides,
    seats,
    queue: [],
  };
  tables.push(table);
  sit(club, table, opener);
}

/** Counts a result. Where the winner stays on, the others go to the back of the queue. */
export function recordFreeMatch(
  { evening, members }: StoredClub,
  match: FreeMatch,
  result: ClubResult,
  now: number,
): void {
  match.result = result;
  const players = match.players as MemberID[];
  for (const [seat, memberID] of result.how === 'void' ? [] : players.entries()) {
    if (members.some((member) => member.memberID === memberID && member.left)) continue;
    const score = (evening.score[memberID] ??= { points: 0, played: 0, firstSeats: 0 });
    score.points += result.points[seat];
    score.played++;
    score.firstSeats += Number(seat === 0);
  }
  const finished = evening.matches.filter((each) => each.result && each !== match);
  const dropped = finished.slice(0, 1 - CLUB_LIMITS.recentMatches);
  evening.matches = [
    ...evening.matches.filter((each) => each !== match && !dropped.includes(each)),
    match,
  ];
  evening.activeAt = now;

  const table = evening.tables.find(({ tableID }) => tableID === match.tableID);
  if (!table) return;
  table.readyAt = now + QUEUE_PAUSE_MS;
  for (const seat of result.absent ?? []) stand(table, players[seat]);
  if (result.how === 'void') return;
  // Without a winner the table is cleared, or those who wait might never play.
  const winners = players.filter((_, seat) => result.points[seat] === 1);
  const staying = winners.length < players.length ? winners : [];
  for (const memberID of table.seats) {
    if (memberID === null || staying.includes(memberID)) continue;
    stand(table, memberID);
    table.queue.push(memberID);
  }
}

/**
 * Frees these people for a round. A table would call them to a second match, and a friendly would be
 * lost on time or wait all evening, so it is stopped with no result.
 */
export function callAway(club: StoredClub, called: (MemberID | null)[], now: number): void {
  const { tables, matches } = club.evening;
  for (const table of tables) {
    for (const memberID of peopleAt(table)) if (called.includes(memberID)) stand(table, memberID);
  }
  for (const match of matches) {
    if (isSlowAndRunning(match) || !activeIn(match).some((id) => called.includes(id))) continue;
    abandon(club, match);
    recordFreeMatch(club, match, { points: match.players.map(() => 0), how: 'void' }, now);
  }
}

/** The first seat, and so the break or the attack, goes to whoever has had it least. Partners stay so. */
function inTurn({ evening }: StoredClub, seats: MemberID[], sides: number[][] = []): MemberID[] {
  const balances = seats.map((id) => {
    const score = evening.score[id];
    return score ? 2 * score.firstSeats - score.played : 0;
  });
  const first = balances.lastIndexOf(Math.min(...balances));
  const turned = [...seats.slice(first), ...seats.slice(0, first)];
  const teamsOf = (order: MemberID[]) =>
    sides
      .map((side) =>
        side
          .map((seat) => order[seat])
          .sort()
          .join(),
      )
      .sort()
      .join(' ');
  return teamsOf(turned) === teamsOf(seats) ? turned : seats;
}

function advanceTable(club: StoredClub, table: ClubTable, now: number): void {
  const { tableID, terms, winnerStays, sides } = table;
  const { evening } = club;
  if (evening.matches.some((match) => match.tableID === tableID && !match.result)) return;
  if (peopleAt(table).length === 0) return closeTable(club, table);
  table.seats = table.seats.map((memberID) => memberID ?? table.queue.shift() ?? null);
  if (now < (table.readyAt ?? 0)) return;
  table.readyAt = undefined;
  if (table.seats.includes(null)) return;

  const players = inTurn(club, table.seats as MemberID[], sides);
  evening.matches.push({
    id: ++club.serial,
    players,
    terms,
    sides,
    ...(winnerStays && { tableID }),
  });
  evening.activeAt = now;
  if (!winnerStays) closeTable(club, table);
}

/** Starts the matches of the tables that are full. */
export function advanceEvening(club: StoredClub, now: number): void {
  const { evening } = club;
  for (const table of evening.tables) advanceTable(club, table, now);
}

export function eveningEndsAt({ evening }: StoredClub): number {
  const isEmpty = evening.tables.length === 0 && evening.matches.every(isSlowAndRunning);
  return isEmpty ? Infinity : evening.activeAt + EVENING_MS;
}

function isSlowAndRunning({ terms: { clock }, result }: FreeMatch): boolean {
  return !result && isSlow(clock);
}

/** Only matches of days carry over. Any other that is unfinished stays with its players. */
export function endEvening(club: StoredClub, now: number): void {
  const matches = club.evening.matches.filter(isSlowAndRunning);
  club.evening = { tables: [], matches, score: {}, activeAt: now };
}
