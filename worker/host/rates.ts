// Rates by key, such as an address or a seat. They are counted in the isolate's memory, so they cost
// no row, and neither a new socket nor an object's hibernation starts them afresh.

import { TokenBucket } from './token-bucket';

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
  const [oldest] = buckets.keys();
  if (buckets.size > REMEMBERED_KEYS) buckets.delete(oldest);
  return bucket.take();
}
