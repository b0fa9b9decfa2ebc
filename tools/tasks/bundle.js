import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT, TO_STDERR, runPackage } from './run.js';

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
    entryPoints: ['tools/tavolo.ts', 'tools/bench/host/stock-server.ts'],
    entryNames: '[name]',
    outdir: 'dist/command',
  });
  await bundleWorker('tools/bench/host/worker/index.ts', 'dist/command/bench-worker.js');
}

/**
 * The package's imports, and their types.
 * @returns {Promise<void>}
 */
export async function bundleLibrary() {
  await build({
    ...MODULES,
    platform: 'neutral',
    entryPoints: {
      games: 'games/index.ts',
      bots: 'games/bots.ts',
      transport: 'client/transport.ts',
      host: 'worker/host.ts',
    },
    outdir: 'dist/library',
  });
  await runPackage('typescript', ['-p', 'tsconfig.types.json'], TO_STDERR);
  // The declarations import without file extensions, which Node's rules allow only in CommonJS.
  writeFileSync(join(ROOT, 'dist/types/package.json'), '{ "type": "commonjs" }\n');
}

/**
 * Bundles a Worker other than the site's, as a deploy would.
 * @param {string} entry
 * @param {string} outfile
 * @returns {Promise<void>}
 */
export async function bundleWorker(entry, outfile) {
  await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outfile,
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker'],
    external: ['cloudflare:*'],
    define: { 'process.env.NODE_ENV': '"production"' },
  });
}
