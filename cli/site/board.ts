// Finds the board in an author's file, without running it: a board may need a browser to load.

import { join } from 'node:path';
import type { Plugin } from 'vite';
import { readApp } from '../author/app';
import { bundleForNode, findFile, TYPE_MARK } from '../author/bundle';
import type { LoadedGame } from '../author/load';
import { isAuthorsScript } from '../author/places';
import { findAbove } from '../author/project';
import { UsageError } from '../usage';
import { eventsCalledBy, type PassingEvent } from './board-events';
import type { ConfiguredGame, ModuleExport } from './config';

export interface FoundBoard extends Required<ModuleExport> {
  /** The passing events that it calls. */
  events: PassingEvent[];
  /** The folder of the React that it runs on. Without one it runs on Preact. */
  react?: string;
  /** Absolute paths, and addresses on other sites. */
  styles: string[];
  /** The author's component, or the code of one with the app's providers. */
  wrapper?: Required<ModuleExport> | string;
  /** Once its frame is built, the files that it takes to show. */
  files?: string[];
}

function pickBoard(names: string[], { file, exportName }: ModuleExport): string {
  if (exportName !== undefined) {
    if (names.includes(exportName)) return exportName;
    throw new UsageError(`${file} does not export ${exportName}.`);
  }
  const components = names.filter((name) => /^[A-Z](?![A-Z\d_]+$)/.test(name));
  const boards = components.filter((name) => name.endsWith('Board'));
  const candidates = boards.length > 0 ? boards : components;
  const picked = ['default', 'Board'].find((name) => names.includes(name));
  if (picked ?? candidates.length === 1) return picked ?? candidates[0];
  const problem = candidates.length > 0 ? `exports ${candidates.join(', ')}` : 'exports no board';
  throw new UsageError(`${file} ${problem}. Export the board by default, or as Board.`);
}

/** The board is the default export, or `Board`, or the only component. It may share the game's file. */
export async function findBoard(
  given: ModuleExport,
  game: LoadedGame,
  { styles, wrapper }: Pick<ConfiguredGame, 'styles' | 'wrapper'> = {},
): Promise<FoundBoard> {
  const file = findFile(given.file);
  /** The game's file and all that it imports. */
  const rules = new Set<string>();
  let importsPreact = false;
  const survey: Plugin = {
    name: 'tavolo:survey',
    // Packages and pictures are left out: they may need the project's own plugins.
    resolveId: {
      order: 'pre',
      async handler(name, importer) {
        if (!importer || name.endsWith('/package.json')) return undefined;
        importsPreact ||= /^(preact(\/hooks)?$|@preact\/signals$)/.test(name);
        const found = await this.resolve(name, importer).catch(() => null);
        return found && isAuthorsScript(found.id) ? found : { id: name, external: true };
      },
    },
    async buildEnd() {
      rules.add((await this.resolve(game.file))!.id);
      // A set's loop also visits what is added during it.
      for (const id of rules)
        this.getModuleInfo(id)?.importedIds.forEach((each) => rules.add(each));
    },
  };
  const script = await bundleForNode(game.file, `import ${JSON.stringify(game.file)};`, {
    plugins: [survey],
    build: { write: false, rolldownOptions: { input: file } },
  });
  const { exports = [], modules = {}, code = '' } = script ?? {};
  const names = exports.filter(
    (name) =>
      (file !== game.file || name !== game.exportName) && !code.includes(`${TYPE_MARK}${name} as`),
  );
  const exportName = pickBoard(names, given);
  const withReact = importsPreact ? undefined : findAbove(file, 'node_modules/react-dom');
  const app = styles && wrapper ? undefined : await readApp(file);
  return {
    file,
    exportName,
    events: eventsCalledBy(modules, rules),
    react: withReact && join(withReact, 'node_modules/react'),
    styles:
      styles?.map((style) => (style.startsWith('https:') ? style : findFile(style))) ?? app!.styles,
    wrapper: wrapper
      ? findExport(wrapper)
      : app!.wrapper({ quietOnly: true, pathOf: (path) => path }),
  };
}

export function findExport({ file, exportName = 'default' }: ModuleExport): Required<ModuleExport> {
  return { file: findFile(file), exportName };
}
