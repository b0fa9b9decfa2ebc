import { cloudflare } from '@cloudflare/vite-plugin';
import { defineConfig } from 'vite';
import { offline } from './tools/site/offline.ts';
import { strictDebugPanel } from './tools/site/strict-debug-panel.ts';

// The dev server has the modules of games/ at /games/, where the Lobby API is too.
const EXCEPT_SOURCES = { assets: { run_worker_first: ['!/games/*.ts'] } };

export default defineConfig(({ command }) => ({
  publicDir: 'client/public',
  plugins: [
    cloudflare({ inspectorPort: false, config: command === 'serve' ? EXCEPT_SOURCES : undefined }),
    strictDebugPanel(),
    offline(),
  ],
  worker: { format: 'es' },
}));
