// A club as anybody with its link may know it, and what its members may ask of it.

import type { ChatFrame, ChatLine } from '../frames';
import type { Delta } from '../delta';
import type { Refusal } from '../refusals';
import type { SeatKey, Terms } from '../table';

export const CLUB_LIMITS = {
  members: 128,
  rounds: 20,
  roundRobinPlayers: 16,
  /** Tables that wait, and as many again of their matches that are being played. */
  tables: 64,
  /** Finished matches of the evening that are listed. The score counts them all. */
  recentMatches: 20,
  pastTournaments: 50,
  /** Bytes in the JSON of a table's or a tournament's `setupData`. */
  setupBytes: 2048,
  socketsPerMember: 4,
  /** Sockets of those who only look, such as a big screen. */
  guests: 64,
  /** How long a club is kept after its last change, and one that never had two members. */
  idleDays: 365,
  unusedDays: 30,
};

export const TOURNAMENT_DEFAULTS = { pauseSeconds: 30, waitSeconds: 120, roundDays: 3 };

/** After this long with nothing played, the next match belongs to a new evening. */
export const EVENING_MS = 6 * 3_600_000;

export type MemberID = string;

export interface Member {
  memberID: MemberID;
  name: string;
  /** Left out of a tournament's rounds: by choice, by failing to turn up, or from its start. */
  paused?: 'chosen' | 'absent' | 'left-out';
  /** When they last opened the club, to the hour. */
  seenAt?: number;
  /** No longer a member. The name stays while a result needs it. */
  left?: true;
}

export interface ClubResult {
  /** By seat: 1, ½ or 0. */
  points: number[];
  /** A `void` match was aborted, was deleted, or named no winner. `entered` is the organiser's word. */
  how: 'played' | 'forfeit' | 'entered' | 'void';
  /** By seat, the game's own score, if it has one. */
  scores?: number[];
  /** The seats that did not turn up, went away for good, or aborted. */
  absent?: number[];
}

export interface ClubMatch {
  /** Unique in the club. */
  id: number;
  /** By seat. A bot is `null`. */
  players: (MemberID | null)[];
  /** Absent until the host has made the match, and for one on a real board. */
  matchID?: string;
  /** The seats that play together. Absent where each plays alone. */
  sides?: number[][];
  /** Seats that have gone out while the others play on. */
  out?: number[];
  result?: ClubResult;
}

/** A match outside the tournament. */
export interface FreeMatch extends ClubMatch {
  terms: Terms;
  /** The table that waits for its end, where the winner stays on. */
  tableID?: number;
}

/** People who wait to play. A challenge is a table with one `invited`. */
export interface ClubTable extends Pick<ClubMatch, 'sides'> {
  tableID: number;
  terms: Terms;
  opener: MemberID;
  invited?: MemberID;
  /** The challenge stays until its opener has seen that. */
  declined?: true;
  winnerStays?: boolean;
  /** `null` while free. */
  seats: (MemberID | null)[];
  queue: MemberID[];
  /** The next match does not start before this. */
  readyAt?: number;
}

/** Free play, until the club has been quiet for some hours. */
export interface Evening {
  tables: ClubTable[];
  /** Oldest first. */
  matches: FreeMatch[];
  score: Record<MemberID, { points: number; played: number; firstSeats: number }>;
  activeAt: number;
}

export interface Round {
  startedAt: number;
  matches: ClubMatch[];
  /** Those who had no opponent: with a bye, which is a win, or without, as they have had theirs. */
  byes: MemberID[];
  rests: MemberID[];
  /** Those who had joined the tournament, and were paused. */
  paused: MemberID[];
  /** In a league, when whoever has not come forfeits. */
  closesAt?: number;
}

export type Format = 'swiss' | 'round-robin';

/** The body that starts a tournament. */
export interface TournamentOptions extends Omit<Terms, 'numPlayers'> {
  format?: Format;
  /** Of a Swiss. */
  rounds?: number;
  pauseSeconds?: number;
  /** How long a match waits for somebody who is not there. */
  waitSeconds?: number;
  /** Makes it a league, in which people have this long to come to each match. */
  roundDays?: number;
  /** A bot of this level plays whoever would have a bye. */
  botLevel?: number;
  /** No matches are made, and the organiser enters every result. */
  realBoards?: boolean;
  /** Those who play. Any other member is paused. */
  players?: MemberID[];
}

export interface Tournament extends Pick<
  TournamentOptions,
  'roundDays' | 'botLevel' | 'realBoards'
