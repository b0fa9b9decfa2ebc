// What one address may ask of the host. match/runtime/allowances.ts has the same for a seat.

import { DEFAULT_LIMITS, type Limits } from '../../protocol/limits';
import { HOUR, MINUTE, withinRate } from './rates';
import { Refused } from './refused';
import type { Settings } from './settings';

/**
 * The client's address. An IPv6 one is cut to its /64 prefix, since one household has all of that.
 */
export function addressOf(request: Request): string {
  const address = request.headers.get('CF-Connecting-IP') ?? '';
  if (!address.includes(':') || address.includes('.')) return address;
  const [head, tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}

/** Counts a request against its address. One with no address is the Worker's own, and is free. */
export function chargeRequest(
  request: Request,
  { requestsPerMinute, writesPerHour }: Limits,
): void {
  const address = addressOf(request);
  if (address === '') return;
  if (!withinRate(`requests ${address}`, requestsPerMinute, MINUTE)) {
    throw new Refused(
      'too-many-requests',
      `One address may send ${requestsPerMinute} requests a minute`,
    );
  }
  const canWrite = request.method === 'POST' || request.headers.has('Upgrade');
  if (canWrite && !withinRate(`writes ${address}`, writesPerHour, HOUR)) {
    const message = `One address may send ${writesPerHour} POSTs and sockets an hour`;
    throw new Refused('too-many-requests', message, { retryAfter: HOUR / writesPerHour });
  }
}

/** Counts a request that may read hundreds of rows: a record, or a listing that no cache can hold. */
export function chargeLongRead(request: Request, { writesPerHour }: Limits): void {
  const address = addressOf(request);
  if (address === '' || withinRate(`reads ${address}`, writesPerHour, HOUR)) return;
  const message = `One address may ask for ${writesPerHour} records and listings by time an hour`;
  throw new Refused('too-many-requests', message, { retryAfter: HOUR / writesPerHour });
}

/** The binding's rate is fixed at the default limit, so it is skipped when the limit is raised. */
async function takeAcrossIsolates(address: string, { env, limits }: Settings): Promise<boolean> {
  if (!env.MATCH_RATE || limits.matchesPerMinute > DEFAULT_LIMITS.matchesPerMinute) return true;
  return (await env.MATCH_RATE.limit({ key: address })).success;
}

/** Counts one new match against `address`. Throws `Refused` if it has made too many. */
export async function chargeNewMatch(address: string, settings: Settings): Promise<void> {
  const { matchesPerMinute, matchesPerHour } = settings.limits;
  const key = `matches ${address}`;
  if (
    !withinRate(key, matchesPerMinute, MINUTE) ||
    !(await takeAcrossIsolates(address, settings))
  ) {
    throw new Refused(
      'too-many-matches',
      `One address may make ${matchesPerMinute} matches a minute`,
    );
  }
  if (!withinRate(key, matchesPerHour, HOUR)) {
    const message = `One address may make ${matchesPerHour} matches an hour`;
    throw new Refused('too-many-matches', message, { retryAfter: HOUR / matchesPerHour });
  }
}

/** Which of an address's two rates a socket's message counts against. */
export type MessageRate = 'messagesPerMinute' | 'intentsPerMinute';

/**
 * Counts a socket's message, and tells whether `address` is within its rate. Its matches may be in
 * many isolates, so a sample of its messages goes to the binding too: so few that both rates
 * together just fill the binding's own.
 */
export async function admitsMessage(
  address: string,
  rate: MessageRate,
  { env, limits }: Settings,
): Promise<boolean> {
  if (address === '') return true;
  if (!withinRate(`${rate} ${address}`, limits[rate], MINUTE)) return false;
  const allowed = limits.messagesPerMinute + limits.intentsPerMinute;
  if (!env.MATCH_RATE || Math.random() * allowed >= DEFAULT_LIMITS.matchesPerMinute) return true;
  return (await env.MATCH_RATE.limit({ key: `messages ${address}` })).success;
}
