import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { SITE_NAME } from '../../protocol/site.ts';
import { webManifest } from './manifest.ts';

/** Builds the web app's manifest, and the service worker that caches the site for offline play. */
export function offline(): PluginOption {
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: 'client/service-worker',
    filename: 'sw.ts',
    // client/main.tsx registers the worker.
    injectRegister: false,
    manifest: webManifest(SITE_NAME),
    includeManifestIcons: false,
    injectManifest: {
      rollupFormat: 'iife',
      globPatterns: ['**/*.{html,js,css,svg}'],
      // Players never need the debug panel, so it is cached only once it has been opened.
      globIgnores: ['assets/debug-*.js'],
    },
  });
}
