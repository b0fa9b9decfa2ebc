// Checks the extensions that `createHost` was given, and makes the `Match` class that has them.

import type { Extension, HostApi } from './extension';
import { OCCUPANT_FIELDS } from './match/core/model';
import { MatchObject } from './match/runtime/object';
import { resolveSettings, type HostConfig, type HostEnv } from './settings';

export type ObjectClass<Instance> = new (ctx: DurableObjectState, env: HostEnv) => Instance;

const FIELDS = ['name', 'routes', 'attach', 'calls'];

/** An extension's name is a field of each seat that it keeps data with, and names its outbox. */
const RESERVED_NAMES = [...OCCUPANT_FIELDS, 'alarm', 'directory', 'onGameOver'];

/** Names that the runtime, or a promise, gives a meaning of its own. */
const RESERVED_CALLS = ['then', 'connect', 'dup', 'ctx', 'env', 'id', 'name'];

const HOST_PATHS = ['/games', '/api/matches', '/api/tables', '/api/owner', '/socket.io'];

const overlap = (one: string, other: string): boolean =>
  `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`);

function findProblem(extension: Extension, earlier: readonly Extension[]): string | undefined {
  const { name, routes = {}, attach, calls = [] } = extension;
  const unknown = Object.keys(extension).find((field) => !FIELDS.includes(field));
  if (unknown) return `has no field "${unknown}". There are: ${FIELDS.join(', ')}`;
  const isUsed = earlier.some((other) => other.name === name);
  if (isUsed || RESERVED_NAMES.includes(name) || name in {}) return 'has a name that is taken';
  if (typeof attach !== 'function' && (attach !== undefined || calls.length > 0)) {
    return 'needs a function as its attach';
  }

  const paths = [...HOST_PATHS, ...earlier.flatMap((other) => Object.keys(other.routes ?? {}))];
  for (const [path, handler] of Object.entries(routes)) {
    if (!/^(\/[\w.-]+)+$/.test(path) || typeof handler !== 'function') {
      return `needs a plain path and a function for each route, unlike "${path}"`;
    }
    const taken = paths.find((other) => overlap(path, other));
    if (taken) return `has a route "${path}" that overlaps ${taken}`;
  }

  if (!Array.isArray(calls)) return 'needs a list of names as its calls';
  const methods = [...RESERVED_CALLS, ...earlier.flatMap((other) => other.calls ?? [])];
  const taken = calls.find((call) => call in MatchObject.prototype || methods.includes(call));
  return taken && `has a call "${taken}" whose name is taken`;
}

/** All the extensions. Throws at a mistake, which would otherwise show only in some match, or never. */
export function checkExtensions(
  builtIn: Extension[],
  given: readonly Extension[] = [],
): Extension[] {
  if (!Array.isArray(given)) throw new Error('createHost: extensions must be a list');
  const extensions = [...builtIn];
  for (const extension of given) {
    const name: unknown = extension?.name;
    if (typeof name !== 'string' || !/^[a-z][\w.-]*$/i.test(name)) {
      throw new Error('createHost: an extension is an object with a name, such as "clubs"');
    }
    const problem = findProblem(extension, extensions);
    if (problem) throw new Error(`createHost: the extension "${name}" ${problem}`);
    extensions.push(extension);
  }
  return extensions;
}

export function matchClassOf(
  config: HostConfig,
  extensions: readonly Extension[],
  host: HostApi,
): ObjectClass<MatchObject> {
  class Match extends MatchObject {
    constructor(ctx: DurableObjectState, env: HostEnv) {
      super(ctx, resolveSettings(config, env), extensions, host);
    }
  }
  // The runtime calls only methods of an object's class, so each of `calls` becomes one.
  for (const { name, calls = [] } of extensions) {
    for (const call of calls) Reflect.set(Match.prototype, call, MatchObject.methodFor(name, call));
  }
  return Match;
}
