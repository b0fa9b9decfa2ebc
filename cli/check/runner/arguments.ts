// Makes up a move's arguments. A value is drawn from a pool, such as the digits or the ids of the
// cards in the mover's hand. The pools that held a value which the game accepted are drawn from more.

import type { PlayerID } from 'boardgame.io';
import { pick, type Random } from '../../../games/random';
import { isContainer, mapValues } from './values';

/** Values as JSON, by the name of their pool. */
export type Pools = Map<string, string[]>;

/** What one guess is drawn from. */
export interface Draw {
  pools: Pools;
  random: Random;
  /** From 0 to 1. At 0 only likely values are drawn, since some games would accept any. */
  boldness: number;
  /** Puts `{}` in some places, to see what the move reads of it. */
  isProbe: boolean;
  /** If not 0, a number is this far from the last on its axis, as `to.x` is from `from.x`. */
  step: number;
  /** The numbers drawn so far, by their axis. */
  earlier: Map<string, number>;
}

const range = (from: number, count: number) => Array.from({ length: count }, (_, at) => from + at);
const unique = (values: unknown[]) => [...new Set(values.map((value) => JSON.stringify(value)))];
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

/** A pool's name has the words that a parameter for it would have. */
const COMMON: [string, unknown[]][] = [
  ['small', range(0, 3)],
  ['digit', range(0, 10)],
  ['x y row col column', range(0, 8)],
  ['amount', range(0, 25)],
  ['large', range(0, 100)],
  ['dx dy delta direction', range(-2, 5)],
  ['is has should accept vote yes', [true, false]],
  ['letter char', LETTERS],
  ['square san', LETTERS.slice(0, 8).flatMap((file) => range(1, 8).map((rank) => file + rank))],
  ['word text message secret clue hint', ['apple', 'river', 'stone', 'tiger', 'cloud', 'piano']],
  ['nothing', [null]],
];

