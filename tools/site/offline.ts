import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The web app's manifest, and a service worker that keeps the site for play offline. */
export function offline(): PluginOption {
  return VitePWA({
    // client/updates.ts registers the worker, and decides when a new one takes over.
    injectRegister: false,
    registerType: 'prompt',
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
    workbox: {
      globPatterns: ['**/*.{html,js,css,svg}'],
      // Players never need the debug panel, so it is kept only once it has been opened.
      globIgnores: ['assets/debug-*.js'],
      runtimeCaching: [
        {
          urlPattern: /\/assets\/debug-[\w-]+\.js$/,
          handler: 'CacheFirst',
          options: { cacheName: 'debug-panel', expiration: { maxEntries: 2 } },
        },
      ],
      navigateFallbackDenylist: [/^\/(games|api|previews)(\/|$)/],
      clientsClaim: true,
      inlineWorkboxRuntime: true,
    },
  });
}
