// Checks a claim to a seat, by the host's own credentials or by the author's.

import { HOOK_TIMEOUT_MS } from '../../hooks';
import { withTimeout } from '../../rpc';
import { hashCredentials } from '../../secrets';
import type { Settings } from '../../settings';
import { badCredentials, checkClaim, hasJoined, type SeatClaim } from '../core/claims';
import type { Occupant } from '../core/model';
import { requireOccupant } from '../core/seats';
import type { Room } from './room';

/** By the author's `authenticateCredentials` or, without one, by those kept with the seat. */
async function opensSeat(
  { name, data, credentials }: Occupant,
  claim: SeatClaim,
  { authenticateCredentials, env }: Settings,
): Promise<boolean> {
  if (!authenticateCredentials) {
    return claim.credentialsHash === (await hashCredentials(credentials));
  }
  const player = structuredClone({ id: Number(claim.seat), name, data, credentials });
  const answer = Promise.resolve(authenticateCredentials(claim.credentials, player, env));
  return withTimeout(answer, 'authenticateCredentials', HOOK_TIMEOUT_MS);
}

/** Throws `Refused` unless the claim opens its seat. */
export async function authenticate(room: Room, claim: SeatClaim): Promise<void> {
  const { settings } = room;
  const { header } = room.requireMatch(claim.gameName);
  const occupant = requireOccupant(header, claim.seat);
  const isOpen = settings.permissive && occupant.bot === undefined && !hasJoined(header);
  if (isOpen && !settings.authenticateCredentials) return;
  if (!isOpen && occupant.credentials === undefined) return checkClaim(header, claim);

  const opens = await opensSeat(occupant, claim, settings);
  room.settleFlag();
  // The seat may have changed hands meanwhile.
  const { credentialsHash } = requireOccupant(room.requireMatch().header, claim.seat);
  if (!opens || credentialsHash !== occupant.credentialsHash) throw badCredentials();
}
