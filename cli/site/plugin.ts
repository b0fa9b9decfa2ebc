// The Vite plugin that makes a site, Tavolo's own or an author's. The `client` environment has the
// pages, and `worker` has the Worker.

import { relative } from 'node:path';
import {
  mergeConfig,
  normalizePath,
  type Plugin,
  type PluginOption,
  type Rolldown,
  type UserConfig,
} from 'vite';
import { AUTHOR_CONFIG, authorPlugins, withoutStyles } from '../author/bundle';
import { ROOT } from '../dist';
import { buildFrame } from './frame';
import { siteModules } from './modules';
import { pages } from './pages';
import type { Site } from './read';
import { serveFiles, staticFiles, type Files } from './static-files';
import { strictDebugPanel } from './strict-debug-panel';

/** The oldest browsers that work. Vite rewrites syntax that they lack, but adds no polyfills. */
const OLDEST_BROWSERS = ['safari16.4', 'ios16.4', 'chrome111', 'edge111', 'firefox121'];

const PAGES_BUILD: UserConfig['build'] = {
  target: OLDEST_BROWSERS,
  rolldownOptions: {
    output: {
      // The first load lists the files of every other page, so their names are only a hash.
      // The debug panel keeps its name, by which it is left out of the offline copy.
      chunkFileNames: ({ name }) => `assets/${name.startsWith('debug-') ? '[name]-' : ''}[hash].js`,
    },
  },
};

/** Small modules that many pages use. Those left out are large or rarely needed, or act as they load. */
const COMMON = [
  /^protocol\/(?!trials|undo|awaited|eliminated|secret-reads)[^/]+$/,
  /^games\/(outcome|traits|parse|secrets|events|offered-levels|random|listed)\.ts$/,
  /^client\/(storage|transport|ui)\/(?!NotificationSetting|MoreSettings|ShareLink|match-transport|merge|site-entries)/,
  /^client\/games\/(context|levels|presets)\.ts$/,
];

function isCommon(id: string): boolean {
  const path = normalizePath(relative(ROOT, id));
  return COMMON.some((pattern) => pattern.test(path));
}

/** Left alone, each would be a file of a few hundred bytes, and a match's page would fetch dozens. */
const codeSplitting: Rolldown.OutputOptions['codeSplitting'] = {
  groups: [
    { name: 'index', tags: ['$initial'], priority: 1 },
    { name: 'common', minShareCount: 2, test: isCommon },
  ],
};

const SITE_CONFIG: UserConfig = {
  publicDir: false,
  environments: {
    client: { build: mergeConfig(PAGES_BUILD, { rolldownOptions: { output: { codeSplitting } } }) },
  },
};

/** Builds each board's frame, and gives the table the address of the script that it runs there. */
export function frames(site: Site, plugins: Plugin[] = []): Plugin {
  const name = 'virtual:tavolo-frame-scripts';
  const scripts: Record<string, string> = {};
  const files: Files = new Map();
  return {
    name: 'tavolo:frames',
    applyToEnvironment: (environment) => environment.name !== 'worker',
    configureServer: (server) => serveFiles(server, files),
    async buildStart() {
      const { outDir, sourcemap } = this.environment.config.build;
      const build = { ...PAGES_BUILD, outDir, sourcemap };
      for (const game of site.games.filter(({ board }) => board)) {
        const output = await buildFrame(site, game, { plugins, build });
        scripts[game.about.name] = `/${output[0].fileName}`;
        for (const file of output)
          files.set(file.fileName, 'code' in file ? file.code : file.source);
      }
    },
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    load: (id) => (id === `\0${name}` ? `export default ${JSON.stringify(scripts)};` : undefined),
    generateBundle(_, bundle) {
      for (const [fileName, source] of files) {
        // A picture that the rules import too is there already.
        if (!bundle[fileName]) this.emitFile({ type: 'asset', fileName, source });
      }
    },
  };
}

/** `framePlugins` go into the builds of the boards' frames. */
export function tavolo(site: Site, framePlugins: Plugin[] = []): PluginOption {
  const hasOwnPages = site.games.some(({ parts }) =>
    Object.keys(parts).some((part) => !['game', 'board', 'bot'].includes(part)),
  );
  const forScripts = (): Plugin[] => [
    ...(hasOwnPages ? [] : [withoutStyles]),
    ...authorPlugins(site.games[0].parts.game.file),
    siteModules(() => site),
  ];
  const worker = { format: 'es', plugins: forScripts };
  return [
    { name: 'tavolo', config: () => mergeConfig(AUTHOR_CONFIG, { ...SITE_CONFIG, worker }) },
    forScripts(),
    frames(site, framePlugins),
    pages(site),
    staticFiles(site),
    strictDebugPanel(),
  ];
}
