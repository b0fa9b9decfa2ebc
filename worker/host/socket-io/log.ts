// The log of what stock clients were refused. They have nowhere to show it, so the host does, as the
// stock server would.

import { waitUntil } from 'cloudflare:workers';
import { REMEDIES } from '../../../protocol/remedies';
import { formatLine } from '../log';
import { HOUR, MINUTE, withinRate } from '../rates';
import type { RefusalInfo } from '../refused';
import { stubOf } from '../rpc';
import type { Settings } from '../settings';

const LINES_PER_HOUR_AND_CAUSE = 20;
const LINES_PER_MINUTE = 60;

/** Nothing if there have been too many, or for a fault of the host's own, which is logged already. */
function lineFor({ code, message }: RefusalInfo, address: string, matchID?: string) {
  const isLogged =
    code !== 'unavailable' &&
    withinRate(`refusals ${code} ${address}`, LINES_PER_HOUR_AND_CAUSE, HOUR) &&
    withinRate('refusals', LINES_PER_MINUTE, MINUTE);
  if (!isLogged) return undefined;
  const line = { level: 'warn', event: 'socket.io', matchID, code, refusal: message };
  return formatLine({ ...line, remedy: REMEDIES[code] });
}

export function logRefusedRequest(refusal: RefusalInfo, address: string): void {
  const line = lineFor(refusal, address);
  if (line) console.warn(line);
}

/**
 * For a refusal on an open connection. Cloudflare holds back what a request logs until its socket
 * closes, so an object prints the line, in a call that ends at once.
 */
export function logRefusal(
  refusal: RefusalInfo,
  { address, settings }: { address: string; settings: Settings },
  matchID?: string,
): void {
  const line = lineFor(refusal, address, matchID);
  if (!line) return;
  // An object of the matches' class, under a name that no match has.
  const printer = stubOf<{ printLine(line: string): void }>(settings.env.MATCHES, 'socket.io/log');
  waitUntil(printer.printLine(line).catch(() => console.warn(line)));
}
