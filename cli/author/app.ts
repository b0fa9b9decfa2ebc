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

/** The code that gives `tag` its names outside its file. Nothing if it uses a function's variable. */
function needsOf(
  tag: string,
  { code, imports }: Source,
  pathOf: (file: string) => string,
): string[] | undefined {
  const lines = new Set<string>();
  const seen = new Set<string>();
  function add(local: string): boolean {
    if (seen.has(local)) return true;
    const from = imports.find(({ bindings }) => bindings.has(local));
    const [declared] =
      new RegExp(`^(export )?const ${local}\\b.*(\\n[ \\t})\\]].*)*`, 'm').exec(code) ?? [];
    if (!from && !declared) return false;
    seen.add(local);
    if (!from) {
      declared!.match(/(?<![.\w])[a-z]\w*/gi)!.forEach(add);
      return Boolean(lines.add(declared!));
    }
    // A board's frame has no address of its own to route by.
    const name = from.bindings
      .get(local)!
      .replace(/^((Browser|Hash)Router|RouterProvider)$/, 'MemoryRouter');
    const path = from.file && isAuthorsScript(from.file) ? pathOf(from.file) : from.name;
    return Boolean(
      lines.add(
        `import { ${name === local ? name : `${name} as ${local}`} } from ${JSON.stringify(path)};`,
      ),
    );
  }
  const names =
    tag.replace(/".*?"|'.*?'|\b(div|true|false)\b/g, '').match(/(?<![.\w])[a-z]\w*\b(?![=:])/gi) ??
    [];
  return names.every(add) ? [...lines] : undefined;
}

export interface App {
  /** Absolute paths, and addresses on other sites. */
  styles: string[];
  /** A module that puts the app's providers round its children, if it has any. */
  wrapper(options: { quietOnly: boolean; pathOf: (file: string) => string }): string | undefined;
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
  // The router may be in a layout that the app imports beside the board.
  const beside = path.flatMap(({ imports }) =>
    imports.flatMap(({ file = '' }) => (file !== board && isAuthorsScript(file) ? file : [])),
  );
  const layouts = await Promise.all(beside.map(read));
  const imported = path
    .flatMap(({ imports }) => imports)
    .flatMap(({ file, bindings }) =>
      file && isCSSRequest(file) && bindings.size === 0 ? file : [],
    );

  return {
    styles: [
      ...new Set([...linked(/<link(?=[^>]*stylesheet)[^>]*href=["'](.+?)["']/g), ...imported]),
    ],
    wrapper({ quietOnly, pathOf }) {
      const tags = [...path, ...layouts].flatMap((source) =>
        [...source.code.matchAll(SURROUNDING_TAG)].flatMap(
          ([written, provider, name = provider]) => {
            const from = source.imports.find(({ bindings }) => bindings.has(name));
            if (provider && (!from || (quietOnly && !QUIET_PACKAGES.test(from.name)))) return [];
            const isRouter = name.includes('Router');
            if (!isRouter && !path.includes(source)) return [];
            const tag = isRouter ? `<${name}>` : written;
            const needs = needsOf(tag, source, pathOf);
            return needs ? { name, tag, needs, kind: isRouter ? 'Router' : name } : [];
          },
        ),
      );
      const used = [...new Map(tags.map((each) => [each.kind, each])).values()];
      if (used.length === 0) return undefined;
      // An app's routes are mostly above its router in the file, and inside it on the page.
      const nested = used
        .toSorted((a, b) => Number(a.name === 'div') - Number(b.name === 'div'))
        .reduceRight(
          (inner, { name, tag }) => `${tag}\n${inner.replace(/^/gm, '  ')}\n</${name}>`,
          '{children}',
        );
      return `import * as React from 'react';
${[...new Set(used.flatMap(({ needs }) => needs))].join('\n')}

export default function Wrapper({ children }: { children: React.ReactNode }) {
  return (
${nested.replace(/^/gm, '    ')}
  );
}
`;
    },
  };
}
