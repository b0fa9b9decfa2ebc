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
