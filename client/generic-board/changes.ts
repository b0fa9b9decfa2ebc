// Pairs the members of a value with what they were before.

export type Branch = Record<string, unknown>;

export interface Pair {
  name: string;
  /** Either is `undefined` for a member that came or went. */
  value: unknown;
  before: unknown;
}

export const isBranch = (value: unknown): value is Branch =>
  typeof value === 'object' && value !== null;

export const same = (a: unknown, b: unknown): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

/** What two lists share at their ends is paired, so a card that leaves a hand marks no other. */
function pairItems(list: unknown[], old: unknown[]): Pair[] {
  const most = Math.min(list.length, old.length);
  let [start, end] = [0, 0];
  while (start < most && same(list[start], old[start])) start++;
  while (start + end < most && same(list.at(-1 - end), old.at(-1 - end))) end++;

  const [head, oldHead] = [list, old].map((items) => items.slice(0, items.length - end));
  const length = Math.max(head.length, oldHead.length);
  return [
    ...Array.from({ length }, (_, i) => ({ name: `${i}`, value: head[i], before: oldHead[i] })),
    ...list
      .slice(head.length)
      .map((value, i) => ({ name: `${head.length + i}`, value, before: value })),
  ];
}

export function pairMembers(value: object, before: unknown): Pair[] {
  if (Array.isArray(value)) return pairItems(value, Array.isArray(before) ? before : []);
  const [now, old] = [value, isBranch(before) ? before : {}].map(
    (branch) => new Map(Object.entries(branch)),
  );
  const names = new Set([...now.keys(), ...old.keys()]);
  return [...names].map((name) => ({ name, value: now.get(name), before: old.get(name) }));
}
