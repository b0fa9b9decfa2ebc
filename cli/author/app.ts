// Reads, without running it, what a project's own app puts round a board: style sheets and providers.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BuildEnvironment, createIdResolver, isCSSRequest, parseSync, resolveConfig } from 'vite';
import { globSync } from 'tinyglobby';
import { isAuthorsScript } from './places';
import { otherPlaces, projectOf } from './project';

const ENTRIES = '{src/,}{main,index,pages/_app,app/layout}.{tsx,jsx,ts,js}';

/** An opening tag such as `<Provider store={store}>`, or the one that the usual templates style. */
const SURROUNDING_TAG = /<(\w*(?:Provider|Router))(?:\s[^<>]*)?(?<![/=])>|<(div) className="App">/g;

/** Their providers neither sign anybody in nor call a server. */
const QUIET_PACKAGES =
  /^(react-(redux|router|dnd)|styled-components|jotai|@(mui|material-ui|emotion|chakra-ui|mantine|tanstack)\/)/;

interface Import {
  /** As it is written. */
  name: string;
  file?: string;
  /** The exports that it takes, by their local names. */
  bindings: Map<string, string>;
}

export interface Source {
  file: string;
  code: string;
  imports: Import[];
}

/** Makes a function that reads a file of the project that holds `inside`. */
export async function sourceReader(inside: string): Promise<(file: string) => Promise<Source>> {
  const { root, aliases } = await projectOf(inside);
  const resolve = { alias: aliases, tsconfigPaths: true };
  const config = await resolveConfig(
    { root, resolve, configFile: false, envDir: false, css: { postcss: {} } },
    'build',
  );
  const find = createIdResolver(config).bind(null, new BuildEnvironment('client', config));

  return async (file) => {
    const code = readFileSync(file, 'utf8');
    const { module } = parseSync(file.replace(/\.js$/, '.jsx'), code);
    const imports: Import[] = module.staticImports.map(({ moduleRequest, entries }) => ({
      name: moduleRequest.value,
      bindings: new Map(
        entries.map((each) => [each.localName.value, each.importName.name ?? 'default']),
      ),
    }));
    for (const [, name] of code.matchAll(/(?:\bimport\(|\bexport [^;]*? from )['"](.+?)['"]/g)) {
      imports.push({ name, bindings: new Map() });
    }
    for (const each of imports) {
      for (const id of [each.name, ...otherPlaces(each.name, file)]) {
        each.file ??= await find(id, file).catch(() => undefined);
      }
    }
    return { file, code, imports };
  };
}

type PathOf = (file: string) => string;

function importOf(local: string, { name, file, bindings }: Import, pathOf: PathOf): string {
  // A board's frame has no address of its own to route by.
  const taken = bindings
    .get(local)!
    .replace(/^((Browser|Hash)Router|RouterProvider)$/, 'MemoryRouter');
  const path = JSON.stringify(file && isAuthorsScript(file) ? pathOf(file) : name);
  return `import { ${taken === local ? taken : `${taken} as ${local}`} } from ${path};`;
}

/** The code that gives `tag` its names outside its file. Nothing if it uses a function's variable. */
function needsOf(tag: string, { code, imports }: Source, pathOf: PathOf): string[] | undefined {
  const lines = new Set<string>();
  const seen = new Set<string>();
  function add(local: string): boolean {
    if (seen.has(local)) return true;
    const from = imports.find(({ bindings }) => bindings.has(local));
    const [declared] =
      new RegExp(`^(export )?const ${local}\\b.*(\\n[ \\t})\\]].*)*`, 'm').exec(code) ?? [];
    if (!from && !declared) return false;
    seen.add(local);
    if (from) lines.add(importOf(local, from, pathOf));
    else {
      declared!.match(/(?<![.\w])[a-z]\w*/gi)!.forEach(add);
      lines.add(declared!);
    }
    return true;
  }
  const names =
    tag.replace(/".*?"|'.*?'|\b(div|true|false)\b/g, '').match(/(?<![.\w])[a-z]\w*\b(?![=:])/gi) ??
    [];
  return names.every(add) ? [...lines] : undefined;
}

interface WrapperOptions {
  /** Leaves out the providers that are not from `QUIET_PACKAGES`. */
  quietOnly: boolean;
  pathOf: PathOf;
}

/** `path` has the files that lead to the board. Of the `layouts` beside them, only a router counts. */
function wrapperOf(path: Source[], layouts: Source[], { quietOnly, pathOf }: WrapperOptions) {
  const found = new Map<string, { name: string; tag: string; needs: string[] }>();
  for (const source of [...path, ...layouts]) {
    for (const [written, provider, name = provider] of source.code.matchAll(SURROUNDING_TAG)) {
      const from = source.imports.find(({ bindings }) => bindings.has(name));
      if (provider && (!from || (quietOnly && !QUIET_PACKAGES.test(from.name)))) continue;
      const isRouter = name.includes('Router');
      const tag = isRouter ? `<${name}>` : written;
      const needs = (isRouter || path.includes(source)) && needsOf(tag, source, pathOf);
      if (needs) found.set(isRouter ? 'Router' : name, { name, tag, needs });
    }
  }
  const used = [...found.values()];
  if (used.length === 0) return undefined;
  // An app's routes are mostly above its router in the file, and inside it on the page.
  let nested = '{children}';
  const isDiv = ({ name }: { name: string }): number => Number(name === 'div');
  for (const { name, tag } of used.toSorted((a, b) => isDiv(a) - isDiv(b)).reverse()) {
    nested = `${tag}\n${nested.replace(/^/gm, '  ')}\n</${name}>`;
  }
  return `import * as React from 'react';
${[...new Set(used.flatMap(({ needs }) => needs))].join('\n')}

export default function Wrapper({ children }: { children: React.ReactNode }) {
  return (
${nested.replace(/^/gm, '    ')}
  );
}
`;
}

export interface App {
  /** Absolute paths, and addresses on other sites. */
  styles: string[];
  /** A module that puts the app's providers round its children, if it has any. */
  wrapper(options: WrapperOptions): string | undefined;
}

/** Looks at the app's page, and at the files through which its first script reaches `board`. */
export async function readApp(board: string): Promise<App> {
  const { root, vite } = await projectOf(board);
  const folders = [vite.root ?? '', 'public', 'src'].map((folder) => join(root, folder));
  const folder = folders.find((each) => existsSync(join(each, 'index.html')));
  const page = folder
    ? readFileSync(join(folder, 'index.html'), 'utf8').replace(/<!--[^]*?-->/g, '')
    : '';
  const linked = (tag: RegExp): string[] =>
    [...page.matchAll(tag)]
      .map(([, path]) => path.replace('%PUBLIC_URL%', ''))
      .flatMap((path) =>
        path.startsWith('https:')
          ? path
          : ([folder!, ...folders].map((each) => join(each, path)).find(existsSync) ?? []),
      );
  const entry = [
    ...linked(/<script(?=[^>]*module)[^>]*src=["'](.+?)["']/g),
    ...globSync(ENTRIES, { cwd: root, absolute: true }),
  ].find(isAuthorsScript);

  const read = await sourceReader(board);
  const visited = new Set<string>();
  async function pathFrom(file: string): Promise<Source[] | undefined> {
    if (file === board) return [];
    if (visited.has(file) || !isAuthorsScript(file)) return undefined;
    visited.add(file);
    const source = await read(file);
    for (const { file: next } of source.imports) {
      const rest = next && (await pathFrom(next));
      if (rest) return [source, ...rest];
    }
    return undefined;
  }
  const path = entry ? ((await pathFrom(entry)) ?? [await read(entry)]) : [];
  const imports = path.flatMap((source) => source.imports);
  // The router may be in a layout that the app imports beside the board.
  const beside = imports.flatMap(({ file = '' }) =>
    file !== board && isAuthorsScript(file) ? file : [],
  );
  const layouts = await Promise.all(beside.map(read));
  const imported = imports.flatMap(({ file = '', bindings }) =>
    isCSSRequest(file) && bindings.size === 0 ? file : [],
  );
  const styles = [...linked(/<link(?=[^>]*stylesheet)[^>]*href=["'](.+?)["']/g), ...imported];
  return { styles: [...new Set(styles)], wrapper: (options) => wrapperOf(path, layouts, options) };
}