> {
  status: 'playing' | 'over';
  terms: Terms;
  format: Format;
  pauseSeconds: number;
  waitSeconds: number;
  startedAt: number;
  /** How many rounds there are to be. A round robin grows as people join it. */
  roundCount: number;
  rounds: Round[];
  /** Set in the pause after a round. */
  nextRoundAt?: number;
  /** The organiser has said that no further round is to start. */
  isLastRound?: true;
}

export interface PastTournament {
  startedAt: number;
  gameName: string;
  winners: string[];
}

/** A past tournament in full, with the names that its players had. */
export type Archive = Pick<Club, 'members' | 'tournament'>;

export interface Club {
  clubID: string;
  name: string;
  /** Absent while the organiser is not a member. */
  organiser?: MemberID;
  locked: boolean;
  members: Member[];
  evening: Evening;
  /** The latest, also once it is over. */
  tournament?: Tournament;
  /** Newest first. */
  past: PastTournament[];
}

/** A seat in one of the club's running matches. */
export interface WaitingSeat extends SeatKey {
  matchID: string;
}

/** What a key adds to the club. A tournament's seat comes first. */
export interface Membership {
  memberID?: MemberID;
  isOrganiser: boolean;
  seats: WaitingSeat[];
}

export type ClubAction =
  /** Makes the organiser a member. */
  | { type: 'enter'; name: string }
  | { type: 'rename'; memberID: MemberID; name: string }
  | { type: 'pause'; memberID: MemberID; paused: boolean }
  | { type: 'remove' | 'handOver'; memberID: MemberID }
  | { type: 'renameClub'; name: string }
  | { type: 'lock'; locked: boolean }
  | { type: 'openTable'; terms: Terms; invited?: MemberID; winnerStays?: boolean }
  | { type: 'sit' | 'stand' | 'closeTable'; tableID: number }
  | { type: 'result'; id: number; points: number[]; scores?: number[] }
  | { type: 'nextRound' }
  /** Ends the tournament after this round or, with `now`, without its unfinished matches. */
  | { type: 'finish'; now?: boolean };

export type ClubClientFrame = { type: 'hello'; key?: string } | ChatFrame;

export type ClubServerFrame =
  /** Only members get the chat. A line's `sender` is a member's id. */
  | { type: 'sync'; club: Club; you: Membership; here: MemberID[]; chat: ChatLine[]; now: number }
  | { type: 'change'; club?: Delta; you: Membership }
  | { type: 'here'; here: MemberID[] }
  | { type: 'chat'; line: ChatLine }
  | ({ type: 'refusal' } & Refusal);

export const CLUBS_PATH = '/api/clubs';

export function currentMembers<Entry extends Member>({ members }: { members: Entry[] }): Entry[] {
  return members.filter(({ left }) => !left);
}

/** Whether the host has made the match, and it has no result yet. */
export function isRunning(match: ClubMatch): match is ClubMatch & { matchID: string } {
  return Boolean(match.matchID) && !match.result;
}

/** Every match that the club lists, the tournament's first. */
export function matchesOf({ tournament, evening }: Club): ClubMatch[] {
  return [...(tournament?.rounds.flatMap(({ matches }) => matches) ?? []), ...evening.matches];
}

/** One of the club's matches by the host's id, with its round if it is the tournament's. */
export function findMatch(
  { tournament, evening }: Club,
  matchID: string,
): { match: ClubMatch; terms: Terms; round?: Round } | undefined {
  const isIt = (match: ClubMatch) => match.matchID === matchID;
  const free = evening.matches.find(isIt);
  if (free) return { match: free, terms: free.terms };
  const round = tournament?.rounds.find(({ matches }) => matches.some(isIt));
  return round && { match: round.matches.find(isIt)!, terms: tournament!.terms, round };
}

/** Those who are playing a match now. */
export function activeIn({ players, out = [], result }: ClubMatch): MemberID[] {
  return players.filter(
    (id, seat): id is MemberID => id !== null && !result && !out.includes(seat),
  );
}

export function peopleAt({ seats, queue }: ClubTable): MemberID[] {
  return [...seats.filter((id) => id !== null), ...queue];
}

/** A round robin while that is no longer than an evening. */
export function suggestedFormat(players: number): Format {
  return players <= 6 ? 'round-robin' : 'swiss';
}

/** Enough for everybody to meet or, in a Swiss, for one winner and a fair order behind them. */
export function suggestedRounds(format: Format, players: number): number {
  const toMeetAll = players - 1 + (players % 2);
  return format === 'swiss' ? Math.min(Math.ceil(Math.log2(players)) + 1, toMeetAll) : toMeetAll;
}