/** The short strings in a piece of source, such as the `'rock'` that an argument is compared with. */
export function stringsIn(source: string): string[] {
  return unique(
    Array.from(source.matchAll(/(["'`])([\p{L}\d_ -]{1,30})\1/gu), (found) => found[2]),
  );
}

/** A parameter's name, with words for what the move's source suggests that it is. */
export function describeParameter(name: string, source: string): string {
  const hints = {
    is: String.raw`if \(!?NAME\)|\bNAME \? |typeof NAME .== "boolean`,
    list: String.raw`isArray\(NAME\)`,
    text: String.raw`typeof NAME .== "string`,
    literal: String.raw`\bNAME .== "|switch \(NAME\)`,
  };
  const isHinted = (hint: string) =>
    /^\w+$/.test(name) && new RegExp(hint.replaceAll('NAME', name)).test(source);
  return [
    name,
    ...Object.entries(hints)
      .filter(([, hint]) => isHinted(hint))
      .map(([word]) => word),
  ].join(' ');
}

/** The values and the keys in a seat's view, pooled by the last two names on their path. */
export function poolsOf(view: unknown, seat: PlayerID, seats: PlayerID[]): Pools {
  const found = new Map<string, unknown[]>([...COMMON, ['player seat target opponent', seats]]);
  const add = (name: string, value: unknown) =>
    found.get(name)?.push(value) ?? found.set(name, [value]);

  function walk(value: unknown, parent: string, name: string, owner: string): void {
    const pool = `${owner}${parent}.${name}`;
    if (parent && value !== null) add(pool, value);
    if (!isContainer(value)) return;
    const members = Object.entries(value);
    const isBySeat = members.length <= seats.length && seat in value;
    const isList = '0' in value || (members.length > 8 && members.every(([, m]) => isContainer(m)));
    const isMine =
      !Array.isArray(value) && Object.values(value).includes(seat) && name.endsWith(']');
    for (const [key, member] of members) {
      if (Array.isArray(value)) add(`${pool} index`, Number(key));
      else if (parent) add(`${pool} key`, key);
      const whose = isMine || (isBySeat && key === seat) ? 'my ' : owner;
      if (isList || isBySeat) walk(member, parent, `${name}[]`, whose);
      else walk(member, name, key, whose);
    }
  }
  walk(view, '', '', '');
  return new Map(Array.from(found, ([name, values]) => [name, unique(values)]));
}

/** `handIndex` and `my players[].hand index` share two words. */
function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? []).map((word) =>
    word
      .toLowerCase()
      .replace(/(?<=..)s$/, '')
      .replace(/^(i|idx)$/, 'index'),
  );
}

export function pickWeighted<Item>(weighted: [Item, number][], random: Random): Item | undefined {
  let left = random() * weighted.reduce((sum, [, weight]) => sum + weight, 0);
  return weighted.find(([, weight]) => (left -= weight) < 0)?.[0];
}

export const MOST_REMEMBERED = 500;
const MOST_DEPTH = 4;
/** Pools whose values are made on the spot. */
const MADE: Pools = new Map([
  ['new object', ['{}']],
  ['new list', ['[]']],
]);

/** What is drawn from where nothing speaks for another pool. */
const USUAL: Record<string, number> = {
  'new object': 20,
  'new list': 20,
  small: 1,
  digit: 1,
};

/** A pool's weight, and what boldness adds to it. */
type Prior = [pool: string, timid: number, bold: number];

/** One place in a move's arguments, and what has been learned of it. */
export class Slot {
  readonly #name: string;
  /** The same for `fromX` and `toX`. */
  readonly #axis: string;
  /** The members that the game has read of an object in this place. */
  readonly #reads = new Set<string>();
  readonly #parts = new Map<string, Slot>();
  /** By pool. */
  readonly #credit = new Map<string, number>();
  readonly #accepted: unknown[] = [];
  #priors?: { pools: Pools; weights: Prior[] };

  constructor(name: string) {
    this.#name = name;
    this.#axis = wordsOf(name.split(' ')[0])
      .filter((word) => !/^(from|to)$/.test(word))
      .join();
  }

  draw(draw: Draw, depth = 0): unknown {
    const { pools, random, earlier } = draw;
    // A guess that is bold in every place at once has no chance.
    const boldness = random() < 0.6 ? draw.boldness : 0;
    if (draw.isProbe && this.#reads.size === 0 && random() < 0.5) return {};
    if (this.#accepted.length > 0 && random() < 0.1) return pick(this.#accepted, random);
    const weights: [string, number][] =
      this.#credit.size > 0 && random() < 0.7 - 0.5 * boldness
        ? Array.from(this.#credit, ([pool, credit]) => [pool, credit ** 2])
        : this.#priorsFor(pools).map(([pool, timid, bold]) => [pool, timid + boldness * bold]);
    const pool = pickWeighted(weights, random)!;
    if (depth > MOST_DEPTH) return 0;
    const part = (key: string) => this.#part(key).draw(draw, depth + 1);
    if (pool === 'new object')
      return Object.fromEntries(this.#fields.map((key) => [key, part(key)]));
    if (pool === 'new list') {
      const known = this.#accepted.filter(Array.isArray).map(({ length }) => length);
      const lengths = known.length > 0 && random() < 0.7 ? known : [1, 1, 1, 2, 2, 2, 3, 4, 5];
      return range(0, pick(lengths, random)).map(() => part('0'));
    }
    const value: unknown = JSON.parse(pick(pools.get(pool) ?? [], random) ?? '0');
    if (typeof value !== 'number') return value;
    const last = earlier.get(this.#axis);
    if (last !== undefined && draw.step) return last + draw.step * pick([-1, -1, 0, 1, 1], random);
    earlier.set(this.#axis, value);
    return value;
  }

  /** The game has accepted `value` here. A small pool that holds it is better evidence than a large one. */
  learn(value: unknown, pools: Pools): void {
    const json = JSON.stringify(value);
    const credit = (pool: string, size: number) =>
      this.#credit.set(pool, (this.#credit.get(pool) ?? 0) + 1 / (size + 4));
    for (const [pool, values] of pools) if (values.includes(json)) credit(pool, values.length);
    if (this.#accepted.length < MOST_REMEMBERED) this.#accepted.push(value);
    if (!isContainer(value)) return;
    credit(Array.isArray(value) ? 'new list' : 'new object', 10);
    for (const [key, member] of Object.entries(value)) {
      this.#read(key);
      this.#part(key).learn(member, pools);
    }
  }

  /** A copy of `value` that notes what is read of it. */
  spy(value: unknown): unknown {
    if (!isContainer(value)) return value;
    const copy = mapValues(value, (member, key) => this.#part(key).spy(member));
    if (Array.isArray(copy)) return copy;
    const get = (target: object, key: string | symbol): unknown => {
      if (typeof key === 'string' || key === Symbol.iterator)
        this.#read(String(key).replace(/^Symbol\(.*/, '0'));
      return Reflect.get(target, key);
    };
    return new Proxy(copy, { get });
  }

  #read(key: string): void {
    if (key in {} || key === 'toJSON' || this.#reads.has(key)) return;
    this.#reads.add(key);
    this.#priors = undefined;
  }

  get #fields(): string[] {
    return [...this.#reads].filter((key) => !(key in [0, 1, 2] || key in String.prototype));
  }

  /** A list's items share one slot, and the list's name. */
  #part(member: string): Slot {
    const key = /^\d+$/.test(member) ? '0' : member;
    if (!this.#parts.has(key))
      this.#parts.set(key, new Slot(key === '0' ? this.#name.split(' ')[0] : key));
    return this.#parts.get(key)!;
  }

  #priorsFor(pools: Pools): Prior[] {
    if (this.#priors?.pools === pools) return this.#priors.weights;
    const [reads, fields, words] = [[...this.#reads], this.#fields, wordsOf(this.#name)];
    function fits(pool: string, json: string): boolean {
      if (pool === 'new object') return fields.length > 0;
      if (json.startsWith('{')) return fields.some((key) => json.includes(`"${key}":`));
      if (reads.length === 0) return !json.startsWith('[');
      return reads.every((key) =>
        /^\d+$/.test(key) ? json.startsWith('[') : key in Object(JSON.parse(json)),
      );
    }
    const weights = [...pools, ...MADE].map(([pool, [sample = 'null']]): Prior => {
      const shared = wordsOf(pool).filter((word) => words.includes(word)).length;
      // The view's pools are many, so each counts for less.
      const all = pool.startsWith('my ') ? 60 : 15;
      const share = pool.includes('.') ? Math.min(1, all / pools.size) : 1;
      if (!fits(pool, sample))
        return [
          pool,
          pool === 'new list' ? 10 * shared : 0,
          share * (shared || pool === 'new list' ? 1 : 0.1),
        ];
      return [pool, (USUAL[pool] ?? 0.001) + 10 * share * shared ** 2, share];
    });
    this.#priors = { pools, weights };
    return weights;
  }
}
