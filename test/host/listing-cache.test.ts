import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ListingCache, takeWithin, type Entry, type Query } from '../../worker/host/listing-cache';

const id = fc.constantFrom(...'abcdefghijkl'.split(''));
const write = fc.record({ id, time: fc.nat(8), json: fc.string({ minLength: 1, maxLength: 6 }) });
const read = fc.record({
  limit: fc.constantFrom(-1, 0, 2, 4),
  maxBytes: fc.constantFrom(5, Infinity),
  before: fc.constantFrom(5, 9),
});

test('after any writes, a cached answer is the one that storage would give', () => {
  const steps = fc.array(fc.oneof(write, write, id, read, read), {
    minLength: 200,
    maxLength: 400,
  });
  const check = fc.property(steps, (list) => {
    const rows = new Map<string, Entry>();
    const cache = new ListingCache<Entry>();
    const [cached, stored]: Entry[][][] = [[], []];
    for (const step of list) {
      if (typeof step === 'string') {
        rows.delete(step);
        cache.update(step);
      } else if ('id' in step) {
        rows.set(step.id, step);
        cache.update(step.id, step);
      } else {
        const { limit, maxBytes, before } = step;
        const query: Query<Entry> = {
          key: `${limit} ${maxBytes} ${before}`,
          limit,
          maxBytes,
          entryOf: (row) => (row.time < before ? row : undefined),
          select: () =>
            [...rows.values()]
              .filter(({ time }) => time < before)
              .sort((a, b) => b.time - a.time || b.id.localeCompare(a.id))
              .slice(0, limit < 0 ? undefined : limit),
        };
        cached.push(cache.read(query));
        stored.push(takeWithin(query.select(), limit, maxBytes));
      }
    }
    expect(cached).toEqual(stored);
  });
  fc.assert(check, { seed: 1, numRuns: 100 });
});
