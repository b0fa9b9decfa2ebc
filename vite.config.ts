import { cloudflare } from '@cloudflare/vite-plugin';
import { defineConfig } from 'vite';
import { offline } from './tools/site/offline.ts';
import { strictDebugPanel } from './tools/site/strict-debug-panel.ts';

export default defineConfig({
  publicDir: 'client/public',
  plugins: [cloudflare({ inspectorPort: false }), strictDebugPanel(), offline()],
  worker: { format: 'es' },
});
