import { build } from 'esbuild';

const compatibilityDate = '2026-04-26';
const HOST = 'host';

const objects = (scriptName?: string) => ({
  MATCHES: { className: 'Match', useSQLite: true, scriptName },
  DIRECTORY: { className: 'Directory', useSQLite: true, scriptName },
  DEVICES: { className: 'Device', useSQLite: true, scriptName },
});

/**
 * The host runs as a bundled Worker of its own beside the tests, as it does when deployed. As the
 * pool's main Worker it would be wrapped in a way that reorders a socket's messages.
 */
export async function hostUnderTest() {
  const { outputFiles } = await build({
    entryPoints: ['test/host/support/worker.ts'],
    bundle: true,
    write: false,
    format: 'esm',
    external: ['cloudflare:workers'],
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  const host = {
    name: HOST,
    compatibilityDate,
    modules: [{ type: 'ESModule' as const, path: 'host.js', contents: outputFiles[0].text }],
    durableObjects: objects(),
    assets: {
      directory: 'test/host/fixtures/assets',
      binding: 'ASSETS',
      routerConfig: { has_user_worker: true, invoke_user_worker_ahead_of_assets: true },
    },
  };
  return {
    miniflare: {
      compatibilityDate,
      serviceBindings: { HOST, HOST_CONTROL: { name: HOST, entrypoint: 'HostControl' } },
      durableObjects: objects(HOST),
      workers: [host],
    },
  };
}
