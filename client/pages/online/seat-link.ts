/** The private link that moves a seat to another device. */
import { findMatchLink, makeMatchLink } from '../../../protocol/links';
import type { SeatKey } from '../../../protocol/table';

export function seatLink(matchID: string, seat: SeatKey): string {
  return location.origin + makeMatchLink({ matchID, seat });
}

/**
 * Reads a seat link, and leaves an address that people may share: without the credentials, and
 * without whatever was stuck to the link.
 */
export function takeSeatFromAddress(): SeatKey | undefined {
  const link = findMatchLink(location.href);
  if (!link) return undefined;
  const clean = makeMatchLink({ ...link, seat: undefined });
  const debug = new URLSearchParams(location.search).has('debug');
  history.replaceState(
    history.state,
    '',
    debug ? `${clean}${link.language ? '&' : '?'}debug` : clean,
  );
  return link.seat;
}
