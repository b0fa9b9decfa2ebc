import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const IMPORTS = /\b(?:from|import|import\(|new URL\((?=\s*'\.))\s*'([^']+)'/g;
const COMMENTS = /\/\*[^]*?\*\/|(?<=^|\s)\/\/.*/gm;

export const withoutComments = (source: string) => source.replace(COMMENTS, '');
export const moduleOf = (file: string) => file.replace(/\.(tsx?|js)$/, '');

/** The source of each module under a folder, by its file's path. */
export function sourcesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(tsx?|js)$/.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
  return Object.fromEntries(files.map((file) => [file, readFileSync(file, 'utf8')]));
}

/** What a module imports, types included: a package's name, or a module's path from the root. */
export function importsOf(file: string, source: string) {
  return [...withoutComments(source).matchAll(IMPORTS)].map(([, specifier]) => {
    if (!specifier.startsWith('.')) return { specifier };
    const path = moduleOf(posix.join(posix.dirname(file), specifier, '.'));
    // The lists of games are the only folders that are imported by their name.
    return { specifier, target: /(^|\/)games$/.test(path) ? `${path}/index` : path };
  });
}

/**
 * The rings of imports that pass through a folder, each as `a/ → b/ → a/`. An import counts
 * between the two entries of the deepest folder that holds both of its ends.
 */
export function folderRings(sources: Record<string, string>) {
  const edges = new Map<string, Set<string>>();
  for (const [file, source] of Object.entries(sources)) {
    for (const { target } of importsOf(file, source)) {
      if (!target) continue;
      const ends = [moduleOf(file), target].map((path) => path.split(/(?<=\/)/));
      const shared = ends[0].findIndex((part, depth) => part !== ends[1][depth]);
      const [from, to] = ends.map((parts) => parts.slice(0, shared + 1).join(''));
      edges.set(from, (edges.get(from) ?? new Set()).add(to));
    }
  }

  function ringThrough(folder: string) {
    const paths = new Map([[folder, folder]]);
    for (const [node, path] of paths) {
      for (const next of edges.get(node) ?? []) {
        if (next === folder) return [`${path} → ${folder}`];
        if (!paths.has(next)) paths.set(next, `${path} → ${next}`);
      }
    }
    return [];
  }
  return [...edges.keys()].filter((node) => node.endsWith('/')).flatMap(ringThrough);
}
