import { REMEDIES } from '../../protocol/remedies';
import { HOUR, MINUTE, withinRate } from '../rates';
import type { RefusalInfo } from '../refused';

const LINES_PER_HOUR_AND_CAUSE = 20;
const LINES_PER_MINUTE = 60;

/** A refusal may quote a name that the client made up. */
const TEXT_LENGTH = 200;

/**
 * Logs a refusal of a stock client, which has nowhere to show it, as the stock server does. A fault
 * of the host's own has been logged already.
 */
export function logRefusal(
  { code, message }: RefusalInfo,
  address: string,
  matchID?: string,
): void {
  const isLogged =
    code !== 'unavailable' &&
    withinRate(`refusals ${code} ${address}`, LINES_PER_HOUR_AND_CAUSE, HOUR) &&
    withinRate('refusals', LINES_PER_MINUTE, MINUTE);
  if (!isLogged) return;
  const [id, refusal] = [matchID, message].map((text) => text?.slice(0, TEXT_LENGTH));
  const line = { level: 'warn', event: 'socket.io', matchID: id, code, refusal };
  console.warn(JSON.stringify({ ...line, remedy: REMEDIES[code] }));
}
