// How the pages' code is cut into files. Left alone, the bundler makes a file for every set of pages
// that share something, and a match would fetch dozens, most of a few hundred bytes.

import { join } from 'node:path';
import { normalizePath, type Plugin, type Rolldown } from 'vite';
import { ROOT } from '../dist';
import { idOf } from './modules';
import type { Site } from './read';

const ownID = (path: string): string => normalizePath(join(ROOT, 'client', path));

export const ONLINE_PAGE = ownID('pages/online/OnlinePage.tsx');
export const LOCAL_PAGE = ownID('pages/local/LocalPage.tsx');
export const NEW_MATCH = ownID('match-list/new-match.ts');
export const STOCK_BOARD = ownID('author/StockBoard.tsx');

/** These need none of a match's code, so what they share with a match is kept apart from the rest. */
const LIGHT_PARTS = [
  'pages/home/MatchList.tsx',
  'pages/home/Options.tsx',
  'pages/club/ClubsPage.tsx',
  'ui/MoreSettings.tsx',
  'games/practice/Streak.tsx',
  'updates/new-build.ts',
].map(ownID);

export const gameIDs = ({ games }: Site): string[] =>
  games.map((game) => `\0${idOf(game, 'loaded')}`);

/** A match needs five scripts: the first, `common`, `match`, its kind's and its game's. */
export function codeSplitting(site: Site): Rolldown.OutputOptions['codeSplitting'] {
  const imported = new Map<string, Set<string>>();
  const roots = [ONLINE_PAGE, LOCAL_PAGE, STOCK_BOARD, ...gameIDs(site)];

  function name(id: string, graph: Rolldown.ChunkingContext): string | undefined {
    function importsIt(root: string): boolean {
      if (!imported.has(root)) {
        const found = new Set([root]);
        for (const each of found)
          graph.getModuleInfo(each)?.importedIds.forEach((next) => found.add(next));
        imported.set(root, found);
      }
      return imported.get(root)!.has(id);
    }
    const users = roots.filter(importsIt);
    if (users.length === 0)
      return id.startsWith(ownID('games/practice/')) && !LIGHT_PARTS.some(importsIt)
        ? 'practice'
        : undefined;
    if (LIGHT_PARTS.some(importsIt)) return 'common';
    return users.length > 1 ? 'match' : `own-${roots.indexOf(users[0])}`;
  }
  return {
    includeDependenciesRecursively: false,
    groups: [{ name: 'index', tags: ['$initial'], priority: 1 }, { name }],
  };
}

/**
 * Has Chrome compile a match's scripts on another thread while they arrive. It would otherwise compile
 * each function at its first call, under the player's finger.
 */
export const compileHints: Plugin = {
  name: 'tavolo:compile-hints',
  applyToEnvironment: ({ name }) => name === 'client',
  generateBundle: {
    // After Vite's own additions, since it must be the first line.
    order: 'post',
    handler({ sourcemap }, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && !sourcemap && /^(index|common|match|own-\d+)$/.test(file.name))
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      }
    },
  },
};

/** The files that a browser fetches to run a script, each style sheet after those that it builds on. */
export function filesOfChunk(bundle: Rolldown.OutputBundle, first: string): string[] {
  const files = new Set<string>();
  function add(file: string): void {
    if (files.has(file)) return;
    files.add(file);
    const { imports, viteMetadata } = bundle[file] as Rolldown.OutputChunk;
    imports.forEach(add);
    for (const style of viteMetadata?.importedCss ?? []) files.add(style);
  }
  add(first);
  return [...files];
}

/** The same for a module. None if the site does not use it. */
export function filesOfModule(bundle: Rolldown.OutputBundle, id: string): string[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const chunk =
    chunks.find(({ facadeModuleId }) => facadeModuleId === id) ??
    chunks.find(({ moduleIds }) => moduleIds.includes(id));
  return chunk ? filesOfChunk(bundle, chunk.fileName) : [];
}
