// Which other origins' pages may use the host: the stock server's `origins` option.

import { callHook } from './hooks';

/** As on the stock server, `true` stands for every origin and `false` for none. */
type FixedOrigin = string | RegExp | boolean;

type Answer = FixedOrigin | readonly FixedOrigin[] | undefined;

/** Returns its answer or, if it takes a callback as the stock server's does, calls that. */
type OriginFunction = (
  origin: string,
  callback: (error: Error | null, answer?: Answer) => void,
) => Answer | void | Promise<Answer | void>;

export type Origin = FixedOrigin | OriginFunction;

// Wrangler writes in this variable's value, which boardgame.io needs too.
declare const process: { env: { NODE_ENV?: string } };

const LOCALHOST = /^https?:\/\/localhost:\d+$/;

/** In place of `Origins` from `boardgame.io/server`, which a Worker cannot import. */
export const Origins = {
  LOCALHOST,
  get LOCALHOST_IN_DEVELOPMENT(): RegExp | false {
    return process.env.NODE_ENV !== 'production' && LOCALHOST;
  },
};

export function parseOrigins(origins: Origin | readonly Origin[]): Origin[] {
  return [origins].flat().map((origin) => {
    if (origin instanceof RegExp || /string|boolean|function/.test(typeof origin)) return origin;
    throw new Error(
      'createHost: origins must be strings, regular expressions, booleans or functions',
    );
  });
}

function ask(decide: OriginFunction, origin: string): Promise<Answer | void> {
  return new Promise((resolve, reject) => {
    // An error is the usual way for a callback to refuse.
    const returned = decide(origin, (error, answer) => resolve(!error && answer));
    Promise.resolve(returned).then((answer) => decide.length < 2 && resolve(answer), reject);
  });
}

export async function allowsOrigin(origins: readonly Origin[], origin: string): Promise<boolean> {
  if (origin === '') return false;
  for (const allowed of origins) {
    if (typeof allowed === 'function') {
      const answer = await callHook('origins', undefined, () => ask(allowed, origin));
      if (answer && (await allowsOrigin([answer].flat(), origin))) return true;
    } else if (typeof allowed === 'string') {
      if (allowed === '*' || allowed.replace(/\/$/, '').toLowerCase() === origin) return true;
    } else if (allowed instanceof RegExp ? origin.search(allowed) >= 0 : allowed === true) {
      return true;
    }
  }
  return false;
}
