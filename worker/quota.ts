// The limit on new matches from one address. Both the create route and a match, for its rematch,
// charge it.

import { DEFAULT_LIMITS } from '../protocol/limits';
import { TokenBucket } from './token-bucket';
import { Refused } from './refused';
import type { Settings } from './settings';

const REMEMBERED_ADDRESSES = 10_000;

const buckets = new Map<string, TokenBucket>();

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

function takeInThisIsolate(address: string, perMinute: number): boolean {
  const bucket = buckets.get(address) ?? TokenBucket.perMinute(perMinute);
  // A map keeps its order of insertion, so the first key is the one unused for longest.
  buckets.delete(address);
  buckets.set(address, bucket);
  const [oldest] = buckets.keys();
  if (buckets.size > REMEMBERED_ADDRESSES) buckets.delete(oldest);
  return bucket.take();
}

/** The binding's rate is fixed at the default limit, so it is skipped when the limit is raised. */
async function takeAcrossIsolates(address: string, { env, limits }: Settings): Promise<boolean> {
  if (!env.MATCH_RATE || limits.matchesPerMinute > DEFAULT_LIMITS.matchesPerMinute) return true;
  return (await env.MATCH_RATE.limit({ key: address })).success;
}

/** Counts one new match against `address`. Throws `Refused` if it has made too many. */
export async function chargeNewMatch(address: string, settings: Settings): Promise<void> {
  const { matchesPerMinute } = settings.limits;
  if (
    takeInThisIsolate(address, matchesPerMinute) &&
    (await takeAcrossIsolates(address, settings))
  ) {
    return;
  }
  throw new Refused(
    'too-many-matches',
    `One address may make ${matchesPerMinute} matches a minute`,
  );
}
