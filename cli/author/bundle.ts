// Bundles an author's code with Vite, in a folder that may have no package.json and no node_modules.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import {
  build,
  isCSSRequest,
  mergeConfig,
  parseSync,
  transformWithOxc,
  type InlineConfig,
  type Plugin,
  type Rolldown,
  type UserConfig,
} from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../dist';
import { UsageError } from '../usage';
import { isAuthors } from './places';
import { applyAlias, otherPlaces, projectOf } from './project';

/** Preact's stand-ins for React's modules. */
const PREACT_FOR: Record<string, string> = {
  react: 'preact/compat',
  'react/jsx-runtime': 'preact/compat/jsx-runtime',
  'react/jsx-dev-runtime': 'preact/compat/jsx-dev-runtime',
  'react-dom': 'preact/compat',
  'react-dom/client': 'preact/compat/client',
  'react-dom/server': 'preact-render-to-string',
};

/** The packages that a bundle takes from Tavolo, whoever imports them. */
const OWN_PACKAGES = /^(preact|@preact\/signals|preact-iso|react|react-dom|comlink|json5)(\/|$)/;

const SUPPORTED_VERSION = /^0\.(49\.1[1-9]|50\.\d+)$/;

/** How JSX is compiled: for the React in the folder `react`, or else for Preact. */
export function jsxFor(react?: string) {
  // React has its own runtime for JSX since 16.14.
  if (react && !existsSync(join(react, 'jsx-runtime.js'))) return { runtime: 'classic' } as const;
  return {
    runtime: 'automatic',
    importSource: react ? 'react' : 'preact',
    development: false,
  } as const;
}

/** The absolute path of a file that the author named. */
export function findFile(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isFile()) return resolve(file);
  throw new UsageError(stats ? `${file} is a folder, not a file.` : `There is no file ${file}.`);
}

/**
 * Gives a bundle one copy of each shared package. boardgame.io is the one beside the author's `file`
 * if there is one, since its version decides how moves are called. React is the one in the
 * folder `react`, or else Preact.
 */
