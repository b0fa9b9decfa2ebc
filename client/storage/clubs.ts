/** The clubs that this browser is a member of. As with a seat, the key is a member's only proof. */
import * as v from 'valibot';
import type { DeviceClub } from '../../protocol/device';
import { readList, writeEntry } from './entries';
import { askToPersist } from './persist';

export const clubSchema = v.object({
  clubID: v.pipe(v.string(), v.regex(/^\w+$/)),
  name: v.string(),
  key: v.string(),
});

/** The one that was visited last comes first. */
export function savedClubs(): DeviceClub[] {
  return readList('clubs', clubSchema);
}

export function findClub(clubID: string): DeviceClub | undefined {
  return savedClubs().find((club) => club.clubID === clubID);
}

const otherClubs = (clubID: string) => savedClubs().filter((club) => club.clubID !== clubID);

export function saveClub(club: DeviceClub): void {
  askToPersist();
  writeEntry('clubs', [club, ...otherClubs(club.clubID)]);
}

export function removeClub(clubID: string): void {
  writeEntry('clubs', otherClubs(clubID));
}

/** Adds the cookie's clubs that storage has lost. */
export function restoreClubs(clubs: DeviceClub[]): void {
  const lost = clubs.filter(({ clubID }) => !findClub(clubID));
  if (lost.length > 0) writeEntry('clubs', [...savedClubs(), ...lost]);
}
