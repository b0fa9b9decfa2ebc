// Rate limits: one on its own, or by key, such as an address or a seat. Those by key are counted in
// the isolate's memory, so they cost no row, and outlast a socket and an object's hibernation.

import type { RefusalCode } from '../../protocol/refusals';
import { Refused } from './refused';

/** A rate limit: allows `burst` uses at once, and regains `perSecond` uses each second. */
export class TokenBucket {
  readonly #burst: number;
  readonly #perSecond: number;
  #left: number;
  #countedAt = Date.now();

  constructor(burst: number, perSecond: number) {
    this.#burst = this.#left = burst;
    this.#perSecond = perSecond;
  }

  static perMinute(uses: number): TokenBucket {
    return new TokenBucket(uses, uses / 60);
  }

  /** Uses one token, and tells whether there was one. */
  take(): boolean {
    const now = Date.now();
    const regained = (Math.max(0, now - this.#countedAt) / 1000) * this.#perSecond;
    this.#left = Math.min(this.#burst, this.#left + regained);
    this.#countedAt = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }

  /** Returns the token that was just taken. */
  giveBack(): void {
    this.#left++;
  }
}

export const MINUTE = 60;
export const HOUR = 3600;

const REMEMBERED_KEYS = 20_000;

const buckets = new Map<string, TokenBucket>();

/** Counts one use, and tells whether it is among the `uses` that `key` may have in `seconds`. */
export function withinRate(key: string, uses: number, seconds: number): boolean {
  const id = `${uses}/${seconds} ${key}`;
  const bucket = buckets.get(id) ?? new TokenBucket(uses, uses / seconds);
  // A map keeps its order of insertion, so the first key is the one unused for longest.
  buckets.delete(id);
  buckets.set(id, bucket);
  if (buckets.size > REMEMBERED_KEYS) buckets.delete(buckets.keys().next().value!);
  return bucket.take();
}

/** The same, but one use too many throws `Refused`, with `rule` as its message. */
export function requireRate(
  key: string,
  uses: number,
  seconds: number,
  rule: string,
  code: RefusalCode = 'too-many-requests',
): void {
  if (withinRate(key, uses, seconds)) return;
  throw new Refused(code, rule, { retryAfter: seconds > MINUTE ? seconds / uses : undefined });
}
