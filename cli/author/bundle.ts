// Bundles an author's code with Vite, in a folder that may have no package.json and no node_modules.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import {
  build,
  mergeConfig,
  transformWithOxc,
  type InlineConfig,
  type Plugin,
  type Rolldown,
  type UserConfig,
} from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../dist';
import { UsageError } from '../usage';

/** Preact's stand-ins for React's modules. */
const PREACT_FOR: Record<string, string> = {
  react: 'preact/compat',
  'react/jsx-runtime': 'preact/compat/jsx-runtime',
  'react/jsx-dev-runtime': 'preact/compat/jsx-dev-runtime',
  'react-dom': 'preact/compat',
  'react-dom/client': 'preact/compat/client',
};

/** The packages that a bundle takes from Tavolo, whoever imports them. */
const OWN_PACKAGES = /^(preact|@preact\/signals|preact-iso|react|react-dom|comlink|json5)(\/|$)/;

const SUPPORTED_VERSION = /^0\.(49\.1[1-9]|50\.\d+)$/;

const JSX = { runtime: 'automatic', importSource: 'preact', development: false } as const;

const NOT_THE_AUTHORS = ['cli', 'client', 'dist', 'protocol', 'worker'].map((folder) =>
  join(ROOT, folder, sep),
);

export function isAuthors(id: string): boolean {
  const path = resolve(id);
  const isLibrary = path.split(sep).includes('node_modules');
  return isAbsolute(id) && !isLibrary && !NOT_THE_AUTHORS.some((folder) => path.startsWith(folder));
}

/** The absolute path of a file that the author named. */
export function findFile(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isFile()) return resolve(file);
  throw new UsageError(stats ? `${file} is a folder, not a file.` : `There is no file ${file}.`);
}

/**
 * Gives a bundle one copy of each shared package. boardgame.io is the one beside the author's `file`
 * if there is one, since its version decides how moves are called.
 */
function sharedPackages(file: string): Plugin {
  const own = join(ROOT, 'package.json');
  const entries: Record<string, string | { tavolo: string }> = manifest.exports;
  return {
    name: 'tavolo:shared-packages',
    enforce: 'pre',
    async buildStart() {
      const found = await this.resolve('boardgame.io/package.json', file);
      if (!found) return;
      const { version } = JSON.parse(readFileSync(found.id, 'utf8'));
      if (SUPPORTED_VERSION.test(version)) return;
      throw new UsageError(
        `${join(found.id, '..')} is version ${version}. Tavolo needs boardgame.io 0.49.11 or 0.50.`,
      );
    },
    resolveId: {
      filter: { id: [OWN_PACKAGES, /^(boardgame\.io|tavolo)(\/|$)/] },
      async handler(name, _, { kind }) {
        const find = (id: string, importer: string) => this.resolve(id, importer, { kind });
        if (OWN_PACKAGES.test(name)) return find(PREACT_FOR[name] ?? name, own);
        if (name.startsWith('boardgame.io')) return (await find(name, file)) ?? find(name, own);
        // The site is built from Tavolo's sources, so the author's code must share those.
        const entry = entries[name.replace('tavolo', '.')];
        return typeof entry === 'object' ? find(entry.tavolo, own) : undefined;
      },
    },
  };
}

/** Many React projects write JSX in `.js` files. */
const jsxInJs: Plugin = {
  name: 'tavolo:jsx-in-js',
  enforce: 'pre',
  transform: {
    filter: { id: { include: /\.js$/, exclude: /node_modules/ }, code: /<\/|\/>/ },
    handler: (code, id) => transformWithOxc(code, id, { lang: 'jsx', jsx: JSX }),
  },
};

/** The plugins for any bundle that holds the author's `file`. */
export function authorPlugins(file: string): Plugin[] {
  return [sharedPackages(resolve(file)), jsxInJs];
}

/** The settings for any such bundle. */
export const AUTHOR_CONFIG: UserConfig = {
  root: ROOT,
  envDir: false,
  oxc: { jsx: JSX },
  build: {
    reportCompressedSize: false,
    // The site's security policy allows no `data:` address.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // A picture that the rules import has one address, in a page, on the host and in Node.
      output: { assetFileNames: 'assets/[hash][extname]' },
      experimental: { attachDebugInfo: 'none' },
      onLog(level, log, handle) {
        // Vite's own message for this advises to leave the import out of the bundle.
        if (log.code !== 'UNRESOLVED_IMPORT') return handle(level, log);
        throw new UsageError(
          describeError({ ...log, message: `Could not resolve "${log.exporter}"` }),
        );
      },
    },
  },
};

/** One of the bundler's errors as plain text: its file, line and column, and that line's code. */
function describeError({ message, loc, id }: Rolldown.RolldownLog): string {
  const [cause] = stripVTControlCharacters(message)
    .replace(/^(Transform failed.*\s+)?(\[[\w:-]+\] )?(Error: )?/, '')
    .split('\n');
  const file = loc?.file ?? id;
  if (!loc || !file || !isAbsolute(file) || !existsSync(file)) return cause;
  const place = `${relative('.', file)}:${loc.line}:${loc.column + 1}: ${cause}`;
  const code = readFileSync(file, 'utf8').split(/\r?\n/)[loc.line - 1] ?? '';
  const indent = code.slice(0, loc.column).replace(/[^\t]/g, ' ');
  return code.length > 200 ? place : `${place}\n  ${code}\n  ${indent}^`;
}

/** Runs a build of Vite's, with an error in the source thrown as a `UsageError`. */
export async function withSourceErrors<T>(building: Promise<T>): Promise<T> {
  try {
    return await building;
  } catch (error) {
    if (!(error instanceof Error && 'errors' in error)) throw error;
    const errors = error.errors as Rolldown.RolldownLog[];
    const messages = errors.map((each) =>
      each instanceof UsageError ? each.message : describeError(each),
    );
    // A generated module only passes on the fault of a file that it imports.
    const ofFiles = messages.filter((message) => !/exported by ".{0,2}virtual:/.test(message));
    throw new UsageError([...new Set(ofFiles.length > 0 ? ofFiles : messages)].join('\n'));
  }
}

/** Bundles `code`, a module that imports the author's `file`, into one readable script for Node. A style sheet gives none. */
export async function bundleForNode(
  file: string,
  code: string,
  overrides: InlineConfig,
): Promise<Rolldown.OutputChunk | undefined> {
  const id = '\0entry';
  const entry: Plugin = {
    name: 'tavolo:entry',
    resolveId: { filter: { id: /^entry$/ }, handler: () => id },
    load: { filter: { id: new RegExp(id) }, handler: () => code },
  };
  const config: InlineConfig = {
    configFile: false,
    logLevel: 'silent',
    publicDir: false,
    plugins: [entry, authorPlugins(file)],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'es2023',
      rolldownOptions: { input: 'entry', output: { codeSplitting: false, comments: false } },
    },
  };
  const building = build(mergeConfig(mergeConfig(AUTHOR_CONFIG, config), overrides));
  return ((await withSourceErrors(building)) as Rolldown.RolldownOutput).output[0];
}
