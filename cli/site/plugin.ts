// The Vite plugin that makes a site, Tavolo's own or an author's. The `client` environment has the
// pages, and `worker` has the Worker.

import { mergeConfig, type Plugin, type PluginOption, type UserConfig } from 'vite';
import { AUTHOR_CONFIG, authorPlugins, withoutStyles } from '../author/bundle';
import { PRERENDERER_FILE } from '../dist';
import { compileHints, filesOfChunk } from './chunks';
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
        const output = await buildFrame(site, game, 'frame', { plugins, build });
        scripts[game.about.name] = `/${output[0].fileName}`;
        // Its script imports the board at once. What the board imports on demand is left to it.
        const built = Object.fromEntries(output.map((file) => [file.fileName, file]));
        const { fileName, dynamicImports } = output[0];
        const first = [fileName, ...dynamicImports].flatMap((file) => filesOfChunk(built, file));
        game.board!.files = ['board-frame', ...first];
        for (const file of output)
          files.set(file.fileName, 'code' in file ? file.code : file.source);
      }
    },
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    load: (id) =>
      id === `\0${name}`
        ? `export const SCRIPTS = ${JSON.stringify(scripts)}, STILLS = {};`
        : undefined,
    generateBundle(_, bundle) {
      for (const [fileName, source] of files) {
        // A picture that the rules import too is there already.
        if (!bundle[fileName]) this.emitFile({ type: 'asset', fileName, source });
      }
    },
  };
}

/** The Worker's prerenderer is built apart, after the pages. The dev server has none. */
const prerendererImport: Plugin = {
  name: 'tavolo:prerenderer-import',
  resolveId: {
    filter: { id: /^virtual:tavolo-prerenderer$/ },
    handler(id) {
      return this.environment.mode === 'build'
        ? { id: `./${PRERENDERER_FILE}`, external: true }
        : `\0${id}`;
    },
  },
  load: (id) => (id === '\0virtual:tavolo-prerenderer' ? 'export {};' : undefined),
};

/** boardgame.io imports a library for the stock server's `deltaState`, which no page of a site meets. */
const withoutPatches: Plugin = {
  name: 'tavolo:without-patches',
  enforce: 'pre',
  apply: 'build',
  applyToEnvironment: ({ name }) => name === 'client',
  resolveId: {
    filter: { id: /^rfc6902$/ },
    handler: (_, importer) =>
      importer?.includes('/boardgame.io/dist/') ? '\0no-patches' : undefined,
  },
  load: (id) => (id === '\0no-patches' ? 'export let applyPatch, createPatch;' : undefined),
};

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
  const worker = { format: 'es', plugins: forScripts } as const;
  const config = { publicDir: false, environments: { client: { build: PAGES_BUILD } }, worker };
  return [
    { name: 'tavolo', config: () => mergeConfig(AUTHOR_CONFIG, config) },
    forScripts(),
    frames(site, framePlugins),
    pages(site),
    prerendererImport,
    withoutPatches,
    compileHints,
    staticFiles(site),
    strictDebugPanel(),
  ];
}
