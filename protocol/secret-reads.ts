// Tells whether a move has shown its player a secret. A move can bring a hidden value into view, as
// drawing a card does, uncover one where it lies, or read one and report on it, as a shot in
// Battleship does. `playerView` is any function, so each is found by looking at what it gives.

import { asJson } from './json';
import { attempt } from './trials';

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

/** Each plain value that is at the same place in both, as the two objects that hold it and its key. */
function* sharedPlaces(one: unknown, other: unknown): Generator<[Members, Members, string]> {
  if (!hasMembers(one) || !hasMembers(other)) return;
  for (const [key, value] of Object.entries(one)) {
    if (hasMembers(value)) yield* sharedPlaces(value, other[key]);
    else if (value === other[key]) yield [one, other, key];
  }
}

/** Whether the view has come to depend on a value that has stayed in its place. Each pair is before and after. */
export function uncoversPlace(states: unknown[], viewsOf: ((G: unknown) => unknown)[]): boolean {
  const copies = asJson(states);
  const look = (when: number): string => JSON.stringify(viewsOf[when](copies[when]));
  const seen = [look(0), look(1)];
  const places = [...sharedPlaces(copies[0], copies[1])];
  // In a large state, a run of places is changed at a time.
  const run = Math.ceil(places.length / MAX_VIEWS);
  const matter = (some: typeof places, when: 0 | 1): boolean => {
    const values = some.map((place) => place[when][place[2]]);
    for (const [index, place] of some.entries()) place[when][place[2]] = unlike(values[index]);
    const differs = attempt(() => look(when)) !== seen[when];
    for (const [index, place] of some.entries()) place[when][place[2]] = values[index];
    return differs;
  };
  for (let at = 0; at < places.length; at += run) {
    const some = places.slice(at, at + run);
    if (!matter(some, 0) && matter(some, 1)) return true;
  }
  return false;
}

const unlike = (value: unknown): unknown => (value ? null : true);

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
