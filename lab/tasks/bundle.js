// The bundles that esbuild makes. Paths are from the project's root, where npm runs its scripts.
import { resolve } from 'node:path';
import { build } from 'esbuild';

const CHECKED_INTERNAL = resolve('lab/tasks/checked-internal.js');

/**
 * Rewrites imports of `boardgame.io/x` to `#boardgame.io/x`, which "imports" in package.json maps to
 * the installed copy: its CommonJS file under Node, and its usual entry under a bundler. Node cannot
 * import `boardgame.io/core`, a directory, and a bundled copy would not share classes with the user's.
 * @type {import('esbuild').Plugin}
 */
const externalBoardgameIo = {
  name: 'external-boardgame.io',
  setup(bundler) {
    bundler.onResolve({ filter: /^boardgame\.io\// }, ({ path, importer }) =>
      path === 'boardgame.io/internal' && importer !== CHECKED_INTERNAL
        ? { path: CHECKED_INTERNAL }
        : { path: `#${path}`, external: true },
    );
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
  await bundlePrograms(['cli/tavolo.ts', 'cli/solve/solver.worker.ts'], 'dist/command');
  await bundleSiteParts();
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
  await bundleWorker('lab/bench/host/worker/index.ts', 'dist/lab/bench-worker.js');
  await bundleWorker('lab/soak/rude/worker/index.ts', 'dist/lab/soak-worker.js');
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
 * Bundles the parts of a site that `tavolo build` takes ready-made, so that their packages need not
 * be in every install.
 * @returns {Promise<void>}
 */
async function bundleSiteParts() {
  await bundleWorker('@block65/webcrypto-web-push', 'dist/command/web-push.js');
  await build({
    entryPoints: ['client/service-worker/sw.ts'],
    outfile: 'dist/command/service-worker.js',
    bundle: true,
    minify: true,
    define: PRODUCTION,
  });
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
    entryPoints: {
      games: 'games/index.ts',
      bots: 'games/bots.ts',
      analysis: 'games/analysis.ts',
      transport: 'client/transport.ts',
      host: 'worker/host/index.ts',
    },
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
