// The bundles that esbuild makes. Paths are from the project's root, where npm runs its scripts.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';

/** @type {typeof import('../../package.json')} */
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

const CHECKED_INTERNAL = resolve('lab/tasks/checked-internal.js');

/**
 * Rewrites imports of `boardgame.io/x` to `#boardgame.io/x`, which "imports" in package.json maps to
 * the installed copy: a bundled one would not share classes with the user's. Under Node the way leads
 * through a `require`, which finds both the directories of 0.50.2 and a later `exports` map.
 * @type {import('esbuild').Plugin}
 */
const externalBoardgameIo = {
  name: 'external-boardgame.io',
  setup(bundler) {
    bundler.onResolve({ filter: /^boardgame\.io\// }, ({ path, importer }) => {
      if (path === 'boardgame.io/internal' && importer !== CHECKED_INTERNAL) {
        return { path: CHECKED_INTERNAL };
      }
      mkdirSync('dist/boardgame.io', { recursive: true });
      writeFileSync(`dist/${path}.cjs`, `module.exports = require('${path}');\n`);
      return { path: `#${path}`, external: true };
    });
  },
};

const PRODUCTION = { 'process.env.NODE_ENV': '"production"' };

/** @type {import('esbuild').BuildOptions} */
const SHARED_OPTIONS = {
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2023',
  packages: 'external',
  plugins: [externalBoardgameIo],
};

/**
 * Bundles the `tavolo` command.
 * @returns {Promise<void>}
 */
export async function bundleCommand() {
  await bundlePrograms(
    [
      'cli/tavolo.ts',
      'cli/check/runner/check-runner.ts',
      'cli/dev/build-process.ts',
      'cli/solve/solver.worker.ts',
    ],
    'dist/command',
  );
  // A site's build takes this ready-made: see cli/site/build.ts.
  await bundleWorker('@block65/webcrypto-web-push', 'dist/command/web-push.js');
}

/**
 * Bundles the lab, and the servers that its host benchmark and its soak start.
 * @returns {Promise<void>}
 */
export async function bundleLab() {
  await bundlePrograms(
    ['lab/main.ts', 'lab/bench/host/stock-server.ts', 'lab/soak/soak-serve.ts'],
    'dist/lab',
  );
  await bundleWorker('lab/metered/worker/index.ts', 'dist/lab/metered-worker.js');
  await bundleWorker('lab/metered/worker/peers.ts', 'dist/lab/peers-worker.js');
  await bundleWorker('lab/soak/site/worker.ts', 'dist/lab/soak-site.js');
}

/**
 * Bundles programs for Node, each under its file's name.
 * @param {string[]} entryPoints
 * @param {string} outdir
 */
function bundlePrograms(entryPoints, outdir) {
  return build({ ...SHARED_OPTIONS, platform: 'node', entryPoints, entryNames: '[name]', outdir });
}

/**
 * Bundles the package's entry points, such as `tavolo/games`.
 * @returns {Promise<void>}
 */
export async function bundleLibrary() {
  await build({
    ...SHARED_OPTIONS,
    platform: 'neutral',
    // Bundled, since a user's Vite dev server would take the parser's debug build, which needs Node.
    alias: {
      'socket.io-parser': './node_modules/socket.io-parser/build/esm/index.js',
      '@socket.io/component-emitter':
        './node_modules/@socket.io/component-emitter/lib/esm/index.js',
    },
    entryPoints: Object.values(manifest.exports).flatMap((entry) =>
      typeof entry === 'object' && entry.default.startsWith('./dist/')
        ? { in: entry.tavolo, out: basename(entry.default, '.js') }
        : [],
    ),
    outdir: 'dist/library',
  });
}

/**
 * Bundles a Worker other than the site's, as a deploy would.
 * @param {string} entry
 * @param {string} outfile
 * @returns {Promise<void>}
 */
export async function bundleWorker(entry, outfile) {
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker'],
    external: ['cloudflare:*'],
    define: PRODUCTION,
  });
}
