import { cloudflare } from '@cloudflare/vite-plugin';
import { defineConfig, type Rolldown } from 'vite';
import { OLDEST_BROWSERS } from './cli/site/browsers.ts';
import { matchPage } from './cli/site/match-page.ts';
import { offline } from './cli/site/offline.ts';
import { strictDebugPanel } from './cli/site/strict-debug-panel.ts';

process.loadEnvFile('lab/tasks/cloudflare.env');

// The dev server serves the source files of games/ under /games/, the path of the Lobby API. This
// keeps requests for them away from the Worker.
const DEV_ROUTES = { assets: { run_worker_first: ['!/games/*.ts'] } };

// The first load lists the files of every other page, so their names are only a hash. The debug
// panel keeps its name, by which it is left out of the offline copy.
const SHORT_FILE_NAMES: Rolldown.OutputOptions = {
  chunkFileNames: ({ name }) => `assets/${name.startsWith('debug-') ? '[name]-' : ''}[hash].js`,
  assetFileNames: 'assets/[hash][extname]',
};

export default defineConfig(({ command }) => ({
  publicDir: 'client/public',
  plugins: [
    cloudflare({ inspectorPort: false, config: command === 'serve' ? DEV_ROUTES : undefined }),
    strictDebugPanel(),
    offline(),
    matchPage(),
  ],
  // In development socket.io's parser imports `debug`, whose main file needs Node.
  resolve: { alias: [{ find: /^debug$/, replacement: 'debug/src/browser.js' }] },
  // Only Safari 16 lacks `modulepreload`. It still works, and the polyfill costs every first load.
  build: { target: OLDEST_BROWSERS, modulePreload: { polyfill: false } },
  environments: {
    client: { build: { rolldownOptions: { output: SHORT_FILE_NAMES } } },
    // Only the Worker, whose logs then name lines of the source.
    tavolo: { build: { sourcemap: true } },
  },
  worker: { format: 'es' },
}));
