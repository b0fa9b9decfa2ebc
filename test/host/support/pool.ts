import { build } from 'esbuild';

const compatibilityDate = '2026-04-26';
const HOST = 'host';

const objects = (options: object) => ({
  MATCHES: { className: 'Match', useSQLite: true, ...options },
  DIRECTORY: { className: 'Directory', useSQLite: true, ...options },
  CLUBS: { className: 'Club', useSQLite: true, ...options },
  TRANSFERS: { className: 'Transfers', useSQLite: true, ...options },
  DEVICES: { className: 'Device', useSQLite: true, ...options },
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
    // An object hibernates when a test says so, and not when a slow machine leaves it idle.
    durableObjects: objects({ unsafePreventEviction: true }),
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
      durableObjects: objects({ scriptName: HOST, unsafePreventEviction: true }),
      workers: [host],
    },
  };
}
