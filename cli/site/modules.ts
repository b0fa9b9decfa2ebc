// The modules through which the site's code reaches its games. They hold only imports and data, and
// client/site-modules.d.ts and worker/site-modules.d.ts have their types.

import type { Plugin } from 'vite';
import { hasWordFunctions } from '../author/about';
import { ownModule } from '../dist';
import type { Part, Site, SiteGame } from './read';

const PREFIX = 'virtual:tavolo/';

const json = JSON.stringify;

/** The id of a module whose default export is a part of a game, or the game's `hosted` or `loaded`. */
export function idOf({ about }: SiteGame, part: Part | 'hosted' | 'loaded'): string {
  return `${PREFIX}${about.name}/${part}`;
}

/** Collects a module's imports while its code is written. */
class Imports {
  readonly #lines: string[] = [];

  /** The name of a part that is imported at once. */
  now(game: SiteGame, part: Part | 'hosted'): string {
    if (part !== 'hosted' && !game.parts[part]) return 'undefined';
    const name = `part${this.#lines.length}`;
    this.#lines.push(`import ${name} from ${json(idOf(game, part))};`);
    return name;
  }

  /** A function that fetches a part. */
  later(game: SiteGame, part: Part | 'loaded'): string {
    if (part !== 'loaded' && !game.parts[part]) return 'undefined';
    return `async () => (await import(${json(idOf(game, part))})).default`;
  }

  toString(): string {
    return this.#lines.join('\n');
  }
}

function card(game: SiteGame, imports: Imports): string {
  const { about, parts } = game;
  const { name, title, playerCounts, botLevels, setupData: baseSetup } = about;
  const hasRules = Boolean(parts.rules ?? about.rules);
  const facts = {
    name,
    title,
    playerCounts,
    botLevels,
    baseSetup,
    hasRules,
    hasLearning: !!parts.learning,
  };
  const words = parts.card ? imports.now(game, 'card') : `plainCard(${json(about)})`;
  return `{ ...${words}, ...${json(facts)}, load: async () => (await import(${json(idOf(game, 'loaded'))})).default() }`;
}

function siteModule(name: string, { games, ...site }: Site, imports: Imports): string | undefined {
  const byName = (valueOf: (game: SiteGame) => string): string =>
    `{ ${games.map((game) => `${json(game.about.name)}: ${valueOf(game)}`).join(', ')} }`;
  switch (name) {
    case 'site':
      return `export const SITE_NAME = ${json(site.name)}, TAGLINE = ${json(site.tagline)};`;
    case 'cards':
      return `${games.every(({ parts }) => parts.card) ? '' : `import { plainCard } from ${ownModule('client/author/card.ts')};`}
        export default [${games.map((game) => card(game, imports)).join(', ')}];`;
    case 'analysts':
      return `export default ${byName((game) => imports.now(game, 'analysis'))};`;
    case 'bots':
      return `export default ${byName((game) => imports.now(game, game.parts.bot ? 'bot' : 'hosted'))};`;
    case 'host':
      return `export default {
        name: ${json(site.name)},
        titles: ${byName(({ about }) => json(about.title))},
        games: [${games.map((game) => imports.now(game, 'hosted')).join(', ')}],
        strategies: ${byName((game) => imports.now(game, 'bot'))},
      };`;
  }
  return undefined;
}

function gameModule(name: string, game: SiteGame, imports: Imports): string {
  const { about, parts, board } = game;
  if (name === 'hosted') {
    // By this the host knows of a range that only `about` gives, and lets a table start with fewer.
    const { playerCounts } = about;
    const minPlayers =
      game.game.minPlayers ?? (playerCounts.length > 1 ? Math.min(...playerCounts) : undefined);
    return `import { withBoardEvents } from ${ownModule('games/events.ts')};
      export default withBoardEvents(Object.assign({}, ${imports.now(game, 'game')}, ${json({ name: about.name, minPlayers })}), ${json(board?.events ?? [])});`;
  }
  if (name === 'loaded') {
    return `import { completeView } from ${ownModule('client/author/view.tsx')};
      ${hasWordFunctions(about) ? `import { about as own } from ${json(parts.game.file)};` : 'const own = {};'}
      export default () => completeView(${imports.now(game, 'view')}, {
        game: ${imports.now(game, 'hosted')},
        about: ${json({ seats: about.seats, rules: about.rules, goal: about.goal })},
        words: { result: own.result, moves: { ...own.moves, ...${json(about.moves)} } },
        hasBoard: ${Boolean(parts.board)},
        loadRules: ${imports.later(game, 'rules')},
        loadReview: ${imports.later(game, 'review')},
        loadLearning: ${imports.later(game, 'learning')},
        loadPractice: ${imports.later(game, 'practice')},
      });`;
  }
  const { file, exportName, access } = parts[name as Part]!;
  if (access) {
    return `import { ${json(exportName)} as given } from ${json(file)}; export default given${access};`;
  }
  return `export { ${json(exportName)} as default } from ${json(file)};`;
}

/** `getSite` is called only once a module is needed, so that a test which needs none starts at once. */
export function siteModules(getSite: () => Site | Promise<Site>): Plugin {
  return {
    name: 'tavolo:site-modules',
    resolveId: { filter: { id: /^virtual:tavolo\// }, handler: (id) => `\0${id}` },
    load: {
      // oxlint-disable-next-line no-control-regex -- the mark of a module that has no file
      filter: { id: /^\0virtual:tavolo\// },
      async handler(id) {
        const site = await getSite();
        const [first, second] = id.slice(PREFIX.length + 1).split('/');
        const game = second && site.games.find(({ about }) => about.name === first);
        const imports = new Imports();
        const code = game ? gameModule(second, game, imports) : siteModule(first, site, imports);
        return code && `${imports.toString()}\n${code}`;
      },
    },
  };
}
