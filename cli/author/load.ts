// Loads the game that an author's file exports.

import { rmSync } from 'node:fs';
import { mkdtemp, readFile, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UsageError } from '../usage';
import { readAbout, type GivenAbout } from './about';
import { authorOptions, bundle, findFile, ROOT } from './bundle';
import { pickGame, type PickedGame } from './pick-game';
import { describePlace, placeFinder, type Place } from './places';

export interface LoadedGame extends PickedGame {
  /** The absolute path. */
  file: string;
  about: GivenAbout;
}

export interface NodeBundle {
  url: URL;
  findPlaces(stack: string): Place[];
}

/** Lets a CommonJS file in an ES bundle require Node's own modules. */
const REQUIRE = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

/** Bundles the module `contents` for Node, into a temporary file that lasts while `use` runs. */
export async function withNodeBundle<T>(
  file: string,
  contents: string,
  use: (bundled: NodeBundle) => Promise<T>,
): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'tavolo-')));
  // A name of its own, by which its frames are told from another bundle's.
  const outfile = join(folder, `${basename(folder)}.mjs`);
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  try {
    await bundle({
      ...authorOptions(file),
      stdin: { contents, resolveDir: ROOT },
      outfile,
      platform: 'node',
      mainFields: ['module', 'main'],
      banner: { js: REQUIRE },
    });
    const findPlaces = placeFinder(outfile, await readFile(`${outfile}.map`, 'utf8'));
    return await use({ url: pathToFileURL(outfile), findPlaces });
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** The error for a file that threw while it was imported. */
export function loadFailure(
  file: string,
  { message, stack = '' }: { message: string; stack?: string },
  bundled: NodeBundle,
): UsageError {
  const [place] = bundled.findPlaces(stack);
  const where = place ? `\n  at ${describePlace(place)}: ${place.code}` : '';
  return new UsageError(`${file} threw while it was loading. ${message}${where}`);
}

/** Runs `file` in this process, afresh at each call. `wanted` is the value of `--game`. */
export async function loadGame(file: string, wanted?: string): Promise<LoadedGame> {
  const path = findFile(file);
  const contents = `export * as exported from ${JSON.stringify(path)};`;
  const { exported } = await withNodeBundle<{ exported: object }>(path, contents, (bundled) =>
    import(bundled.url.href).catch((error: unknown) => {
      const stack = error instanceof Error ? error.stack : undefined;
      throw loadFailure(file, { message: String(error), stack }, bundled);
    }),
  );
  return { ...pickGame(exported, file, wanted), file: path, about: readAbout(exported) };
}

/**
 * Code for the top of an entry module, which declares `game` as `loadGame` found it. Players may send
 * `boardEvents` without arguments, unless the game lists such events itself.
 */
export function importGameCode(
  { file, exportName, game }: LoadedGame,
  boardEvents: string[] = [],
): string {
  const json = JSON.stringify;
  return `import * as exported from ${json(file)};
const written = exported[${json(exportName)}];
const table = { plainEvents: ${json(boardEvents)}, ...written.table };
const game = { ...written, name: ${json(game.name)}, table };`;
}
