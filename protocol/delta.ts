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

function member<Value>(value: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(value, key) ? value[key] : undefined;
}

function replacement(value: unknown): Delta {
  if (value === undefined) return [];
  return hasMembers(value) ? [value] : (value as Delta);
}

/** Sets a member. Plain assignment to `__proto__` would change the object's prototype instead. */
function put(target: Members, key: string, value: unknown): void {
  if (key !== '__proto__') target[key] = value;
  else
    Object.defineProperty(target, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

function diffArrays(before: unknown[], after: unknown[]): Delta | undefined {
  let changes: Record<string, Delta> | undefined;
  for (let index = 0; index < after.length; index++) {
    const change = diff(before[index], after[index]);
    if (change !== undefined) (changes ??= {})[index] = change;
  }
  if (after.length !== before.length) (changes ??= {}).length = after.length;
  return changes;
}

function diffObjects(before: Members, after: Members): Delta | undefined {
  const keys = Object.keys(after);
  let changes: Record<string, Delta> | undefined;
  let kept = 0;
  for (const key of Object.keys(before)) {
    const old = before[key];
    if (old === undefined) continue;
    while (kept < keys.length && after[keys[kept]] === undefined) kept++;
    const value = key === keys[kept] ? after[keys[kept++]] : undefined;
    if (value === old) continue;
    // A patch can only append keys, and a game may depend on their order. So an object whose keys
    // have changed places is sent whole.
    if (value === undefined && member(after, key) !== undefined) return replacement(after);
    const change = diff(old, value);
    if (change !== undefined) put((changes ??= {}), key, change);
  }
  for (; kept < keys.length; kept++) {
    const added = after[keys[kept]];
    if (added !== undefined) put((changes ??= {}), keys[kept], replacement(added));
  }
  return changes;
}

/** Gives nothing for equal values. A member that is `undefined` counts as absent, as in JSON. */
export function diff(before: unknown, after: unknown): Delta | undefined {
  if (before === after) return undefined;
  if (!hasMembers(before) || !hasMembers(after)) return replacement(after);
  if (Array.isArray(before) && Array.isArray(after)) return diffArrays(before, after);
  if (Array.isArray(before) || Array.isArray(after)) return replacement(after);
  return diffObjects(before, after);
}

/** Leaves `before` as it is, and shares with it whatever did not change. */
export function patch<Value>(before: Value, delta: Delta | undefined): Value {
  if (delta === undefined) return before;
  if (Array.isArray(delta)) return delta[0] as Value;
  if (!hasMembers(delta)) return delta as Value;

  const patched = (Array.isArray(before) ? [...before] : { ...before }) as Members;
  for (const key of Object.keys(delta)) {
    const value = patch(member(before as Members, key), delta[key]);
    if (value === undefined) delete patched[key];
    else put(patched, key, value);
  }
  return patched as Value;
}
