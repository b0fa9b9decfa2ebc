import type { PlayerID } from 'boardgame.io';
import type { HostedGame } from '../../hosted-game';
import { Refused } from '../../refused';
import { occupantOf, type Header, type Occupant } from './model';

/** Somebody's word that a seat is theirs. */
export interface SeatClaim {
  gameName: string;
  seat: PlayerID;
  credentialsHash: string | undefined;
}

function existing(header: Header, seat: PlayerID): Occupant {
  const occupant = occupantOf(header, seat);
  if (!occupant) throw new Refused('seat-not-found', `Player ${seat} not found`);
  return occupant;
}

export function checkClaim(header: Header, { seat, credentialsHash }: SeatClaim): void {
  const expected = existing(header, seat).credentialsHash;
  if (expected === undefined || expected !== credentialsHash) {
    throw new Refused('bad-credentials', 'Invalid credentials');
  }
}

/** Also keeps up what follows from who is seated: the maker, and the start. */
export function withOccupant(
  header: Header,
  seat: PlayerID,
  occupant: Occupant,
  now: number,
): Header {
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

export function freeSeat(header: Header, wanted: PlayerID | undefined): PlayerID {
  const { matchID, seats } = header;
  if (wanted !== undefined) {
    if (existing(header, wanted).name === undefined) return wanted;
    throw new Refused('seat-taken', `Player ${wanted} not available`);
  }
  const first = seats.findIndex(({ name }) => name === undefined);
  if (first >= 0) return `${first}`;
  const message = `Match ${matchID} reached maximum number of players (${seats.length})`;
  throw new Refused('match-full', message);
}

/** As on the stock server, a field that is missing or falsy keeps what the seat had. */
export function withDetails(
  header: Header,
  seat: PlayerID,
  details: Occupant,
  now: number,
): Header {
  const given = Object.entries(details).filter(([, value]) => value);
  const occupant = { ...existing(header, seat), ...Object.fromEntries(given) };
  return withOccupant(header, seat, occupant, now);
}

export function vacated(header: Header, seat: PlayerID, now: number): Header {
  const { data, leftAt } = existing(header, seat);
  const after = withOccupant(header, seat, { data, leftAt }, now);
  // Whoever takes the seat next has agreed to nothing.
  const rematch = header.rematch?.matchID ? header.rematch : undefined;
  const deserted = after.maker === undefined || undefined;
  return { ...after, offer: undefined, rematch, deserted };
}
