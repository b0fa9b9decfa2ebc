// A club's tournament from its start to its end: rounds, results and corrections.

import {
  CLUB_LIMITS,
  currentMembers,
  suggestedFormat,
  suggestedRounds,
  TOURNAMENT_DEFAULTS as DEFAULTS,
  type ClubAction,
  type ClubMatch,
  type ClubResult,
  type Round,
  type Tournament,
  type TournamentOptions,
} from '../../../protocol/club/club';
import { standingsOf, winnersIn } from '../../../protocol/club/standings';
import { isSlow } from '../../../protocol/table';
import { DAY_MS } from '../../host/match/core/schedule';
import { Refused } from '../../host/refused';
import { callAway } from './evening';
import { abandon, requireMember, type StoredClub } from './model';
import { pairRound } from './pairing';

export function runningTournament({ tournament }: StoredClub): Tournament {
  if (tournament?.status === 'playing') return tournament;
  throw new Refused('not-allowed', 'No tournament is being played');
}

/** Moves the last tournament's winners to the club's past. */
function archive(club: StoredClub, tournament: Tournament): void {
  const ids = winnersIn(tournament);
  const winners = club.members.filter(({ memberID }) => ids.includes(memberID));
  if (winners.length === 0) return;
  const { startedAt, terms } = tournament;
  const entry = { startedAt, gameName: terms.gameName, winners: winners.map(({ name }) => name) };
  club.past = [entry, ...club.past].slice(0, CLUB_LIMITS.pastTournaments);
}

export function startTournament(club: StoredClub, options: TournamentOptions, now: number): void {
  if (club.tournament?.status === 'playing') {
    throw new Refused('tournament-running', 'A tournament is already being played');
  }
  const { gameName, setupData, clock, players, botLevel, realBoards } = options;
  if (players) {
    const chosen = players.map((memberID) => requireMember(club, memberID));
    for (const member of club.members) {
      member.paused = chosen.includes(member) ? undefined : 'left-out';
    }
  }
  const count = currentMembers(club).filter(({ paused }) => !paused).length;
  const { format = options.rounds ? 'swiss' : suggestedFormat(count) } = options;
  if (count < 2) {
    throw new Refused('bad-player-count', 'A tournament needs two members who have not paused');
  }
  if (format === 'round-robin' && count > CLUB_LIMITS.roundRobinPlayers) {
    const rule = `A round robin may have at most ${CLUB_LIMITS.roundRobinPlayers} players`;
    throw new Refused('bad-player-count', rule);
  }

  if (club.tournament) archive(club, club.tournament);
  club.tournament = {
    status: 'playing',
    terms: { gameName, numPlayers: 2, setupData, clock },
    format,
    pauseSeconds: options.pauseSeconds ?? DEFAULTS.pauseSeconds,
    waitSeconds: options.waitSeconds ?? DEFAULTS.waitSeconds,
    // Nobody who has days for a move expects to be called within minutes.
    roundDays: options.roundDays ?? (isSlow(clock) ? DEFAULTS.roundDays : undefined),
    botLevel: realBoards ? undefined : botLevel,
    realBoards,
    startedAt: now,
    roundCount: (format === 'swiss' && options.rounds) || suggestedRounds(format, count),
    rounds: [],
  };
  startRound(club, club.tournament, now);
}

/** Those who would play in a next round, and how many rounds there then are in all. */
function fieldOf(club: StoredClub, tournament: Tournament) {
  const entries = new Map(standingsOf(tournament).map((row) => [row.memberID, row.entries]));
  const entered = [...entries.keys()];
  const ready = currentMembers(club).filter(({ paused }) => !paused);
  const isRoundRobin = tournament.format === 'round-robin';
  const room = isRoundRobin ? CLUB_LIMITS.roundRobinPlayers - entered.length : Infinity;
  const newcomers = ready.filter(({ memberID }) => !entries.has(memberID)).slice(0, room);
  const entrants = ready
    .filter((member) => entries.has(member.memberID) || newcomers.includes(member))
    .map(({ memberID }) => ({
      memberID,
      entries: entries.get(memberID) ?? tournament.rounds.map(() => ({ type: 'late' as const })),
    }));
  const paused = entered.filter((id) => !ready.some(({ memberID }) => memberID === id));
  const toMeetAll = suggestedRounds('round-robin', entered.length + newcomers.length);
  return { entrants, paused, roundCount: isRoundRobin ? toMeetAll : tournament.roundCount };
}

