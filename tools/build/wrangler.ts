// The wrangler.json of an author's site, made from that of Tavolo's own.

import { readSiteConfig } from '../serve/workerd';

export const WORKER_FILE = 'worker/index.js';
export const PUBLIC_FOLDER = 'public';

/** Cloudflare's names have only small letters, digits and dashes, and fit in a host name. */
function workerName(gameName: string): string {
  const words = gameName
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return (words ?? ['game']).join('-').slice(0, 54).replace(/-$/, '');
}

/**
 * `edited` is the file that the folder already has. All of it stays, such as the Worker's name, which
 * its matches are stored under, but for the fields that must agree with the code.
 */
export function wranglerConfig(gameName: string, edited?: object): object {
  const site = readSiteConfig();
  return {
    name: workerName(gameName),
    compatibility_date: site.compatibility_date,
    compatibility_flags: site.compatibility_flags,
    send_metrics: site.send_metrics,
    vars: site.vars,
    ratelimits: site.ratelimits,
    observability: site.observability,
    upload_source_maps: true,
    ...edited,
    main: WORKER_FILE,
    no_bundle: true,
    assets: { ...site.assets, directory: PUBLIC_FOLDER },
    durable_objects: site.durable_objects,
    migrations: site.migrations,
  };
}
