// Who sits where: taking, updating and leaving a seat, and checking its credentials.

import type { PlayerID } from 'boardgame.io';
import type { HostedGame } from '../../hosted-game';
import { Refused } from '../../refused';
import { occupantOf, type MatchHeader, type Occupant } from './model';

/** A seat and the credentials given for it, not yet checked. */
export interface SeatClaim {
  gameName: string;
  seat: PlayerID;
  credentialsHash: string | undefined;
}

function requireOccupant(header: MatchHeader, seat: PlayerID): Occupant {
  const occupant = occupantOf(header, seat);
  if (!occupant) throw new Refused('seat-not-found', `Player ${seat} not found`);
  return occupant;
}

export function checkClaim(header: MatchHeader, { seat, credentialsHash }: SeatClaim): void {
  const expected = requireOccupant(header, seat).credentialsHash;
  if (expected === undefined || expected !== credentialsHash) {
    throw new Refused('bad-credentials', 'Invalid credentials');
  }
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
  const full = seats.every(({ name }) => name !== undefined);
  return {
    ...header,
    seats,
    maker: [header.maker, ...Object.keys(seats)].find(isPerson),
    startedAt: header.startedAt ?? (full ? now : undefined),
    activeAt: now,
  };
}

export function botOccupant({ name, botLevels }: HostedGame, level: number): Occupant {
  if (botLevels.includes(level)) return { name: `Bot (level ${level})`, bot: level };
  const offered =
    botLevels.length > 0 ? `has bots of level ${botLevels.join(', ')}` : 'has no bots';
  throw new Refused('bad-bot', `On this host, ${name} ${offered}`);
}

/** The seat that is wanted or, if none is named, the first free one. Throws `Refused` otherwise. */
export function findFreeSeat(header: MatchHeader, wanted: PlayerID | undefined): PlayerID {
  const { matchID, seats } = header;
  if (wanted !== undefined) {
    if (requireOccupant(header, wanted).name === undefined) return wanted;
    throw new Refused('seat-taken', `Player ${wanted} not available`);
  }
  const first = seats.findIndex(({ name }) => name === undefined);
  if (first >= 0) return `${first}`;
  const message = `Match ${matchID} reached maximum number of players (${seats.length})`;
  throw new Refused('match-full', message);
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

/** Frees the seat. If no person is left, the match is marked as deserted. */
export function withSeatVacated(header: MatchHeader, seat: PlayerID, now: number): MatchHeader {
  const { data, leftAt } = requireOccupant(header, seat);
  const after = withOccupant(header, seat, { data, leftAt }, now);
  // Whoever takes the seat next has agreed to nothing.
  const rematch = header.rematch?.matchID ? header.rematch : undefined;
  const deserted = after.maker === undefined || undefined;
  return { ...after, offer: undefined, rematch, deserted };
}