/** Whoever paused to go home has not thereby stayed out of next week's. */
function end(club: StoredClub, tournament: Tournament): void {
  for (const member of club.members) if (member.paused === 'chosen') member.paused = 'left-out';
  tournament.status = 'over';
  tournament.roundCount = tournament.rounds.length;
  tournament.nextRoundAt = undefined;
}

/** Ends the tournament instead, if no two players are left who have not met. */
function startRound(club: StoredClub, tournament: Tournament, now: number): void {
  const { rounds, format, roundDays, botLevel } = tournament;
  const { entrants, paused, roundCount } = fieldOf(club, tournament);
  const roundsLeft = roundCount - rounds.length;
  const seed = `${club.secret} ${club.serial}`;
  const { pairs, byes, rests } = pairRound(entrants, { format, roundsLeft, seed });
  if (pairs.length === 0) return end(club, tournament);

  const withBot = botLevel === undefined ? [] : byes.map((memberID) => [memberID, null]);
  if (!roundDays) callAway(club, [...pairs, ...withBot].flat(), now);
  rounds.push({
    startedAt: now,
    matches: [...pairs, ...withBot].map((players) => ({ id: ++club.serial, players })),
    byes: botLevel === undefined ? byes : [],
    rests,
    paused,
    closesAt: roundDays && now + roundDays * DAY_MS,
  });
  Object.assign(tournament, { roundCount, nextRoundAt: undefined });
}

const isComplete = ({ matches }: Round): boolean => matches.every(({ result }) => result);

/** Begins the pause after a round that is complete, and the next round once that is due. */
export function advanceTournament(club: StoredClub, now: number): void {
  const { tournament } = club;
  if (tournament?.status !== 'playing' || !isComplete(tournament.rounds.at(-1)!)) return;
  const isLast = tournament.rounds.length >= fieldOf(club, tournament).roundCount;
  if (isLast || tournament.isLastRound) return end(club, tournament);
  tournament.nextRoundAt ??= now + tournament.pauseSeconds * 1000;
  if (now >= tournament.nextRoundAt) startRound(club, tournament, now);
}

/** Whoever stayed away is paused, so that the next opponent does not wait for them too. */
export function recordPairing(club: StoredClub, match: ClubMatch, result: ClubResult): void {
  match.result = result;
  const absent = result.absent?.map((seat) => match.players[seat]);
  for (const member of club.members) {
    if (absent?.includes(member.memberID)) member.paused ??= 'absent';
  }
}

/** The organiser's word, which replaces any result and stops a match that is still being played. */
export function enterResult(
  club: StoredClub,
  { id, points, scores }: Extract<ClubAction, { type: 'result' }>,
): void {
  const match = club.tournament?.rounds
    .flatMap(({ matches }) => matches)
    .find((each) => each.id === id);
  if (!match) throw new Refused('not-allowed', 'The tournament has no match with that id');
  abandon(club, match);
  const { result: old, players } = match;
  const isSame = old?.points.join() === points.join();
  match.result = { points, how: 'entered', scores: scores ?? (isSame ? old?.scores : undefined) };
  // Those who seemed to be absent have played after all, as on a real board.
  const excused = points.some(Boolean) ? old?.absent?.map((seat) => players[seat]) : [];
  for (const member of club.members) {
    if (member.paused === 'absent' && excused?.includes(member.memberID)) member.paused = undefined;
  }
}

/** A tournament that is stopped before any match has a result leaves no trace. */
export function finishTournament(club: StoredClub, atOnce: boolean): void {
  const tournament = runningTournament(club);
  tournament.isLastRound = true;
  if (!atOnce) return;
  const round = tournament.rounds.at(-1)!;
  const isUnplayed = round.matches.every(({ result }) => !result);
  for (const match of round.matches) {
    abandon(club, match);
    match.result ??= { points: [0, 0], how: 'void' };
  }
  if (isUnplayed) tournament.rounds.pop();
  if (tournament.rounds.length === 0) club.tournament = undefined;
}
