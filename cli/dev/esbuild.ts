// Bundles an author's code, in a folder that may have no package.json and no node_modules.

import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import type { BuildOptions, BuildResult, Loader, Message, Plugin } from 'esbuild';
import type { LoadedGame } from '../author/load';
import { DIST } from '../dist';
import { UsageError } from '../usage';
import { exactCase } from './exact-case';

/** The package's folder, which holds Tavolo's sources. */
export const ROOT = dirname(DIST);

/** Preact's stand-ins for React's modules. */
const PREACT_FOR: Record<string, string> = {
  react: 'preact/compat',
  'react/jsx-runtime': 'preact/compat/jsx-runtime',
  'react/jsx-dev-runtime': 'preact/compat/jsx-dev-runtime',
  'react-dom': 'preact/compat',
  'react-dom/client': 'preact/compat/client',
};

/** What a game may import beside code, such as its cards' pictures. */
const MEDIA = 'avif gif jpeg jpg mp3 ogg otf png svg ttf wav webp woff woff2'.split(' ');

const SUPPORTED_VERSION = /^0\.(49\.1[1-9]|50\.\d+)$/;

const NOT_THE_AUTHORS = ['client', 'dist', 'protocol', 'cli', 'worker'].map((folder) =>
  join(ROOT, folder, sep),
);

export function isAuthors(path: string): boolean {
  const isLibrary = path.split(sep).includes('node_modules') || path.endsWith('<stdin>');
  return !isLibrary && !NOT_THE_AUTHORS.some((folder) => path.startsWith(folder));
}

/** The absolute path of a file that the author named. */
export function findFile(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isFile()) return resolve(file);
  throw new UsageError(stats ? `${file} is a folder, not a file.` : `There is no file ${file}.`);
}

/**
 * Gives a bundle one copy of each shared package, whoever imports it. boardgame.io is the author's
 * if they have one, since its version decides how moves are called. Preact is always Tavolo's.
 */
function sharedPackages(file: string): Plugin {
  return {
    name: 'shared-packages',
    setup(bundler) {
      // `pluginData` marks this plugin's own look-ups, which pass through its filters again.
      const find = (path: string, resolveDir: string) =>
        bundler.resolve(path, { resolveDir, kind: 'import-statement', pluginData: 'shared' });

      bundler.onStart(async () => {
        const { path } = await find('boardgame.io/package.json', dirname(file));
        const version = path && JSON.parse(await readFile(path, 'utf8')).version;
        if (!path || SUPPORTED_VERSION.test(version)) return undefined;
        const text = `${dirname(path)} is version ${version}. Tavolo needs boardgame.io 0.49.11 or 0.50.`;
        return { errors: [{ text }] };
      });

      const filter = /^#?(boardgame\.io|tavolo)(\/|$)/;
      bundler.onResolve({ filter }, async ({ path, pluginData }) => {
        if (pluginData === 'shared') return undefined;
        const name = path.replace('#', '');
        const authors = await find(name, dirname(file));
        return authors.path ? authors : find(name, ROOT);
      });
      bundler.onResolve({ filter: /^(preact|react|react-dom)(\/|$)/ }, ({ path, pluginData }) =>
        pluginData === 'shared' ? undefined : find(PREACT_FOR[path] ?? path, ROOT),
      );
    },
  };
}

/** The options for any bundle that holds the author's `file`. Spread them into your own. */
export function authorOptions(file: string): BuildOptions & { plugins: Plugin[] } {
  return {
    bundle: true,
    format: 'esm',
    target: 'es2023',
    sourcemap: true,
    jsx: 'automatic',
    jsxImportSource: 'preact',
    loader: { '.js': 'jsx', ...Object.fromEntries(MEDIA.map((type) => [`.${type}`, 'dataurl'])) },
    logLevel: 'silent',
    plugins: [sharedPackages(resolve(file)), exactCase(isAuthors)],
  };
}

/** esbuild's errors as plain text, each with its file, line and column, and that line's code. */
export function describeErrors(errors: Message[]): string {
  const describe = ({ text, location }: Message): string => {
    if (!location) return text;
    const { file, line, column, lineText } = location;
    const place = `${file}:${line}:${column + 1}: ${text}`;
    const indent = lineText.slice(0, column).replace(/[^\t]/g, ' ');
    return lineText.length > 200 ? place : `${place}\n  ${lineText}\n  ${indent}^`;
  };
  return errors.map(describe).join('\n');
}

/** esbuild's own process would outlive this one, were it waiting for a plugin's answer at the exit. */
export async function importEsbuild(): Promise<typeof import('esbuild')> {
  const esbuild = await import('esbuild');
  process.off('exit', esbuild.stop).on('exit', esbuild.stop);
  return esbuild;
}

/** esbuild's `build`, with an error in the source thrown as a `UsageError`. */
export async function bundle<T extends BuildOptions>(options: T): Promise<BuildResult<T>> {
  const { build } = await importEsbuild();
  try {
    return (await build(options as BuildOptions)) as BuildResult<T>;
  } catch (error) {
    if (!(error instanceof Error && 'errors' in error)) throw error;
    throw new UsageError(describeErrors(error.errors as Message[]));
  }
}
const FILE_TYPES =
  'png jpg jpeg gif webp avif svg ico woff woff2 ttf otf eot mp3 ogg wav m4a mp4 webm';

/** Pictures, fonts and sounds that a board or its CSS imports become files beside its script. */
const FILE_LOADERS: Record<string, Loader> = Object.fromEntries(
  FILE_TYPES.split(' ').map((type) => [`.${type}`, 'file']),
);

/** Leaves `url(/felt.png)` in CSS as it is: it names a file of the site, not one to bundle. */
const rootedUrls: Plugin = {
  name: 'rooted-urls',
  setup(bundler) {
    bundler.onResolve({ filter: /^\// }, ({ path, kind }) =>
      kind === 'url-token' ? { path, external: true } : undefined,
    );
  },
};

/** `authorOptions`, for a bundle that holds a board. */
export function boardOptions(gameFile: string): BuildOptions & { plugins: Plugin[] } {
  const options = authorOptions(gameFile);
  return {
    ...options,
    loader: { ...options.loader, ...FILE_LOADERS },
    plugins: [...options.plugins, rootedUrls],
  };
}

/**
 * Code for the top of an entry module, which declares `game` as `loadGame` found it. Players may send
 * `boardEvents` without arguments, unless the game lists such events itself.
 */
export function importGameCode(
  { file, exportName, game }: LoadedGame,
  boardEvents: string[] = [],
): string {
  const json = JSON.stringify;
  return `import * as exported from ${json(file)};
const written = exported[${json(exportName)}];
const table = { plainEvents: ${json(boardEvents)}, ...written.table };
const game = { ...written, name: ${json(game.name)}, table };`;
}
