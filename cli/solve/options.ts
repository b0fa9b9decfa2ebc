import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Cache } from './cache';
import { Values } from './values';

/** The number is that of the files' format. */
const FOLDER = 'ringo-tables-1';

export const CACHE_OPTION = { cache: { type: 'string' } } as const;
export const SEED_OPTION = { seed: { type: 'string', default: '1' } } as const;

export const CACHE_HELP = `  --cache DIR       where the tables are kept (${FOLDER} in TAVOLO_CACHE, or in ~/.cache/tavolo)`;

function cacheFolder(): string {
  const { TAVOLO_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return (
    TAVOLO_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'tavolo')
  );
}

export function openValues(folder = join(cacheFolder(), FOLDER)): Values {
  return new Values(new Cache(resolve(folder)));
}
