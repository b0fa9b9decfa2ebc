import { cloudflare } from '@cloudflare/vite-plugin';
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: 'client/public',
  plugins: [cloudflare({ inspectorPort: false })],
  worker: { format: 'es' },
});
