import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';

/**
 * Serves a Worker that calls `createHost`, with the two released bindings and no other. Its
 * imports of `tavolo/…` come from the built checkout at `root`. Without `data` it keeps nothing.
 */
export async function startCustomHost(entry: string, root: string, { data = '', vars = {} } = {}) {
  const require = createRequire(resolve(root, 'package.json'));
  const imports = ['tavolo/games', 'tavolo/bots', 'tavolo/host'];
  const { outputFiles } = await build({
    entryPoints: [entry],
    alias: Object.fromEntries(imports.map((name) => [name, require.resolve(name)])),
    bundle: true,
    write: false,
    format: 'esm',
    conditions: ['workerd', 'worker'],
    external: ['cloudflare:*'],
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  const folder = data || (await mkdtemp(join(tmpdir(), 'tavolo-')));
  const miniflare = new Miniflare({
    name: 'tavolo',
    bindings: vars,
    modules: [{ type: 'ESModule', path: 'worker.js', contents: outputFiles[0].text }],
    compatibilityDate: '2026-04-26',
    durableObjects: {
      MATCHES: { className: 'Match', useSQLite: true },
      DIRECTORY: { className: 'Directory', useSQLite: true },
    },
    durableObjectsPersist: folder,
    host: '127.0.0.1',
    port: 0,
    cf: false,
  });
  return {
    url: (await miniflare.ready).origin,
    async stop() {
      await miniflare.dispose();
      if (!data) await rm(folder, { recursive: true });
    },
  };
}
