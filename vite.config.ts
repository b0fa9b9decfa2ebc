import { cloudflare } from '@cloudflare/vite-plugin';
import { defineConfig } from 'vite';
import { OLDEST_BROWSERS } from './tools/site/browsers.ts';
import { matchPage } from './tools/site/match-page.ts';
import { offline } from './tools/site/offline.ts';
import { strictDebugPanel } from './tools/site/strict-debug-panel.ts';

process.loadEnvFile('tools/tasks/cloudflare.env');

// The dev server serves the source files of games/ under /games/, the path of the Lobby API. This
// keeps requests for them away from the Worker.
const DEV_ROUTES = { assets: { run_worker_first: ['!/games/*.ts'] } };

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
  // Only the Worker, whose logs then name lines of the source.
  environments: { tavolo: { build: { sourcemap: true } } },
  worker: { format: 'es' },
}));
