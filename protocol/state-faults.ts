// States that no match may store, whatever the game's own code makes: one that JSON would change, and
// one whose turn goes to nobody.

import type { State } from 'boardgame.io';
import { seatsOf, seatsToMove } from '../games/traits';

export interface JsonFault {
  /** From the value itself, such as `.players[0].hand`. Empty if the fault is the whole value. */
  path: string;
  /** What is there, such as `Infinity` or `a Set`. */
  found: string;
}

type Members = Record<string, unknown>;

function describeScalar(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : `${value}`;
  return ['function', 'symbol', 'bigint'].includes(typeof value) ? `a ${typeof value}` : undefined;
}

/** Nothing for an array or a plain object, of this realm or another. */
function describeInstance(value: object): string | undefined {
  const prototype: object | null = Object.getPrototypeOf(value);
  if (Array.isArray(value) || !prototype || !Object.getPrototypeOf(prototype)) return undefined;
  const name = prototype.constructor.name || 'class instance';
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}`;
}

function pathStep(key: string): string {
  if (/^\d+$/.test(key)) return `[${key}]`;
  return /^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** JSON writes `null` for a gap in an array, and drops a member that has a name. */
function findInArray(array: unknown[], keys: string[]): JsonFault | undefined {
  const gap = array.findIndex((item) => item === undefined);
  if (gap >= 0) return { path: `[${gap}]`, found: 'undefined' };
  const named = keys.at(array.length);
  if (named === undefined) return undefined;
  return { path: pathStep(named), found: 'a named member of an array' };
}

function find(value: unknown, clean: unknown, ancestors: object[]): JsonFault | undefined {
  if (value === clean || value === null) return undefined;
  const found = typeof value === 'object' ? describeInstance(value) : describeScalar(value);
  if (found) return { path: '', found };
  if (typeof value !== 'object') return undefined;
  if (ancestors.includes(value)) return { path: '', found: 'a circular reference' };

  const keys = Object.keys(value);
  const inArray = Array.isArray(value) && findInArray(value, keys);
  if (inArray) return inArray;
  ancestors.push(value);
  for (const key of keys) {
    const fault = find((value as Members)[key], (clean as Members | null)?.[key], ancestors);
    if (fault) return { ...fault, path: pathStep(key) + fault.path };
  }
  ancestors.pop();
  return undefined;
}

/**
 * The first place where `value` is not what its JSON gives back. An object's member that is
 * `undefined` is none: it reads the same once it is gone. What `value` shares with `clean`, such as
 * the state before a move, is not searched again.
 */
export function findNonJson(value: unknown, clean?: unknown): JsonFault | undefined {
  return find(value, clean, []);
}

type Made = Pick<State, 'G' | 'ctx'>;

/** Why nobody could move in this state, if the turn has gone to somebody who is no seat. */
export function describeBadMover(
  { ctx }: Made,
  movers = [ctx.currentPlayer, ...seatsToMove(ctx)],
): string | undefined {
  if (ctx.gameover !== undefined) return undefined;
  const seats = seatsOf(ctx);
  const bad = movers.findIndex((mover) => !seats.includes(mover));
  if (bad < 0) return undefined;
  const mover = JSON.stringify(movers[bad])?.slice(0, 40);
  return `The turn would go to ${mover}, which is no seat. Seats are strings, such as "0"`;
}

/** The first place in `G` that storing it would change. `clean` is a state that has been stored. */
export function describeNonJson({ G }: Pick<Made, 'G'>, clean?: Made): string | undefined {
  const fault = findNonJson(G, clean?.G);
  return fault && `G${fault.path} is ${fault.found}, which JSON does not keep`;
}
