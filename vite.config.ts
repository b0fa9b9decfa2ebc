// `npm run dev`: the site from its sources, reloaded on change. `tavolo build` builds it with the same plugin.
import { cloudflare } from '@cloudflare/vite-plugin';
import { defineConfig } from 'vite';
import { tavolo } from './cli/site/plugin';
import { readSite } from './cli/site/read';

const FROM_SOURCE = {
  main: 'worker/index.ts',
  assets: {
    // The dev server serves the source files of games/ under /games/, the path of the Lobby API.
    // This keeps requests for them away from the Worker.
    run_worker_first: ['!/games/*.ts', '!/games/*.json'],
    // Only a build has shell.html, so index.html stands in.
    not_found_handling: 'single-page-application' as const,
  },
};

export default defineConfig({
  plugins: [tavolo(await readSite()), cloudflare({ inspectorPort: false, config: FROM_SOURCE })],
  optimizeDeps: {
    entries: ['client/**/*.{ts,tsx}', 'games/*/game.ts', '!**/*.d.ts', '!client/prerender/*'],
  },
  // In development socket.io's parser imports `debug`, whose main file needs Node.
  resolve: { alias: [{ find: /^debug$/, replacement: 'debug/src/browser.js' }] },
});
