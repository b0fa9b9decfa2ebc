/** Ties seats to this browser's cookie, which scripts cannot read. */
import type { LinkedMatch } from '../../protocol/device';
import type { SeatKey } from '../../protocol/table';
import { request } from './request';

/** Takes a match off this browser's list. */
export async function forgetMatch(matchID: string): Promise<void> {
  await request(`/api/device/matches/${matchID}/forget`, {});
}

/** The seat in a match that was linked to this browser, if there is one. */
export async function recoverSeat(matchID: string): Promise<SeatKey | undefined> {
  return (await request<{ seat?: SeatKey }>(`/api/device/seats/${matchID}`)).seat;
}

/**
 * Makes a request that needs the cookie, a second time if the first only set one. Gives nothing if
 * the browser refuses cookies.
 */
export function withCookie<Reply extends object>(
  send: () => Promise<Reply | { newCookie: true }>,
): Promise<Reply | undefined> {
  async function ask(): Promise<Reply | undefined> {
    const reply = await send();
    return 'newCookie' in reply ? undefined : reply;
  }
  const link = async () => (await ask()) ?? ask();
  // Tabs take turns: each could be given a new cookie, and the second would replace the first.
  // Plain http has no locks, so there the home page links any lost seat again.
  return isSecureContext ? navigator.locks.request('link-seat', link) : link();
}

/** Links a seat to this browser. */
export function linkSeat(
  matchID: string,
  { playerID, credentials }: SeatKey,
): Promise<LinkedMatch | undefined> {
  return withCookie<LinkedMatch>(() =>
    request(`/api/device/seats/${matchID}`, { playerID, credentials }),
  );
}
