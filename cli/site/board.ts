// Finds the board in an author's file, without running it: a board may need a browser to load.

import type { Plugin } from 'vite';
import { bundleForNode, findFile } from '../author/bundle';
import type { LoadedGame } from '../author/load';
import { UsageError } from '../usage';
import { eventsCalledBy, type PassingEvent } from './board-events';
import type { ModuleExport } from './config';

export interface FoundBoard extends Required<ModuleExport> {
  /** The passing events that it calls. */
  events: PassingEvent[];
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
export async function findBoard(given: ModuleExport, game: LoadedGame): Promise<FoundBoard> {
  const file = findFile(given.file);
  /** The game's file and all that it imports. */
  const rules = new Set<string>();
  const noteRules: Plugin = {
    name: 'tavolo:note-rules',
    async buildEnd() {
      rules.add((await this.resolve(game.file))!.id);
      // A set's loop also visits what is added during it.
      for (const id of rules)
        this.getModuleInfo(id)?.importedIds.forEach((each) => rules.add(each));
    },
  };
  const script = await bundleForNode(game.file, `import ${JSON.stringify(game.file)};`, {
    plugins: [noteRules],
    build: { write: false, rolldownOptions: { input: file } },
  });
  const { exports = [], modules = {} } = script ?? {};
  const names = exports.filter((name) => file !== game.file || name !== game.exportName);
  return { file, exportName: pickBoard(names, given), events: eventsCalledBy(modules, rules) };
}
