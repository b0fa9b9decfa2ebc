// Tells whether a move has shown its player a secret. A move can do that in two ways: by bringing a
// hidden value into view, as drawing a card does, or by reading one and reporting on it, as a shot
// in Battleship does. `playerView` is any function, so both are found by looking at what it gives.

import { asJson } from './json';

export type Path = string[];

type Members = Record<string, unknown>;

const hasMembers = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null;

/** The most views that are worked out for one move. A move that reads more is taken to show a secret. */
const MAX_VIEWS = 600;

/** How many of the values nearby are tried in a place, beside one that occurs nowhere. */
const SUBSTITUTES = 4;

/** A stand-in for `root` that adds to `reads` the path of every plain value that is read from it. */
export function trackReads<Root>(root: Root, reads: Path[]): Root {
  const proxies = new WeakMap<object, Members>();
  function track(target: Members, path: Path): Members {
    const note = (key: string | symbol): void => {
      const isData = Object.hasOwn(target, key) ? key !== 'length' : !(key in target);
      if (typeof key === 'string' && isData && key !== 'toJSON') reads.push([...path, key]);
    };
    const proxy =
      proxies.get(target) ??
      new Proxy(target, {
        get(_, key) {
          const value: unknown = Reflect.get(target, key);
          if (hasMembers(value)) return track(value, [...path, String(key)]);
          note(key);
          return value;
        },
        has(_, key) {
          if (!(key in target)) note(key);
          return key in target;
        },
      });
    proxies.set(target, proxy).set(proxy, proxy);
    return proxy;
  }
  return track(root as Members, []) as Root;
}

/** How often each plain value occurs in a value. */
function countValues(value: unknown, counts = new Map<unknown, number>()): Map<unknown, number> {
  if (hasMembers(value)) for (const member of Object.values(value)) countValues(member, counts);
  else if (value !== null && value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Whether the view has gained a value that the state had all along. Each pair is before and after. */
export function revealsValues(states: unknown[], views: unknown[]): boolean {
  const [[wholeBefore, wholeAfter], [seenBefore, seenAfter]] = [states, views].map((pair) =>
    pair.map((value) => countValues(value)),
  );
  return [...seenAfter].some(([value, count]) => {
    const made = (wholeAfter.get(value) ?? 0) - (wholeBefore.get(value) ?? 0);
    return count - (seenBefore.get(value) ?? 0) > Math.max(made, 0);
  });
}

/**
 * Whether a viewer can tell what is at each of these places. They cannot if their view stays the same
 * with another value there, as when it shows ships as water.
 */
export function seesAll(state: unknown, paths: Path[], viewOf: (G: unknown) => unknown): boolean {
  const G = asJson(state) as Members;
  const seen = JSON.stringify(viewOf(G));
  const places = [...new Map(paths.map((path) => [path.join(), path])).values()];
  if (places.length * (SUBSTITUTES + 1) > MAX_VIEWS) return false;
  return places.every((path) => {
    const parent = path.slice(0, -1).reduce<unknown>((at, key) => (at as Members | null)?.[key], G);
    // The move made this place itself.
    if (!hasMembers(parent)) return true;
    const key = path.at(-1)!;
    const kept = Array.isArray(parent) ? [...parent] : { ...parent };
    const value = parent[key];
    const nearby = [...countValues(G[path[0]]).keys(), !value].filter((other) => other !== value);
    const isSeen = ['\0', ...nearby.slice(0, SUBSTITUTES)].every((other) => {
      parent[key] = other;
      return JSON.stringify(viewOf(G)) !== seen;
    });
    if (Array.isArray(parent)) parent.length = (kept as unknown[]).length;
    Object.assign(parent, { [key]: value }, kept);
    return isSeen;
  });
}
