// Runs an author's files in Node: a game, or the site's config.

import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { getFilterPlayerView, InitializeGame, ProcessGameConfig } from 'boardgame.io/internal';
import type { Plugin } from 'vite';
import { tempFolder } from '../temp-folder';
import { UsageError } from '../usage';
import { readAbout, type GivenAbout } from './about';
import { bundleForNode, findFile } from './bundle';
import { pickGame, type PickedGame } from './pick-game';
import { describePlace, Sources } from './places';

const BROWSER_GLOBAL =
  /\b(window|document|location|navigator|(?:local|session)Storage|Audio|Image) is not defined/;

type Placer = Pick<Sources, 'findPlaces'>;

export interface LoadedGame extends PickedGame, Placer {
  /** The absolute path. */
  file: string;
  about: GivenAbout;
  /** Of the boardgame.io that the game is written for. */
  engine: {
    InitializeGame: typeof InitializeGame;
    getFilterPlayerView: typeof getFilterPlayerView;
    ProcessGameConfig: typeof ProcessGameConfig;
  };
}

export interface NodeBundle {
  url: URL;
  sources: Sources;
}

/** Bundles the module `code` for Node, into a temporary file that lasts while `use` runs. */
export async function withNodeBundle<T>(
  file: string,
  code: string,
  use: (bundled: NodeBundle) => Promise<T>,
  plugins: Plugin[] = [],
): Promise<T> {
  const { path: outDir, remove } = tempFolder();
  // A name of its own, by which its frames are told from another bundle's.
  const entryFileNames = `${basename(outDir)}.mjs`;
  const script = join(outDir, entryFileNames);
  try {
    await bundleForNode(file, code, {
      plugins,
      build: { outDir, sourcemap: 'hidden', rolldownOptions: { output: { entryFileNames } } },
    });
    return await use({ url: pathToFileURL(script), sources: new Sources(script) });
  } finally {
    remove();
  }
}

/** A line for the end of a message, with the author's code that threw. Empty if none did. */
export function whereThrown(error: unknown, { findPlaces }: Placer): string {
  const [place] = findPlaces((error as Partial<Error> | null)?.stack);
  return place ? `\n${describePlace(place)}` : '';
}

/** The error for a file that threw while it was imported. */
export function loadFailure(file: string, error: unknown, sources: Sources): UsageError {
  const message = String(error);
  const [, name] = BROWSER_GLOBAL.exec(message) ?? [];
  const cure = name
    ? `\nThe rules also run on the host, which has no ${name}. Move this to the board, or guard it with typeof ${name} !== 'undefined'.`
    : '';
  return new UsageError(
    `${file} threw while it was loading. ${message}${whereThrown(error, sources)}${cure}`,
  );
}

/** Runs `file` in this process, afresh at each call. Gives its exports, and those of `moreCode`. */
export function importFile<More>(
  file: string,
  moreCode = '',
): Promise<{ exported: Record<string, unknown> } & Placer & More> {
  const path = findFile(file);
  const code = `export * as exported from ${JSON.stringify(path)};${moreCode}`;
  return withNodeBundle(path, code, async ({ url, sources }) => {
    const module = await import(url.href).catch((error: unknown) => {
      throw loadFailure(file, error, sources);
    });
    return { ...module, findPlaces: sources.findPlaces };
  });
}

/** `wanted` is the game's name or export, in a file that has several. `about` adds to the file's own. */
export async function loadGame(file: string, wanted?: string, about?: object): Promise<LoadedGame> {
  const { exported, findPlaces, ...engine } = await importFile<LoadedGame['engine']>(
    file,
    "export { InitializeGame, getFilterPlayerView, ProcessGameConfig } from 'boardgame.io/internal';",
  );
  const picked = pickGame(exported, file, wanted);
  return { ...picked, file: findFile(file), about: readAbout(exported, about), engine, findPlaces };
}
