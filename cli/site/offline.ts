import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { filesOfModule, gameIDs, LOCAL_PAGE, NEW_MATCH, ONLINE_PAGE, STOCK_BOARD } from './chunks';
import type { Site } from './read';

/** A larger file, such as a board's film, is left out of the offline copy. */
const MAX_OFFLINE_FILE_BYTES = 2 * 1024 * 1024;

/** Builds the manifest by which a phone installs the site, and the service worker for offline play. */
export function offline(site: Site): Plugin[] {
  const { name } = site;
  /** The service worker fetches files in turn, and these first: they are what the next tap needs. */
  let urgent: string[] = [];
  const noteUrgent: Plugin = {
    name: 'tavolo:urgent-files',
    writeBundle(_, bundle) {
      const modules = [LOCAL_PAGE, ...gameIDs(site), STOCK_BOARD, NEW_MATCH, ONLINE_PAGE];
      urgent = [
        ...modules.flatMap((id) => filesOfModule(bundle, id)),
        ...site.games.flatMap(({ board }) => board?.files ?? []),
      ];
    },
  };
  const rank = ({ url }: { url: string }): number => urgent.indexOf(url) + 1 || urgent.length + 1;

  const plugins = VitePWA({
    strategies: 'injectManifest',
    srcDir: 'client/service-worker',
    filename: 'sw.ts',
    // client/main.tsx registers the worker.
    injectRegister: false,
    includeManifestIcons: false,
    showMaximumFileSizeToCacheInBytesWarning: true,
    // The service worker's build takes no settings from the site's.
    integration: { configureCustomSWViteBuild: (config) => void (config.logLevel = 'error') },
    manifest: {
      name,
      short_name: name,
      description: undefined,
      theme_color: '#f4eee3',
      background_color: '#f4eee3',
      icons: [
        { src: '/icon.svg', sizes: 'any', type: 'image/svg+xml' },
        { src: '/icon-192.png', sizes: '192x192', type: 'image/png' },
        { src: '/icon-512.png', sizes: '512x512', type: 'image/png' },
        { src: '/icon-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
      ],
    },
    injectManifest: {
      rollupFormat: 'iife',
      globPatterns: ['**/*'],
      // Players never need the debug panel, so it is cached only once it has been opened.
      globIgnores: ['assets/debug-*.js', 'previews/**', '_*', '*.webmanifest'],
      maximumFileSizeToCacheInBytes: MAX_OFFLINE_FILE_BYTES,
      // Workbox takes a file's name for an address, though it may hold a `#` or a `?`.
      manifestTransforms: [
        (entries) => ({
          manifest: entries
            .toSorted((a, b) => rank(a) - rank(b))
            .map((entry) => ({
              ...entry,
              url: entry.url.split('/').map(encodeURIComponent).join('/'),
            })),
        }),
      ],
    },
  });
  return [noteUrgent, ...plugins].map((plugin) => ({
    ...plugin,
    applyToEnvironment: (environment) => environment.name === 'client',
  }));
}
