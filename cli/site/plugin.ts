// The Vite plugin that makes a site, Tavolo's own or an author's. The `client` environment has the
// pages, and `worker` has the Worker.

import { join } from 'node:path';
import { mergeConfig, type Plugin, type PluginOption, type UserConfig } from 'vite';
import { AUTHOR_CONFIG, authorPlugins } from '../author/bundle';
import { ROOT } from '../dist';
import { siteModules } from './modules';
import { pages } from './pages';
import type { Site } from './read';
import { staticFiles } from './static-files';
import { strictDebugPanel } from './strict-debug-panel';

/** The oldest browsers that work. Vite rewrites syntax that they lack, but adds no polyfills. */
const OLDEST_BROWSERS = ['safari16.4', 'ios16.4', 'chrome111', 'edge111', 'firefox121'];

const SITE_CONFIG: UserConfig = {
  publicDir: false,
  environments: {
    client: {
      build: {
        target: OLDEST_BROWSERS,
        rolldownOptions: {
          output: {
            // The first load lists the files of every other page, so their names are only a hash.
            // The debug panel keeps its name, by which it is left out of the offline copy.
            chunkFileNames: ({ name }) =>
              `assets/${name.startsWith('debug-') ? '[name]-' : ''}[hash].js`,
          },
        },
      },
    },
  },
};

/** Gives the table the address of the script that it runs in a board's frame. */
export function frameScript(site: Site): Plugin {
  const name = 'virtual:tavolo-frame-script';
  const script = 'client/author/frame/board.tsx';
  return {
    name: 'tavolo:frame-script',
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    load(id) {
      if (id !== `\0${name}`) return undefined;
      const isBuilt =
        this.environment.mode === 'build' && site.games.some(({ parts }) => parts.board);
      if (!isBuilt) return `export default '/${script}';`;
      const chunk = this.emitFile({ type: 'chunk', id: join(ROOT, script) });
      return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
    },
  };
}

export function tavolo(site: Site): PluginOption {
  const forScripts = (): Plugin[] => [
    ...authorPlugins(site.games[0].parts.game.file),
    siteModules(() => site),
  ];
  const worker = { format: 'es', plugins: forScripts };
  return [
    { name: 'tavolo', config: () => mergeConfig(AUTHOR_CONFIG, { ...SITE_CONFIG, worker }) },
    forScripts(),
    frameScript(site),
    pages(site),
    staticFiles(site),
    strictDebugPanel(),
  ];
}
