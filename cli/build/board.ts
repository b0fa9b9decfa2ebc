// Finds the board in an author's file, without running it: a board may need a browser to load.

import type { BuildOptions, Loader, Plugin } from 'esbuild';
import { authorOptions, bundle, findFile } from '../author/bundle';
import type { LoadedGame } from '../author/load';
import { UsageError } from '../usage';
import { eventsCalledBy, type PassingEvent } from './board-events';

const FILE_TYPES =
  'png jpg jpeg gif webp avif svg ico woff woff2 ttf otf eot mp3 ogg wav m4a mp4 webm';

/** Pictures, fonts and sounds that a board or its CSS imports become files beside its script. */
const FILE_LOADERS: Record<string, Loader> = Object.fromEntries(
  FILE_TYPES.split(' ').map((type) => [`.${type}`, 'file']),
);

/** Leaves `url(/felt.png)` in CSS as it is: it names a file of the site, not one to bundle. */
const rootedUrls: Plugin = {
  name: 'rooted-urls',
  setup(bundler) {
    bundler.onResolve({ filter: /^\// }, ({ path, kind }) =>
      kind === 'url-token' ? { path, external: true } : undefined,
    );
  },
};

/** `authorOptions`, for a bundle that holds a board. */
export function boardOptions(gameFile: string): BuildOptions & { plugins: Plugin[] } {
  const options = authorOptions(gameFile);
  return {
    ...options,
    loader: { ...options.loader, ...FILE_LOADERS },
    plugins: [...options.plugins, rootedUrls],
  };
}

export interface FoundBoard {
  /** The absolute path. */
  file: string;
  exportName: string;
  /** The passing events that it calls. */
  events: PassingEvent[];
}

function pickBoard(names: string[], file: string): string {
  const components = names.filter((name) => /^[A-Z](?![A-Z\d_]+$)/.test(name));
  const boards = components.filter((name) => name.endsWith('Board'));
  const candidates = boards.length > 0 ? boards : components;
  const picked = ['default', 'Board'].find((name) => names.includes(name));
  if (picked ?? candidates.length === 1) return picked ?? candidates[0];
  const problem = candidates.length > 0 ? `exports ${candidates.join(', ')}` : 'exports no board';
  throw new UsageError(`${file} ${problem}. Export the board by default, or as Board.`);
}

/** The board is the default export, or `Board`, or the only component. It may share the game's file. */
export async function findBoard(given: string, game: LoadedGame): Promise<FoundBoard> {
  const file = findFile(given);
  const { metafile, outputFiles } = await bundle({
    ...boardOptions(game.file),
    entryPoints: { board: file, game: game.file },
    outdir: 'unwritten',
    sourcemap: false,
    write: false,
    metafile: true,
  });
  // A style sheet has no script, and so no exports.
  const script = outputFiles.find(({ path }) => path.endsWith('board.js'))?.text ?? '';
  const exported = metafile.outputs['unwritten/board.js']?.exports ?? [];
  const names = exported.filter((name) => file !== game.file || name !== game.exportName);
  const events = eventsCalledBy(script, metafile, game.file);
  return { file, exportName: pickBoard(names, given), events };
}
