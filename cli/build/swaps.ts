// The modules that differ between Tavolo's site and an author's. All the others are shared.

import { dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';
import type { About } from '../../protocol/about';
import { ROOT } from '../author/bundle';
import { importGameCode, type LoadedGame } from '../author/load';
import type { FoundBoard } from './board';

/** All that an author's site is made from. */
export interface SiteSource {
  loaded: LoadedGame;
  about: About;
  board?: FoundBoard;
}

const json = JSON.stringify;

/** The code of each module, by its path in the package. The author's game is `games/index.ts`. */
function modulesOf(
  { loaded, about, board }: SiteSource,
  boardPage?: string,
): Record<string, string> {
  return {
    'games/index.ts': `${importGameCode(loaded, board?.events)}
      export default game;`,

    'games/bots.ts': `import game from '.';
      import { createGenericBot } from './generic-bot';
      export const createBot = (_, options) => createGenericBot(game, options);`,

    'protocol/site.ts': `export const SITE_NAME = ${json(about.title)};
      export const titleOfGame = () => SITE_NAME;`,

    'client/games/index.ts': `import { authorCard } from '../author/card';
      const about = ${json(about)};
      async function load() {
        const [{ authorView }, { default: game }] =
          await Promise.all([import('../author/view'), import('../../games')]);
        return authorView(game, about, ${json(boardPage)});
      }
      export const CARDS = [authorCard(about, load)];
      export const findCard = (name) => CARDS.find((card) => card.name === name);`,

    'worker/index.ts': `import game from '../games';
      import { createSite } from './site';
      const name = ${json(about.title)};
      const site = createSite({ name, titles: { [${json(about.name)}]: name }, games: [game], bots: true });
      export const { Match, Directory, Device } = site;
      export default { fetch: site.fetch };`,
  };
}

/** Gives esbuild the author's version of each list of games, in place of the file's contents. */
export function swapGames(source: SiteSource, boardPage?: string): Plugin {
  const modules = new Map(
    Object.entries(modulesOf(source, boardPage)).map(([path, code]) => [join(ROOT, path), code]),
  );
  return {
    name: 'swap-games',
    setup(bundler) {
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const contents = modules.get(path);
        return contents === undefined ? undefined : { contents, resolveDir: dirname(path) };
      });
    },
  };
}
