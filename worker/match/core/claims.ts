// Whether credentials open a seat.

import type { PlayerID } from 'boardgame.io';
import { Refused } from '../../refused';
import type { MatchHeader } from './model';
import { requireOccupant } from './seats';

/** A seat and the credentials given for it, not yet checked. */
export interface SeatClaim {
  gameName: string;
  seat: PlayerID;
  credentialsHash: string | undefined;
}

export function checkClaim(header: MatchHeader, { seat, credentialsHash }: SeatClaim): void {
  const expected = requireOccupant(header, seat).credentialsHash;
  if (expected === undefined || expected !== credentialsHash) {
    throw new Refused('bad-credentials', 'Invalid credentials');
  }
}
