// The scripts of an author's site: the Worker, the pages, the bots' Web Worker and the board.

import { readFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import type { BuildOptions, Metafile, Plugin } from 'esbuild';
import { authorOptions, bundle, ROOT } from '../author/bundle';
import { DIST } from '../dist';
import { OLDEST_BROWSERS } from '../site/browsers';
import { DEBUG_PANEL, patchDebugPanel } from '../site/strict-debug-panel';
import { boardOptions, type FoundBoard } from './board';
import { swapGames, type SiteSource } from './swaps';
import { WORKER_FILE } from './wrangler';

/** Contents by path, with `/` between folders and none in front. */
export type Files = Map<string, Uint8Array | string>;

export interface BrowserBundle {
  files: Files;
  /** The entry's script and its styles, as addresses. */
  script: string;
  styles?: string;
  /** The addresses of the scripts that the entry and these modules of the package need to run. */
  scriptsOf(...modules: string[]): string[];
}

const PRODUCTION = { 'process.env.NODE_ENV': '"production"' };

/** esbuild wants a folder to name its outputs by. Nothing is written there. */
const OUTDIR = resolve('unwritten');

function pathOf(output: string, folder = OUTDIR): string {
  return relative(folder, output).split(sep).join('/');
}

function readOutputs({ outputs }: Metafile, entry: string): Omit<BrowserBundle, 'files'> {
  const chunkOf = (module: string): string =>
    Object.keys(outputs).find((output) => resolve(outputs[output].entryPoint ?? '') === module)!;
  const script = chunkOf(entry);
  const { cssBundle } = outputs[script];
  return {
    script: `/${pathOf(script)}`,
    styles: cssBundle && `/${pathOf(cssBundle)}`,
    scriptsOf(...modules) {
      const chunks = new Set([script, ...modules.map((module) => chunkOf(join(ROOT, module)))]);
      // A set's loop also visits what is added during it.
      for (const chunk of chunks) {
        for (const { path, kind } of outputs[chunk].imports) {
          if (kind === 'import-statement') chunks.add(path);
        }
      }
      return [...chunks].map((chunk) => `/${pathOf(chunk)}`);
    },
  };
}

async function bundleForBrowser(module: string, options: BuildOptions): Promise<BrowserBundle> {
  const entry = join(ROOT, module);
  const { outputFiles, metafile } = await bundle({
    ...options,
    entryPoints: [entry],
    outdir: OUTDIR,
    publicPath: '/',
    entryNames: 'assets/[name]-[hash]',
    chunkNames: 'assets/[name]-[hash]',
    assetNames: 'assets/file-[hash]',
    target: OLDEST_BROWSERS,
    define: { ...PRODUCTION, 'import.meta.env': '{ "PROD": true, "DEV": false }' },
    minify: true,
    sourcemap: false,
    write: false,
    metafile: true,
  });
  const outputs = readOutputs(metafile, entry);
  const files = outputFiles
    .map(({ path, contents }) => [pathOf(path), contents] as const)
    // The entry's styles include those of every chunk that it may load.
    .filter(([path]) => !path.endsWith('.css') || `/${path}` === outputs.styles);
  return { ...outputs, files: new Map(files) };
}

function withPlugins(options: BuildOptions, ...plugins: Plugin[]): BuildOptions {
  return { ...options, plugins: [...plugins, ...(options.plugins ?? [])] };
}

/** A plugin that changes the source of the files that `filter` matches. */
function rewrite(filter: RegExp, change: (source: string) => string): Plugin {
  return {
    name: `rewrite ${filter.source}`,
    setup(bundler) {
      bundler.onLoad({ filter }, async ({ path }) => ({
        contents: change(await readFile(path, 'utf8')),
        loader: 'default',
      }));
    },
  };
}

/** The Worker, and the source map by which its logs name the author's lines. Paths are from `folder`. */
export async function bundleWorker(source: SiteSource, folder: string): Promise<Files> {
  const { outputFiles } = await bundle({
    ...withPlugins(authorOptions(source.loaded.file), swapGames(source)),
    entryPoints: [join(ROOT, 'worker/index.ts')],
    alias: { '@block65/webcrypto-web-push': join(DIST, 'command/web-push.js') },
    conditions: ['workerd', 'worker'],
    external: ['cloudflare:*'],
    define: PRODUCTION,
    outfile: join(folder, WORKER_FILE),
    sourcemap: 'linked',
    sourcesContent: false,
    write: false,
  });
  return new Map(outputFiles.map(({ path, contents }) => [pathOf(path, folder), contents]));
}

/** The script of the page that holds the board. */
export function bundleBoard({ loaded }: SiteSource, board: FoundBoard): Promise<BrowserBundle> {
  // With `require`, a board that throws while it loads does so where the page can say so.
  // A CommonJS module may itself be the board.
  const required = `require(${JSON.stringify(board.file)})`;
  const load = `${required}[${JSON.stringify(board.exportName)}] ?? ${required}`;
  const start = rewrite(
    /[\\/]client[\\/]author[\\/]frame[\\/]board\.tsx$/,
    (code) => `${code}\nofferBoard(() => ${load});`,
  );
  return bundleForBrowser(
    'client/author/frame/board.tsx',
    withPlugins(boardOptions(loaded.file), start),
  );
}

/** The site's pages, with the Web Worker in which their bots think. */
export async function bundlePages(source: SiteSource, boardPage?: string): Promise<BrowserBundle> {
  const options = withPlugins(authorOptions(source.loaded.file), swapGames(source, boardPage));
  const bots = await bundleForBrowser('client/session/bot.worker.ts', options);
  const pages = await bundleForBrowser('client/main.tsx', {
    ...withPlugins(
      options,
      rewrite(/[\\/]local[\\/]LocalPage\.tsx$/, (code) =>
        code.replace("'../../session/bot.worker.ts'", `'${bots.script}'`),
      ),
      rewrite(DEBUG_PANEL, patchDebugPanel),
    ),
    // The panel's patch imports json5, which the author's boardgame.io may not find beside it.
    nodePaths: [join(ROOT, 'node_modules'), join(ROOT, '..')],
    splitting: true,
  });
  return { ...pages, files: new Map([...bots.files, ...pages.files]) };
}
