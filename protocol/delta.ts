/**
 * The difference between two JSON values, in the shape of the values themselves:
 * a primitive or `[value]` replaces, `[]` removes, and an object changes the members that it names.
 * An array's members are its indexes and `length`.
 *
 * JSON Patch would repeat a path in every operation, and its array diff takes quadratic time.
 */
export type Delta = string | number | boolean | null | [unknown] | [] | { [key: string]: Delta };

type Members = Record<string, unknown>;

function hasMembers(value: unknown): value is Members {
  return typeof value === 'object' && value !== null;
}

function keysOf(value: Members): string[] {
  return Object.keys(value).filter((key) => value[key] !== undefined);
}

function member<Value>(value: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(value, key) ? value[key] : undefined;
}

function replacement(value: unknown): Delta {
  if (value === undefined) return [];
  return hasMembers(value) ? [value] : (value as Delta);
}

/** A patch appends new keys, and a game may depend on the order in which it meets them. */
function keepsKeyOrder(before: Members, after: Members): boolean {
  const keys = keysOf(after);
  return keysOf(before)
    .filter((key) => member(after, key) !== undefined)
    .every((key, index) => key === keys[index]);
}

/** Gives nothing for equal values. A member that is `undefined` counts as absent, as in JSON. */
export function diff(before: unknown, after: unknown): Delta | undefined {
  if (before === after) return undefined;
  if (!hasMembers(before) || !hasMembers(after)) return replacement(after);

  let keys: string[];
  if (Array.isArray(before) && Array.isArray(after)) {
    keys = [...Object.keys(after), 'length'];
  } else if (!Array.isArray(before) && !Array.isArray(after) && keepsKeyOrder(before, after)) {
    keys = [...new Set([...keysOf(before), ...keysOf(after)])];
  } else {
    return replacement(after);
  }

  const changes: [string, Delta][] = [];
  for (const key of keys) {
    const change = diff(member(before, key), member(after, key));
    if (change !== undefined) changes.push([key, change]);
  }
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** Leaves `before` as it is, and shares with it whatever did not change. */
export function patch<Value>(before: Value, delta: Delta | undefined): Value {
  if (delta === undefined) return before;
  if (Array.isArray(delta)) return delta[0] as Value;
  if (!hasMembers(delta)) return delta as Value;

  if (Array.isArray(before)) {
    const length = (delta.length as number | undefined) ?? before.length;
    return Array.from({ length }, (_, index) => patch(before[index], delta[index])) as Value;
  }
  const members = before as Members;
  const patched = [...new Set([...keysOf(members), ...Object.keys(delta)])].map(
    (key) => [key, patch(member(members, key), member(delta, key))] as const,
  );
  return Object.fromEntries(patched.filter(([, value]) => value !== undefined)) as Value;
}
