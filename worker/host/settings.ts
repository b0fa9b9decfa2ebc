// The host's settings: what `createHost` was given, with the Worker's variables applied on top.

import { DEFAULT_LIMITS, type Limits } from '../../protocol/limits';
import type { UptimeSetting } from '../../protocol/uptime';
import type { CustomCredentials, Hooks } from './hooks';
import type { HostedGame } from './hosted-game';
import type { RecentList } from './relay';
import type { Origin } from './origins';
import { Refused } from './refused';

export interface HostEnv {
  MATCHES: DurableObjectNamespace;
  DIRECTORY: DurableObjectNamespace;
  MATCH_RATE?: RateLimit;
  /** Limits that override those in the code, as an object or its JSON. */
  TAVOLO_LIMITS?: string | Partial<Limits>;
  /** Origins allowed beside those in the code, separated by commas, or `*`. */
  TAVOLO_ORIGINS?: string;
  /** If set, every HTTP route asks for it in the `api-secret` header. */
  API_SECRET?: string;
  /** If set, the owner's routes exist, and ask for it as a bearer token. */
  TAVOLO_OWNER_SECRET?: string;
  /** Set by `tavolo serve`, which keeps track of when the host could not be reached. */
  TAVOLO_UPTIME?: UptimeSetting;
}

/** What `createHost` was given. */
export interface HostConfig extends CustomCredentials<HostEnv> {
  games: Map<string, HostedGame>;
  limits: Partial<Limits>;
  origins: Origin[];
  uuid?: () => string;
  permissive: boolean;
  hooks: Hooks<HostEnv>;
  /** This isolate's copy. */
  recentTables: RecentList;
}

/** The configuration with the Worker's variables applied. */
export interface Settings extends HostConfig {
  env: HostEnv;
  limits: Limits;
}

/** Throws an error that names `source` and the mistake, unless `limits` are valid. */
export function checkLimits(limits: unknown, source: string): Partial<Limits> {
  if (typeof limits !== 'object' || limits === null) {
    throw new Error(`${source} must be a JSON object, such as {"spectators": 50}`);
  }
  for (const [name, value] of Object.entries(limits)) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name)) {
      const known = Object.keys(DEFAULT_LIMITS).join(', ');
      throw new Error(`${source} has no limit "${name}". There are: ${known}`);
    }
    if (!Number.isFinite(value) || value < 0) {
      throw new Error(`${source}: ${name} must be a number, 0 or more`);
    }
  }
  return limits;
}

function parseEnvLimits({ TAVOLO_LIMITS }: HostEnv): Partial<Limits> {
  let limits: unknown = TAVOLO_LIMITS || {};
  try {
    if (typeof limits === 'string') limits = JSON.parse(limits);
  } catch {
    // Text that is not JSON is reported below, like any other value that is not an object.
  }
  return checkLimits(limits, 'TAVOLO_LIMITS');
}

/** An address's limits, each with those whose raising it must keep up with. */
const SCALED_WITH: [keyof Limits, (keyof Limits)[]][] = [
  ['matchesPerHour', ['matchesPerMinute']],
  ['requestsPerMinute', ['matchesPerMinute']],
  ['writesPerHour', ['matchesPerMinute']],
  ['pollingPerAddress', ['matchesPerMinute']],
  ['messagesPerMinute', ['matchesPerMinute', 'messagesPerSecond', 'messageBurst']],
  ['intentsPerMinute', ['matchesPerMinute', 'intentsPerSecond', 'intentBurst', 'spectators']],
];

/** A limit that is not given rises in proportion to those that it scales with. */
function withDefaults(given: Partial<Limits>): Limits {
  const limits = { ...DEFAULT_LIMITS, ...given };
  for (const [name, others] of SCALED_WITH) {
    const scale = Math.max(1, ...others.map((other) => limits[other] / DEFAULT_LIMITS[other]));
    limits[name] = given[name] ?? Math.ceil(limits[name] * scale);
  }
  return limits;
}

export function resolveSettings(config: HostConfig, env: HostEnv): Settings {
  for (const binding of ['MATCHES', 'DIRECTORY'] as const) {
    if (!env[binding]) throw new Error(`The Durable Object binding ${binding} is missing`);
  }
  return {
    ...config,
    env,
    limits: withDefaults({ ...config.limits, ...parseEnvLimits(env) }),
    origins: [...config.origins, ...(env.TAVOLO_ORIGINS?.match(/[^\s,]+/g) ?? [])],
  };
}

export function requireGame({ games }: Settings, gameName: string): HostedGame {
  const game = games.get(gameName);
  if (!game) throw new Refused('game-not-found', `Game ${gameName} not found`);
  return game;
}
