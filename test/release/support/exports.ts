import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';

/** The values that an import of the built checkout at `root` gives. Node cannot load them all. */
export async function exportedNames(root: string, specifier: string) {
  const { metafile } = await build({
    entryPoints: [createRequire(resolve(root, 'package.json')).resolve(specifier)],
    bundle: true,
    packages: 'external',
    external: ['#*', 'cloudflare:*'],
    format: 'esm',
    metafile: true,
    write: false,
  });
  return Object.values(metafile.outputs)[0].exports;
}
