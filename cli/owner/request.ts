// A request to one of a host's routes for its owner.
import { CODE_HEADER } from '../../protocol/refusals';
import { errorCode, UsageError } from '../usage';

export const DEFAULT_SERVER = '127.0.0.1:8787';

/** An address without a scheme is taken as https, so that the secret is not sent in the clear. */
export function parseOrigin(address: string): string {
  const scheme = /^(localhost|127\.0\.0\.1)\b/.test(address) ? 'http' : 'https';
  const url = /^https?:\/\//i.test(address) ? address : `${scheme}://${address}`;
  if (URL.canParse(url)) return new URL(url).origin;
  throw new UsageError(`"${address}" is not the address of a host.`);
}

/** The host did not answer, or not as a Tavolo host does. It may have done what it was asked. */
export class NoAnswer extends UsageError {}

/** The host's answer, which may be a refusal. Throws `UsageError` if it will take no request at all. */
export async function askAsOwner(origin: string, path: string, init: RequestInit) {
  const secret = process.env.TAVOLO_OWNER_SECRET;
  if (!secret) throw new UsageError("Set TAVOLO_OWNER_SECRET to the host's owner secret.");
  const headers = { Authorization: `Bearer ${secret}` };
  const url = `${origin}/api/owner/${path}`;
  const response = await fetch(url, { ...init, headers }).catch((error: Error) => {
    throw new NoAnswer(`${origin} cannot be reached: ${errorCode(error.cause) ?? error.message}`);
  });
  const code = response.headers.get(CODE_HEADER);
  if (code === 'route-not-found') {
    throw new UsageError(`${origin} has no owner's routes. Set TAVOLO_OWNER_SECRET on the host.`);
  }
  if (code === 'bad-secret') throw new UsageError(`${origin} refused: ${await response.text()}`);
  if (code || (response.ok && response.headers.get('Content-Type')?.includes('json'))) {
    return response;
  }
  throw new NoAnswer(`${origin} does not answer as a Tavolo host (status ${response.status}).`);
}
