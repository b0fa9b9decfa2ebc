// Whether credentials open a seat.

import type { PlayerID } from 'boardgame.io';
import { Refused } from '../../refused';
import type { MatchHeader } from './model';
import { requireOccupant } from './seats';

/** A seat and the credentials given for it, not yet checked. */
export interface SeatClaim {
  /** Absent where the route does not name the game. */
  gameName?: string;
  seat: PlayerID;
  credentialsHash: string | undefined;
  /** For a host that has credentials of its own. */
  credentials?: string;
}

export function badCredentials(): Refused {
  return new Refused('bad-credentials', 'Invalid credentials');
}

/** Throws `Refused` unless the claim has the credentials that the host made for the seat. */
export function checkClaim(header: MatchHeader, { seat, credentialsHash }: SeatClaim): void {
  const expected = requireOccupant(header, seat).credentialsHash;
  if (expected === undefined || expected !== credentialsHash) throw badCredentials();
}

/** Whether a person has taken any seat. Until then, a permissive host asks for no credentials. */
export function hasJoined({ seats }: MatchHeader): boolean {
  return seats.some(({ credentialsHash }) => credentialsHash !== undefined);
}
