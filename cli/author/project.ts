// What an author's project says of how its code is built: its Vite settings, aliases and environment.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import JSON5 from 'json5';
import { loadConfigFromFile, loadEnv, mergeAlias, type Alias, type UserConfig } from 'vite';
import { serialQueue } from '../../protocol/queue';
import { ROOT } from '../dist';

/** By these Vite, create-react-app and Next.js tell a variable that anybody may read. */
const PUBLIC_PREFIXES = ['VITE_', 'REACT_APP_', 'NEXT_PUBLIC_'];

export interface Project {
  /** The folder of its package.json. */
  root: string;
  /** Its own Vite config, which may be empty. */
  vite: UserConfig;
  aliases: Alias[];
  /** The constants of its code, with the public variables of the environment. */
  define: Record<string, string>;
}

/** The nearest folder above `file` that holds `name`. Tavolo's own settings are no author's. */
export function findAbove(file: string, name: string): string | undefined {
  const folder = dirname(resolve(file));
  if (folder === ROOT || folder === file) return undefined;
  return existsSync(join(folder, name)) ? folder : findAbove(folder, name);
}

export function rootOf(file: string): string {
  return findAbove(file, 'package.json') ?? dirname(resolve(file));
}

/** Runs a project's tools where its own scripts would, since they find their files from there. */
export async function inFolder<T>(folder: string, run: () => Promise<T>): Promise<T> {
  const before = process.cwd();
  if (folder === before) return run();
  process.chdir(folder);
  return run().finally(() => process.chdir(before));
}

async function readViteConfig(root: string): Promise<UserConfig> {
  if (root === ROOT) return {};
  try {
    const env = { command: 'build', mode: 'production' } as const;
    const loaded = await inFolder(root, () => loadConfigFromFile(env, undefined, root, 'silent'));
    return loaded?.config ?? {};
  } catch (error) {
    // Most games need nothing of it.
    const [cause] = String(error).split('\n');
    console.warn(`Going on without ${join(relative('.', root), 'vite.config')}. ${cause}`);
    return {};
  }
}

function constantsOf(root: string, vite: UserConfig): Project['define'] {
  const prefixes = [PUBLIC_PREFIXES, vite.envPrefix ?? []].flat().filter(Boolean);
  const variables = loadEnv('production', resolve(root, vite.envDir || vite.root || ''), prefixes);
  const env = { ...variables, NODE_ENV: 'production', PUBLIC_URL: '' };
  const meta = { ...variables, MODE: 'production', PROD: true, DEV: false, BASE_URL: '/' };
  const text = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  const spell = (name: string, values: object): [string, string][] =>
    Object.entries(values)
      .filter(([key]) => /^\w+$/.test(key))
      .map(([key, value]): [string, string] => [`${name}.${key}`, JSON.stringify(value)])
      .concat([[name, JSON.stringify(values)]]);
  // Many configs define `process.env` as the whole environment, secrets and all.
  const own = Object.entries(vite.define ?? {}).filter(([key, value]) => {
    const [isEnv, name = ''] = /^(?:process|import\.meta)\b(?:\.env\.(.*))?/.exec(key) ?? [];
    return value !== undefined && (!isEnv || prefixes.some((prefix) => name.startsWith(prefix)));
  });
  return Object.fromEntries([
    ...spell('process.env', env),
    ...spell('import.meta.env', meta),
    ...own.map(([key, value]) => [key, text(value)]),
    ['global', 'globalThis'],
  ]);
}

const projects = new Map<string, Promise<Project>>();
/** Projects are read one at a time, as each changes the working directory. */
const inTurn = serialQueue();

/** The project that holds `file`. It is read once. */
export function projectOf(file: string): Promise<Project> {
  const root = rootOf(file);
  async function read(): Promise<Project> {
    const vite = await readViteConfig(root);
    const aliases = (mergeAlias([], vite.resolve?.alias) ?? []) as Alias[];
    return { root, vite, aliases, define: constantsOf(root, vite) };
  }
  if (!projects.has(root)) projects.set(root, inTurn(read));
  return projects.get(root)!;
}

/** What one of the project's Vite aliases makes of an import. */
export function applyAlias({ root, aliases }: Project, name: string): string | undefined {
  const alias = aliases.find(({ find }) =>
    typeof find === 'string' ? `${name}/`.startsWith(`${find}/`) : find.test(name),
  );
  const path = alias && name.replace(alias.find, alias.replacement);
  // To Vite, `/src` is in the project.
  return path?.startsWith('/') && !existsSync(dirname(path)) ? join(root, path) : path;
}

/** The paths that jsconfig.json gives an import. Vite reads only tsconfig.json. */
function jsconfigPaths(name: string, importer: string): string[] {
  const folder = findAbove(importer, 'jsconfig.json');
  if (!folder) return [];
  const { compilerOptions: { baseUrl = '.', paths = {} } = {} } = JSON5.parse<{
    compilerOptions?: { baseUrl?: string; paths?: Record<string, string[]> };
  }>(readFileSync(join(folder, 'jsconfig.json'), 'utf8'));
  const mapped = Object.entries(paths).flatMap(([pattern, targets]) => {
    const start = pattern.replace(/\*$/, '');
    if (start === pattern ? name !== pattern : !name.startsWith(start)) return [];
    return targets.map((target) => target.replace('*', () => name.slice(start.length)));
  });
  return [...mapped, name].map((path) => resolve(folder, baseUrl, path));
}

/** Where else the project's own bundler may find an import that is no installed package's file. */
export function otherPlaces(name: string, importer: string): string[] {
  const [, packageName, rest] = /^((?:@[^/]*\/)?[^/]*)(.*)/.exec(name)!;
  const linked = join('node_modules', packageName);
  const workspace = findAbove(importer, linked);
  return [
    ...jsconfigPaths(name, importer),
    // A package of a monorepo that has not been built.
    ...(workspace
      ? [join(workspace, linked, 'src', rest.replace(/^\/(dist|build|lib)\b/, ''))]
      : []),
    // The usual aliases of webpack, whose config is not read.
    ...['src', ''].map((folder) => join(rootOf(importer), folder, name.replace(/^[@~]\/?/, ''))),
  ];
}
