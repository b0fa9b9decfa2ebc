// What one address may ask of the host. match/runtime/allowances.ts has the same for a seat.

import { DEFAULT_LIMITS, type Limits } from '../../protocol/limits';
import { HOUR, MINUTE, requireRate, withinRate } from './rates';
import { Refused } from './refused';
import type { Settings } from './settings';

type Quota = Pick<Settings, 'env' | 'limits'>;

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
export function chargeRequest(request: Request, limits: Limits): void {
  const { requestsPerMinute, writesPerHour } = limits;
  const address = addressOf(request);
  if (address === '') return;
  const rule = `One address may send ${requestsPerMinute} requests a minute`;
  requireRate(`requests ${address}`, requestsPerMinute, MINUTE, rule);
  if (request.method !== 'POST' && !request.headers.has('Upgrade')) return;
  const writeRule = `One address may send ${writesPerHour} POSTs and sockets an hour`;
  requireRate(`writes ${address}`, writesPerHour, HOUR, writeRule);
}

/** Counts a request that may read hundreds of rows: a record, or a listing that no cache can hold. */
export function chargeLongRead(request: Request, { writesPerHour }: Limits): void {
  const address = addressOf(request);
  const rule = `One address may ask for ${writesPerHour} records and listings by time an hour`;
  if (address !== '') requireRate(`reads ${address}`, writesPerHour, HOUR, rule);
}

/** Counts one new match against `address`. Throws `Refused` if it has made too many. */
export async function chargeNewMatch(address: string, { env, limits }: Quota): Promise<void> {
  const { matchesPerMinute, matchesPerHour } = limits;
  const code = 'too-many-matches';
  const rule = `One address may make ${matchesPerMinute} matches a minute`;
  requireRate(`matches ${address}`, matchesPerMinute, MINUTE, rule, code);
  // The binding counts across isolates. Its rate is fixed at the default, so a raised limit skips it.
  const binding = matchesPerMinute > DEFAULT_LIMITS.matchesPerMinute ? undefined : env.MATCH_RATE;
  if (binding && !(await binding.limit({ key: address })).success) throw new Refused(code, rule);
  const hourRule = `One address may make ${matchesPerHour} matches an hour`;
  requireRate(`matches ${address}`, matchesPerHour, HOUR, hourRule, code);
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
  { env, limits }: Quota,
): Promise<boolean> {
  if (address === '') return true;
  if (!withinRate(`${rate} ${address}`, limits[rate], MINUTE)) return false;
  const allowed = limits.messagesPerMinute + limits.intentsPerMinute;
  if (!env.MATCH_RATE || Math.random() * allowed >= DEFAULT_LIMITS.matchesPerMinute) return true;
  return (await env.MATCH_RATE.limit({ key: `messages ${address}` })).success;
}
