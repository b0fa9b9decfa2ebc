import { readdirSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import type { OnResolveResult, Plugin } from 'esbuild';

const SCRIPT = /^\.[cm]?[jt]sx?$/;

function filesIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  } catch {
    return [];
  }
}

/** The file that `path` names, if esbuild could take it for another one. */
function resolveExactly(path: string): OnResolveResult | undefined {
  const { dir, base } = parse(path);
  const names = filesIn(dir);
  const stemOf = (name: string): string => (SCRIPT.test(parse(name).ext) ? parse(name).name : name);
  const isTwin = (a: string, b: string): boolean => a !== b && a.toLowerCase() === b.toLowerCase();

  const exact = names.find((name) => name === base) ?? names.find((name) => stemOf(name) === base);
  if (!exact || !names.some((name) => isTwin(stemOf(name), stemOf(exact)))) return undefined;
  // Modules with different suffixes stay apart.
  return { path: join(dir, exact), suffix: `?${names.indexOf(exact)}` };
}

/** Tells `pig.js` from `Pig.js` and `Pig.jsx`. esbuild ignores case, even where the disk does not. */
export function exactCase(appliesTo: (path: string) => boolean): Plugin {
  return {
    name: 'exact-case',
    setup(bundler) {
      bundler.onResolve({ filter: /^\.{0,2}\// }, ({ path, resolveDir }) => {
        const absolute = resolve(resolveDir, path);
        return appliesTo(absolute) ? resolveExactly(absolute) : undefined;
      });
    },
  };
}
