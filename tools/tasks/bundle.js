import { build } from 'esbuild';
import { ROOT } from './run.js';

/**
 * Node cannot import `boardgame.io/core`, which is a directory, and a bundled copy would not share
 * its classes with the user's. So "imports" in package.json picks the user's own copy: the CommonJS
 * file under Node, and the usual entry under a bundler.
 * @type {import('esbuild').Plugin}
 */
const ownBoardgameIo = {
  name: 'own-boardgame.io',
  setup(bundler) {
    bundler.onResolve({ filter: /^boardgame\.io\// }, ({ path }) => ({
      path: `#${path}`,
      external: true,
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
const MODULES = {
  absWorkingDir: ROOT,
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2023',
  packages: 'external',
  plugins: [ownBoardgameIo],
};

/** @returns {Promise<void>} */
export async function bundleCommand() {
  await build({
    ...MODULES,
    platform: 'node',
    entryPoints: ['tools/tavolo.ts'],
    outdir: 'dist/command',
  });
}
