import type { ManifestOptions } from 'vite-plugin-pwa';

/** The manifest by which a phone installs the site as an app. */
export function webManifest(name: string): Partial<ManifestOptions> {
  return {
    name,
    short_name: name,
    start_url: '/',
    scope: '/',
    display: 'standalone',
    theme_color: '#f4eee3',
    background_color: '#f4eee3',
    icons: [
      { src: '/icon.svg', sizes: 'any', type: 'image/svg+xml' },
      { src: '/icon-192.png', sizes: '192x192', type: 'image/png' },
      { src: '/icon-512.png', sizes: '512x512', type: 'image/png' },
      { src: '/icon-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
    ],
  };
}
