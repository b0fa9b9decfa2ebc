import { DEFAULT_LIMITS } from '../protocol/limits';
import { Allowance } from './token-bucket';
import { Refused } from './refused';
import type { Settings } from './settings';

const REMEMBERED_ADDRESSES = 10_000;

const allowances = new Map<string, Allowance>();

/** One household has a whole IPv6 /64 to itself. */
export function addressOf(request: Request): string {
  const address = request.headers.get('CF-Connecting-IP') ?? '';
  if (!address.includes(':') || address.includes('.')) return address;
  const [head, tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}

function takeInThisIsolate(address: string, perMinute: number): boolean {
  const allowance = allowances.get(address) ?? Allowance.perMinute(perMinute);
  // A map keeps its order of insertion, so the first key is the one unused for longest.
  allowances.delete(address);
  allowances.set(address, allowance);
  const [oldest] = allowances.keys();
  if (allowances.size > REMEMBERED_ADDRESSES) allowances.delete(oldest);
  return allowance.take();
}

/** The binding counts across isolates, at a fixed rate that a raised limit must not be held to. */
async function takeAcrossIsolates(address: string, { env, limits }: Settings): Promise<boolean> {
  if (!env.MATCH_RATE || limits.matchesPerMinute > DEFAULT_LIMITS.matchesPerMinute) return true;
  return (await env.MATCH_RATE.limit({ key: address })).success;
}

export async function countNewMatch(address: string, settings: Settings): Promise<void> {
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