function sharedPackages(file: string, react?: string): Plugin {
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
        if (react && name.startsWith('react')) return find(name, join(react, '../../package.json'));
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
const jsxInJs = (react?: string): Plugin => ({
  name: 'tavolo:jsx-in-js',
  enforce: 'pre',
  transform: {
    filter: { id: { include: /\.js$/, exclude: /node_modules/ }, code: /<\/|\/>/ },
    handler: (code, id) => transformWithOxc(code, id, { lang: 'jsx', jsx: jsxFor(react) }),
  },
});

const SCRIPTS = { include: /\.[cm]?[jt]sx?$/, exclude: /node_modules/ };

/** A plugin that rewrites the author's scripts that have `marker`. It must move no line, so that the source map holds. */
export function rewriting(
  name: string,
  marker: RegExp,
  rewrite: (code: string, id: string) => string,
  settings?: Pick<Plugin, 'enforce' | 'applyToEnvironment'>,
): Plugin {
  return {
    name: `tavolo:${name}`,
    ...settings,
    transform: {
      filter: { id: SCRIPTS, code: marker },
      handler: (code, id) => (isAuthors(id) ? { code: rewrite(code, id), map: null } : undefined),
    },
  };
}

/** Begins the name of the empty variable that stands for an exported type. */
export const TYPE_MARK = 'type$';

/** `tsc` lets `export { State }` pass on another file's type. A bundler needs a value of that name. */
function withTypesAsValues(code: string, id: string): string {
  const entries = parseSync(id, code).module.staticExports.flatMap((each) => each.entries);
  const namesOf = (types: boolean) =>
    entries.flatMap(({ isType, exportName }) => (isType === types && exportName.name) || []);
  const values = namesOf(false);
  const added = [...new Set(namesOf(true))]
    .filter((name) => !values.includes(name))
    .map((name) => `\nvar ${TYPE_MARK}${name}; export { ${TYPE_MARK}${name} as ${name} };`);
  return code + added.join('');
}

/** Gives each of the author's files the aliases and the constants of its own project. */
const projectSettings: Plugin[] = [
  {
    name: 'tavolo:aliases',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^(?!virtual:)[\w@~#$]/ },
      async handler(name, importer, { kind }) {
        if (!importer || !isAuthors(importer) || isAbsolute(name)) return undefined;
        const aliased = applyAlias(await projectOf(importer), name) ?? name;
        for (const id of [aliased, ...otherPlaces(name, importer)]) {
          const found = await this.resolve(id, importer, { kind }).catch(() => null);
          if (found) return found;
        }
        return undefined;
      },
    },
  },
  {
    name: 'tavolo:constants',
    transform: {
      filter: { id: SCRIPTS, code: /process\??\.env|import\.meta\.env|\b__[A-Z]|\bglobal\./ },
      async handler(code, id) {
        if (!isAuthors(id)) return undefined;
        const { define } = await projectOf(id);
        return transformWithOxc(code, id, { lang: 'js', define });
      },
    },
  },
];

/** Rules may share a file with a board. Its style sheets belong in the board's frame alone. */
export const withoutStyles: Plugin = {
  name: 'tavolo:without-styles',
  enforce: 'pre',
  resolveId: (name, importer = '') =>
    isCSSRequest(name) && isAuthors(importer) ? '\0no-styles.cjs' : undefined,
  load: { filter: { id: /no-styles\.cjs$/ }, handler: () => 'module.exports = {};' },
};

/** Code for the asset that the expression `path` names. The parts that it works out become wildcards. */
export function importAsset(path: string, query?: string): string {
  const glob = path.slice(1, -1).replace(/\$\{.*?\}|["'] ?\+.*?\+ ?["']/g, '*');
  const options = { eager: true, import: 'default', query };
  return `import.meta.glob(${JSON.stringify(glob)}, ${JSON.stringify(options)})[${path}]`;
}

/**
 * Vite reads `new URL('./ace.png', import.meta.url)` only for a page, and a Worker has no address of
 * its own. There and in Node, this gives the picture's address on the site.
 */
function withAssetUrls(code: string): string {
  const call = /new URL\(\s*(["'`]\.[^\n]*?(?<!\.[jt]s)["'`]),\s*import\.meta\.url,?\s*\)/g;
  return code.replace(call, (_, path: string) => {
    const href = importAsset(path, '?url');
    return `Object.assign(new String(${href}), { href: ${href} })`;
  });
}

/** The plugins for any bundle that holds the author's `file`. */
export function authorPlugins(file: string, react?: string): Plugin[] {
  return [
    sharedPackages(resolve(file), react),
    jsxInJs(react),
    rewriting('asset-urls', /import\.meta\.url/, withAssetUrls, {
      applyToEnvironment: ({ config }) => config.consumer === 'server',
    }),
    rewriting('types-as-values', /export (type|interface) /, withTypesAsValues, { enforce: 'pre' }),
    ...projectSettings,
  ];
}

/** The settings for any such bundle. */
export const AUTHOR_CONFIG: UserConfig = {
  root: ROOT,
  envDir: false,
  oxc: { jsx: jsxFor() },
  resolve: { tsconfigPaths: true },
  // Vite would otherwise look for a config in the folders above.
  css: { postcss: {} },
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
        const name = log.exporter ?? '';
        const cure = isBuiltin(name)
          ? "Neither a browser nor the host has Node's modules: move this to a file that the game does not import."
          : "Install the project's packages, or name the path in tsconfig.json's paths.";
        const message = `Could not resolve "${name}". ${name.startsWith('.') ? '' : cure}`;
        throw new UsageError(describeError({ ...log, message: message.trim() }));
      },
    },
  },
};

/** One of the bundler's errors as plain text: its file, line and column, and that line's code. */
function describeError({ message, loc, id, exporter, code: kind }: Rolldown.RolldownLog): string {
  const [cause] = stripVTControlCharacters(message)
    .replace(/^(Transform failed.*\s+)?(\[[\w:-]+\] )?(Error: )?/, '')
    .split('\n');
  const file = loc?.file ?? id;
  if (!file || !isAbsolute(file) || !existsSync(file)) return cause;
  if (!loc) return `${relative('.', file)}: ${cause}`;
  const lines = readFileSync(file, 'utf8').split(/\r?\n/);
  // The bundler places an import in the compiled file, which has lost its types and comments.
  const columnOf = (text: string) => text.replaceAll("'", '"').indexOf(`"${exporter}"`);
  const written = exporter ? lines.findIndex((text) => columnOf(text) >= 0) : -1;
  const { line, column } =
    written < 0 || kind !== 'UNRESOLVED_IMPORT'
      ? loc
      : { line: written + 1, column: columnOf(lines[written]) };
  const place = `${relative('.', file)}:${line}:${column + 1}: ${cause.replace(/^.*?:\d+:\d+: /, '')}`;
  const code = lines[line - 1] ?? '';
  const indent = code.slice(0, column).replace(/[^\t]/g, ' ');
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
    // A generated module only passes on the fault of a file that it imports, and a plugin the whole failure.
    const causes = messages.filter(
      (text) => !/exported by ".{0,2}virtual:|^Build failed/.test(text),
    );
    throw new UsageError([...new Set(causes.length > 0 ? causes : messages)].join('\n'));
  }
}

/** Runs a build with these settings on top of `AUTHOR_CONFIG`. Gives its files, the entry's first. */
export async function bundle(
  { css = AUTHOR_CONFIG.css, ...config }: InlineConfig,
  overrides: InlineConfig = {},
) {
  const merged = mergeConfig(mergeConfig(AUTHOR_CONFIG, config), overrides);
  const building = build({ ...merged, css, configFile: false, logLevel: 'silent' });
  return ((await withSourceErrors(building)) as Rolldown.RolldownOutput).output;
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
    publicDir: false,
    plugins: [entry, withoutStyles, authorPlugins(file)],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'es2023',
      rolldownOptions: { input: 'entry', output: { codeSplitting: false, comments: false } },
    },
  };
  return (await bundle(config, overrides))[0];
}
