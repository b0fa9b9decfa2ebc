import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** Builds the web app's manifest, and the service worker that caches the site for offline play. */
export function offline(): PluginOption {
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: 'client/service-worker',
    filename: 'sw.ts',
    // client/main.tsx registers the worker.
    injectRegister: false,
    manifest: {
      name: 'Tavolo',
      short_name: 'Tavolo',
      theme_color: '#f4eee3',
      background_color: '#f4eee3',
      icons: [
        { src: '/icon.svg', sizes: 'any', type: 'image/svg+xml' },
        { src: '/icon-192.png', sizes: '192x192', type: 'image/png' },
        { src: '/icon-512.png', sizes: '512x512', type: 'image/png' },
        { src: '/icon-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
      ],
    },
    includeManifestIcons: false,
    injectManifest: {
      rollupFormat: 'iife',
      globPatterns: ['**/*.{html,js,css,svg}'],
      // Players never need the debug panel, so it is cached only once it has been opened.
      globIgnores: ['assets/debug-*.js'],
    },
  });
}
