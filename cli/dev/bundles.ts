// The three programs that `tavolo dev` bundles from source: the host with the author's game, a
// viewer's page with their board, and the workbench's page.
import { basename, join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import type { Fault, RawFault } from '../../protocol/workbench';
import { boardOptions, bundle, importGameCode, ROOT } from './esbuild';
import { loadGame, type LoadedGame } from '../author/load';
import { placeFinder } from '../author/places';
import { findBoard, type FoundBoard } from '../site/board';

export interface Sources {
  file: string;
  board?: string;
  /** The value of `--game`. */
  game?: string;
}

export interface Bundle {
  script: string;
  /** The script, its styles and the pictures that they import, by the path of their address. */
  files: Map<string, Uint8Array>;
  /** Finds a fault that this script met in the author's source. */
  locate(fault: RawFault): Fault;
}

export interface Build {
  game: LoadedGame['game'];
  /** The default, from the file's `about`. */
  setupData: unknown;
  worker: Bundle;
  viewer: Bundle;
}

export const WORKER_SCRIPT = 'dev-host.js';

const sourcePath = (path: string): string => JSON.stringify(join(ROOT, path));

/** A stack frame for where `code` stands in a script, if it stands there only once. */
function frameOf(code: string | undefined, script: string, name: string): string {
  const index = code ? script.indexOf(code) : -1;
  if (index < 0 || index !== script.lastIndexOf(code!)) return '';
  const lines = script.slice(0, index).split('\n');
  return `    at ${name}:${lines.length}:${lines.at(-1)!.length + 1}`;
}

/** Firefox and Safari write a frame as `name@url`. */
const inV8Format = (stack: string): string => stack.replace(/^[^@\n]*@(?=http)/gm, '    at ');

async function bundleInMemory(
  name: string,
  file: string,
  contents: string,
  { plugins = [], ...options }: BuildOptions,
): Promise<Bundle> {
  const shared = boardOptions(file);
  const outfile = join(ROOT, name);
  const { outputFiles } = await bundle({
    ...shared,
    ...options,
    stdin: { contents, resolveDir: ROOT },
    outfile,
    write: false,
    sourcemap: 'external',
    plugins: [...plugins, ...shared.plugins],
    publicPath: '/',
  });
  const output = (wanted: string): string =>
    outputFiles.find(({ path }) => basename(path) === wanted)!.text;
  const script = output(name);
  const served = outputFiles.filter(({ path }) => !path.endsWith('.map'));
  const findPlaces = placeFinder(outfile, output(`${name}.map`));
  return {
    script,
    files: new Map(served.map(({ path, contents }) => [`/${basename(path)}`, contents])),
    locate({ stack = '', moveCode, ...fault }) {
      const places = findPlaces(inV8Format(stack));
      if (places.length > 0) return { ...fault, places };
      return { ...fault, places: findPlaces(frameOf(moveCode, script, name)) };
    },
  };
}

const TRACED_CORE = join(ROOT, 'worker/dev/traced-core.cjs');

const traceInvalidMoves: Plugin = {
  name: 'trace-invalid-moves',
  setup(bundler) {
    // A look-up by another plugin has no importer.
    bundler.onResolve({ filter: /^boardgame\.io\/core$/ }, ({ importer }) =>
      importer && importer !== TRACED_CORE ? { path: TRACED_CORE } : undefined,
    );
  },
};

function bundleWorker(loaded: LoadedGame, board?: FoundBoard): Promise<Bundle> {
  const entry = `${importGameCode(loaded, board?.events)}
import { createDevHost } from ${sourcePath('worker/dev/host.ts')};
const host = createDevHost(game);
export const { Match, Directory } = host;
export default { fetch: host.fetch };`;
  return bundleInMemory(WORKER_SCRIPT, loaded.file, entry, {
    conditions: ['workerd', 'worker'],
    external: ['cloudflare:*'],
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [traceInvalidMoves],
  });
}

function bundleViewer(loaded: LoadedGame, found?: FoundBoard): Promise<Bundle> {
  const board =
    found === undefined
      ? `(await import(${sourcePath('client/workbench/viewer/generic.ts')})).styledGenericBoard(game)`
      : `(await import(${JSON.stringify(found.file)}))[${JSON.stringify(found.exportName)}]`;
  // The page's own module comes first, so that it hears of a game that throws as it loads.
  const entry = `import { startViewer } from ${sourcePath('client/workbench/viewer/main.tsx')};
${importGameCode(loaded)}
startViewer(game, async () => ${board});`;
  return bundleInMemory('viewer.js', loaded.file, entry, {
    define: { 'process.env.NODE_ENV': '"development"' },
  });
}

/** Throws `UsageError` if the author's files are broken. */
export async function buildSources({ file, board, game }: Sources): Promise<Build> {
  const loaded = await loadGame(file, game);
  const found = board === undefined ? undefined : await findBoard({ file: board }, loaded);
  const [worker, viewer] = await Promise.all([
    bundleWorker(loaded, found),
    bundleViewer(loaded, found),
  ]);
  return { game: loaded.game, setupData: loaded.about.setupData, worker, viewer };
}

/** It holds none of the author's code, so it works whatever state that is in. */
export function bundleWorkbench(): Promise<Bundle> {
  const entry = `import ${sourcePath('client/workbench/main.tsx')};`;
  return bundleInMemory('workbench.js', join(ROOT, 'package.json'), entry, {});
}
