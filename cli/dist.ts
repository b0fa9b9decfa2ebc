import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of the package's dist/ folder, whether this file runs from source or from the bundle. */
export const DIST = join(
  dirname(createRequire(import.meta.url).resolve('tavolo/package.json')),
  'dist',
);

/** The file by which a folder is known to be a site that `tavolo build` wrote. */
export const SITE_MARKER = 'tavolo-site.json';
