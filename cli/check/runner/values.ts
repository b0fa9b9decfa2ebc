// Walks and compares JSON values.

export interface Difference {
  /** Such as `G.hands[0]`. */
  path: string;
  values: [unknown, unknown];
}

export function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function pathTo(path: string, key: string): string {
  if (/^\d+$/.test(key)) return `${path}[${key}]`;
  return path ? `${path}.${key}` : key;
}

/** The first place where two JSON values differ. */
export function findDifference(a: unknown, b: unknown, path = ''): Difference | undefined {
  if (!isContainer(a) || !isContainer(b)) return a === b ? undefined : { path, values: [a, b] };
  for (const key of Object.keys({ ...a, ...b })) {
    const difference = findDifference(a[key], b[key], pathTo(path, key));
    if (difference) return difference;
  }
  return undefined;
}

/** A copy of an array or an object, with each member mapped. */
export function mapValues(value: object, map: (member: unknown, key: string) => unknown): object {
  if (Array.isArray(value)) return value.map((member, index) => map(member, `${index}`));
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, map(member, key)]));
}

/** The strings, numbers and booleans in a value, by their paths. */
export function leavesOf(value: unknown, path = '', leaves = new Map<string, unknown>()) {
  if (!isContainer(value))
    return value === null || value === undefined ? leaves : leaves.set(path, value);
  for (const key of Object.keys(value)) leavesOf(value[key], pathTo(path, key), leaves);
  return leaves;
}
