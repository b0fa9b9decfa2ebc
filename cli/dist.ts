// Where the package's own files are, and what a built site's are called.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The package's folder, which holds Tavolo's sources, whether this runs from them or from a bundle. */
export const ROOT = dirname(createRequire(import.meta.url).resolve('tavolo/package.json'));
export const DIST = join(ROOT, 'dist');
/** Tavolo's own site, as `tavolo build` wrote it. */
export const OWN_SITE = join(DIST, 'site');

/** One of the package's source files, quoted for an `import` in generated code. */
export function ownModule(path: string): string {
  return JSON.stringify(join(ROOT, path));
}

/** The file by which a folder is known to be a site that `tavolo build` wrote. */
export const SITE_MARKER = 'tavolo-site.json';
export const PUBLIC_FOLDER = 'public';
export const WORKER_FILE = 'worker/index.js';

/** The script beside the Worker's that renders pages. */
export const PRERENDERER_FILE = 'prerender.js';
