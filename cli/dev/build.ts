// Builds the author's site as `tavolo build` does, with the inspector in its Worker and a page for
// the viewers. Also builds the workbench's own page.
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Game } from 'boardgame.io';
import { globSync } from 'tinyglobby';
import { parseAst, Visitor, type ESTree, type InlineConfig } from 'vite';
import { RUNGS } from '../../games/strategy';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import type { Fault, GameSummary, RawFault } from '../../protocol/workbench';
import { authorPlugins, bundle, rewriting } from '../author/bundle';
import { Sources } from '../author/places';
import { PUBLIC_FOLDER, ROOT, WORKER_FILE } from '../dist';
import { buildSite } from '../site/build';
import type { Site } from '../site/read';
import type { Files } from '../site/static-files';
import { removeFolder } from '../temp-folder';

export interface Build {
  game: GameSummary;
  /** What a match has unless it is given others. */
  defaults: { numPlayers: number; setupData: unknown; seed: Game['seed'] };
  /** The names of the config's other games, which are left out. */
  otherGames: string[];
  /** A site that `tavolo serve` could run. */
  folder: string;
  /** The addresses of the static files that a viewer may fetch. */
  paths: Set<string>;
  /** The files and folders that it was built from. */
  sources: string[];
}

export const VIEWER_PAGE = '/client/workbench/viewer/';

/** The site's own pages, the host's settings and the source maps. */
const NOT_SERVED = /^(index\.html|shell\.html|_headers|client\/workbench.*|assets\/.*\.map)$/;

/**
 * boardgame.io does not tell which `return INVALID_MOVE` refused a move. In the Worker, each such
 * value passes through a function of worker/dev/faults.ts, which notes the stack.
 */
function withInvalidMovesTraced(code: string): string {
  const found: ESTree.Span[] = [];
  function note(node: ESTree.Node | null): void {
    if (node?.type === 'Identifier' && node.name === 'INVALID_MOVE') found.push(node);
  }
  new Visitor({
    ReturnStatement: ({ argument }) => note(argument),
    ConditionalExpression: ({ consequent, alternate }) => [consequent, alternate].forEach(note),
  }).visit(parseAst(code, { sourceType: 'unambiguous' }));
  let traced = code;
  for (const { start, end } of found.toSorted((a, b) => b.start - a.start)) {
    traced = `${traced.slice(0, start)}tavoloTrace(INVALID_MOVE)${traced.slice(end)}`;
  }
  return traced;
}

const DEV_CONFIG: InlineConfig = {
  plugins: [
    rewriting('trace-invalid-moves', /INVALID_MOVE/, withInvalidMovesTraced, {
      applyToEnvironment: ({ name }) => name === 'worker',
    }),
  ],
  environments: {
    client: {
      build: {
        sourcemap: 'hidden',
        rolldownOptions: {
          input: { viewer: join(ROOT, VIEWER_PAGE, 'index.html') },
        },
      },
    },
    worker: { build: { rolldownOptions: { input: { index: join(ROOT, 'worker/dev/index.ts') } } } },
  },
};

/** Builds the site's first game, into a new folder in `parent`. */
export async function buildSources(site: Site, parent: string): Promise<Build> {
  const [first, ...others] = site.games;
  const folder = mkdtempSync(join(parent, 'site-'));
  const options = { outDir: folder, vite: DEV_CONFIG };
  const sources = await buildSite({ ...site, games: [first] }, options).catch((error: unknown) => {
    removeFolder(folder);
    throw error;
  });

  const paths = globSync('**', { cwd: join(folder, PUBLIC_FOLDER), dot: true })
    .filter((path) => !NOT_SERVED.test(path))
    // A page's address lacks the end of its name.
    .flatMap((path) => [`/${path}`, `/${path.replace(/(\bindex)?\.html$/, '')}`]);
  const { name, minPlayers = 1, maxPlayers = DEFAULT_LIMITS.seats, seed } = first.game;
  const { botLevels = RUNGS, playerCounts, setupData, hasSpectators } = first.about;
  return {
    game: { name, minPlayers, maxPlayers, botLevels: [...botLevels], hasSpectators },
    defaults: { numPlayers: playerCounts[0], setupData, seed },
    otherGames: others.map(({ about }) => about.name),
    folder,
    paths: new Set(paths),
    sources: site.public === undefined ? sources : [...sources, site.public],
  };
}

/** Finds a fault of the build's Worker in the author's source. */
export function locateOnHost({ folder }: Build, { stack, moveCode, ...fault }: RawFault): Fault {
  const script = join(folder, WORKER_FILE);
  const { findPlaces } = new Sources(script);
  const places = findPlaces(stack);
  if (places.length > 0 || !moveCode) return { ...fault, places };
  // No stack leads into the move, so it is found by its text, if the script has that only once.
  const [before, ...after] = readFileSync(script, 'utf8').split(moveCode);
  const lines = before.split('\n');
  const frame = `${script}:${lines.length}:${lines.at(-1)!.length + 1}`;
  return { ...fault, places: after.length === 1 ? findPlaces(frame) : [] };
}

/** The same for a fault of a page, which runs several scripts. Browsers differ in the rest of a frame. */
export function locateInPage({ folder }: Build, { stack = '', ...fault }: RawFault): Fault {
  const places = [...stack.matchAll(/\/(assets\/[\w-]+\.js):\d+:\d+/g)].flatMap(([frame, script]) =>
    new Sources(join(folder, PUBLIC_FOLDER, script)).findPlaces(frame),
  );
  return { ...fault, places };
}

/** It holds none of the author's code, so it works whatever state that is in. */
export async function buildWorkbenchPage(): Promise<Files> {
  const root = join(ROOT, 'client/workbench');
  const plugins = authorPlugins(join(root, 'main.tsx'));
  const output = await bundle({ root, plugins, build: { write: false } });
  return new Map(output.map((file) => [file.fileName, 'code' in file ? file.code : file.source]));
}
