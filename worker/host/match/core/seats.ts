// Who sits where: taking, updating and leaving a seat.

import type { PlayerID } from 'boardgame.io';
import { describeLevels, offersLevel } from '../../../../games/offered-levels';
import { isBeforeFirstMove } from '../../../../protocol/permissions';
import { botPlayer, isVacant, runningSides, type FormerPlayer } from '../../../../protocol/table';
import type { HostedGame } from '../../hosted-game';
import { Refused } from '../../refused';
import { clockOf, withClockPaused } from './clock';
import {
  begunSides,
  occupantOf,
  statusOf,
  type MatchChange,
  type MatchHeader,
  type MatchState,
  type Occupant,
} from './model';

const REMEMBERED_LEAVERS = 16;

const CONFLICT = { status: 409 };

export function requireOccupant(header: MatchHeader, seat: PlayerID): Occupant {
  const occupant = occupantOf(header, seat);
  if (!occupant) throw new Refused('seat-not-found', `Player ${seat} not found`);
  return occupant;
}

/**
 * Puts `occupant` in the seat, and updates what follows from the seats: `maker` and `startedAt`.
 */
export function withOccupant(
  header: MatchHeader,
  seat: PlayerID,
  occupant: Occupant,
  now: number,
): MatchHeader {
  const seats = header.seats.with(Number(seat), occupant);
  const isPerson = (id?: PlayerID) => seats[Number(id)]?.credentialsHash !== undefined;
  const full = !Object.keys(seats).some((id) => isVacant({ ...header, seats }, id));
  return {
    ...header,
    seats,
    maker: [header.maker, ...Object.keys(seats)].find(isPerson),
    startedAt: header.startedAt ?? (full ? now : undefined),
    activeAt: now,
  };
}

export function botOccupant({ name, botLevels }: HostedGame, level: number): Occupant {
  if (offersLevel(botLevels, level)) return botPlayer(level);
  const offered =
    botLevels.length > 0 ? `has bots of level ${describeLevels(botLevels)}` : 'has no bots';
  throw new Refused('bad-bot', `On this host, ${name} ${offered}`);
}

/** The seat that is wanted or, if none is named, the first free one. Throws `Refused` otherwise. */
export function findFreeSeat(match: MatchState, wanted: PlayerID | undefined): PlayerID {
  const { game, header } = match;
  const { matchID, seats } = header;
  // After a start with fewer seats, a join that was on its way may name one that is gone.
  if (header.movedSeats && !occupantOf(header, wanted ?? '')) wanted = undefined;
  if (wanted !== undefined) {
    requireOccupant(header, wanted);
    if (!isVacant(header, wanted))
      throw new Refused('seat-taken', `Player ${wanted} not available`);
  }
  const seat = wanted ?? Object.keys(seats).find((id) => isVacant(header, id));
  if (seat === undefined) {
    const message = `Match ${matchID} reached maximum number of players (${seats.length})`;
    throw new Refused('match-full', message);
  }
  if (game.permissive) return seat;
  if (statusOf(match) === 'over') throw new Refused('match-over', 'The match is over', CONFLICT);
  // A match may have been stored with such a seat free. Only a bot can take it.
  if (game.hasPrivateSeats && header.former?.some((player) => player.seat === seat)) {
    throw new Refused('seat-taken', `Somebody else has seen the secrets of seat ${seat}`);
  }
  return seat;
}

/** As on the stock server, a field that is missing or falsy keeps what the seat had. */
export function withDetails(
  header: MatchHeader,
  seat: PlayerID,
  details: Occupant,
  now: number,
): MatchHeader {
  const given = Object.entries(details).filter(([, value]) => value);
  const occupant = { ...requireOccupant(header, seat), ...Object.fromEntries(given) };
  return withOccupant(header, seat, occupant, now);
}

/** The seat that these credentials were given for, if they were: it is held, or was left lately. */
export function seatGivenTo(
  header: MatchHeader,
  { credentialsHash }: Occupant,
): PlayerID | undefined {
  const held = header.seats.findIndex((occupant) => occupant.credentialsHash === credentialsHash);
  if (held >= 0) return `${held}`;
  return header.recentLeavers?.find((leaver) => leaver.credentialsHash === credentialsHash)?.seat;
}

/** A change of seats. If it starts or stops a clock in mid-turn, the time used so far is kept. */
export function reseat(match: MatchState, header: MatchHeader, now: number): MatchChange {
  const [before, after] = [match, { ...match, header }].map((state) =>
    runningSides(clockOf(state)).join(),
  );
  return before === after ? { header } : { header, step: withClockPaused(match, now, now) };
}

/** Seats a person or a bot. As on the stock server, the seat keeps its `data` unless given other. */
export function fillSeat(
  match: MatchState,
  seat: PlayerID,
  occupant: Occupant,
  now: number,
): MatchChange {
  const header = withDetails(match.header, seat, occupant, now);
  if (statusOf(match) !== 'over') return reseat(match, header, now);
  // A seat that was empty at the end stays so in the result.
  return { header: { ...header, former: formerPlayersWith(match, seat) } };
}

/** Adds the seat's occupant to the former players, unless nothing has happened since the last. */
function formerPlayersWith({ header, step }: MatchState, seat: PlayerID): FormerPlayer[] {
  const { former = [] } = header;
  const until = step.state._stateID;
  if (former.some((player) => player.seat === seat && player.until >= until)) return former;
  const { name, bot } = requireOccupant(header, seat);
  return [...former, { seat, name, bot, until }];
}

export function isUnplayed(match: MatchState): boolean {
  const { moved } = match.step;
  const { out } = match.header;
  return isBeforeFirstMove({ status: statusOf(match), moved, begun: begunSides(match), out });
}

/**
 * Frees a seat. Before the first move the table then waits again; after it, the match remembers who
 * played. If no person is left, it is marked as deserted.
 */
export function vacateSeat(
  match: MatchState,
  seat: PlayerID,
  now: number,
  removed?: true,
): MatchChange {
  const { header: before } = match;
  const { data, leftAt, credentialsHash } = requireOccupant(before, seat);
  const leaver = credentialsHash === undefined ? [] : [{ seat, credentialsHash, removed }];
  const vacated = withOccupant(before, seat, { data, leftAt }, now);
  const header: MatchHeader = {
    ...vacated,
    recentLeavers: [...(before.recentLeavers ?? []), ...leaver].slice(-REMEMBERED_LEAVERS),
    deserted: vacated.maker === undefined || undefined,
    // Whoever takes the seat next has agreed to nothing.
    offer: undefined,
    closedOffer: undefined,
    rematch: before.rematch?.matchID ? before.rematch : undefined,
  };
  if (!isUnplayed(match)) {
    return reseat(match, { ...header, former: formerPlayersWith(match, seat) }, now);
  }
  if (before.startedAt === undefined) return { header };
  const series = before.series.map(() => 0);
  return { header: { ...header, startedAt: undefined, reopenedAt: now, series, lastOffers: [] } };
}
