// Builds the prerenderer: client/prerender/ with the site's pages and games, as one script that needs
// no browser. The Worker imports it, and here it renders the static pages.

import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { parseAst, Visitor, type ESTree, type Plugin, type Rolldown } from 'vite';
import { allowInline, type RenderedPage } from '../../protocol/prerender';
import { authorPlugins, bundle, withoutStyles } from '../author/bundle';
import { PRERENDERER_FILE, PUBLIC_FOLDER, ROOT, WORKER_FILE } from '../dist';
import { filesOfChunk, filesOfModule, gameIDs } from './chunks';
import { siteModules } from './modules';
import { pagesUsed } from './pages';
import type { Site } from './read';
import { stills } from './stills';

const FOLDER = join(ROOT, 'client/prerender');

/** The globals for which browser.ts has stand-ins. */
const STAND_INS = [
  'window',
  'navigator',
  'isSecureContext',
  'performance',
  'location',
  'history',
  'document',
  'localStorage',
  'sessionStorage',
  'addEventListener',
  'setInterval',
  'fetch',
  'matchMedia',
  'needFiles',
];

/** Runs in a thread, which can be ended with whatever timers the pages' code has started. */
const RENDER_STATIC_PAGES = `const { parentPort, workerData } = require('node:worker_threads');
import(workerData).then(async ({ renderStaticPage }) =>
  parentPort.postMessage([await renderStaticPage('/'), await renderStaticPage()]));`;

const json = JSON.stringify;

/** A script that is written into pages. */
async function inlineScript(name: string): Promise<string> {
  const rolldownOptions = { input: join(FOLDER, name), output: { format: 'iife' } } as const;
  const [{ code }] = await bundle({ publicDir: false, build: { write: false, rolldownOptions } });
  return code;
}

/** Gives the prerenderer the browser's build, and has each `import()` note the files that it stands for. */
function clientFiles(site: Site, client: Rolldown.OutputBundle, scripts: string[]): Plugin {
  const name = 'virtual:tavolo-client';
  const textOf = (file: string): string =>
    Buffer.from((client[file] as Rolldown.OutputAsset).source).toString();
  const entry = Object.values(client).find((file) => file.type === 'chunk' && file.isEntry)!;
  const first = filesOfChunk(client, entry.fileName);
  const isStyle = (file: string): boolean => file.endsWith('.css');
  const ofBoards = site.games.flatMap(({ board }) => board?.files ?? []);
  const styles = Object.keys(client).filter((file) => isStyle(file) && !ofBoards.includes(file));
  const values = {
    TEMPLATE: textOf('index.html'),
    BOOT_SCRIPT: scripts[0],
    STILL_SCRIPT: scripts[1],
    STYLES: Object.fromEntries(styles.map((file) => [file, textOf(file).replaceAll('</', '<\\/')])),
    FIRST_STYLES: first.filter(isStyle),
  };

  function filesOf(id: string): string[] {
    const ofBoard = site.games[gameIDs(site).indexOf(id)]?.board?.files ?? [];
    return [...filesOfModule(client, id).filter((file) => !first.includes(file)), ...ofBoard];
  }

  return {
    name: 'tavolo:client-files',
    enforce: 'post',
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    load: (id) =>
      id === `\0${name}`
        ? `export const { ${Object.keys(values).join()} } = ${json(values)};`
        : undefined,
    transform: {
      filter: { id: { exclude: /tavolo-client$/ }, code: /\bimport\(/ },
      async handler(code, importer) {
        const found: ESTree.ImportExpression[] = [];
        new Visitor({ ImportExpression: (node) => void found.push(node) }).visit(parseAst(code));
        let noted = code;
        for (const { source, start, end } of found.toReversed()) {
          const target =
            source.type === 'Literal' && (await this.resolve(String(source.value), importer));
          if (!target) continue;
          const call = target.id.endsWith('/debug-panel.tsx')
            ? 'Promise.reject()'
            : `(needFiles(${json(filesOf(target.id))}), ${code.slice(start, end)})`;
          noted = noted.slice(0, start) + call + noted.slice(end);
        }
        return noted;
      },
    },
  };
}

async function bundlePrerenderer(site: Site, files: Plugin): Promise<string> {
  const inject = Object.fromEntries(
    STAND_INS.map((name): [string, [string, string]] => [name, [join(FOLDER, 'browser.ts'), name]]),
  );
  const [{ code }] = await bundle({
    publicDir: false,
    define: {
      ...pagesUsed(site),
      'import.meta.env.PRERENDER': true,
      'process.env.NODE_ENV': '"production"',
    },
    plugins: [
      withoutStyles,
      authorPlugins(site.games[0].parts.game.file),
      siteModules(() => site),
      await stills(site, [...STAND_INS, 'setTimeout', 'WebSocket']),
      files,
    ],
    ssr: { noExternal: true, target: 'webworker' },
    build: {
      ssr: true,
      write: false,
      minify: true,
      target: 'es2023',
      rolldownOptions: {
        input: join(FOLDER, 'index.tsx'),
        transform: { inject },
        output: { codeSplitting: false, comments: false },
      },
    },
  });
  return code;
}

async function renderStaticPages(code: string): Promise<RenderedPage[]> {
  const workerData = `data:text/javascript,${encodeURIComponent(code)}`;
  const thread = new Worker(RENDER_STATIC_PAGES, {
    eval: true,
    workerData,
    execArgv: [],
    stdout: true,
    stderr: true,
  });
  const [pages] = await once(thread, 'message').finally(() => thread.terminate());
  return pages;
}

/**
 * Adds the prerenderer to the site in `outDir`, and renders its home page and its frame. If the
 * site's code does not load without a browser, its pages are left to their script, with a warning.
 */
export async function prerender(
  site: Site,
  client: Rolldown.OutputBundle,
  outDir: string,
): Promise<void> {
  const script = join(outDir, WORKER_FILE, '..', PRERENDERER_FILE);
  const inPublic = (file: string): string => join(outDir, PUBLIC_FOLDER, file);
  const scripts = await Promise.all(['boot.ts', 'still.ts'].map(inlineScript));
  try {
    const code = await bundlePrerenderer(site, clientFiles(site, client, scripts));
    const [home, shell] = await renderStaticPages(code);
    writeFileSync(script, code);
    writeFileSync(inPublic('index.html'), home.html);
    writeFileSync(inPublic('shell.html'), shell.html);
    // The file's first policy is that of the pages.
    let headers = readFileSync(inPublic('_headers'), 'utf8');
    for (const each of scripts) headers = await allowInline(headers, 'script-src', each);
    writeFileSync(inPublic('_headers'), await allowInline(headers, 'style-src', home.style));
  } catch (error) {
    writeFileSync(script, 'export {};');
    console.warn(
      `The pages will be empty until their script arrives, since they do not load without a browser. ${String(error)}`,
    );
  }
}
