/** The private link that moves a seat to another device. */
import type { SeatKey } from '../../../protocol/table';
import { matchPath } from '../../ui/paths';

/** The credentials are in the fragment, which a browser sends to no server. */
export function seatLink(matchID: string, { playerID, credentials }: SeatKey): string {
  const fragment = new URLSearchParams({ seat: playerID, key: credentials });
  return `${location.origin}${matchPath(matchID)}#${fragment}`;
}

/** Reads a seat link, and removes its credentials from the address, which people may share. */
export function takeSeatFromAddress(): SeatKey | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [playerID, credentials] = [fragment.get('seat'), fragment.get('key')];
  if (!playerID || !credentials) return undefined;
  history.replaceState(history.state, '', location.pathname + location.search);
  return { playerID, credentials };
}
