import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderRings, importsOf, moduleOf, sourcesIn, withoutComments } from './import-graph';

/** The folders that each folder may import from. */
const MAY_IMPORT = {
  games: ['games'],
  protocol: ['protocol', 'games'],
  worker: ['worker', 'protocol', 'games'],
  client: ['client', 'protocol', 'games'],
};

/** The package's entries for Ringo and Carrom. Nothing else outside a game's folders knows of them. */
const LISTS = ['games/index', 'games/bots', 'games/analysis'];

const GAMES = readdirSync('games', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

const IMPURE = /\b(?:Math\.random|Date|performance|crypto|setTimeout|setInterval|globalThis)\b/;

const DOM = /\b(?:document|window|location|localStorage|navigator)\b|from 'preact/;

const gameOf = (path: string) => GAMES.find((game) => path.includes(`games/${game}/`));

function importFault(module: string, { specifier, target }) {
  const [folder] = module.split('/');
  if (!target) {
    const foreign = folder === 'worker' ? /^node:/ : /^(node|cloudflare):/;
    return foreign.test(specifier) ? 'is for another runtime' : undefined;
  }
  if (!MAY_IMPORT[folder].includes(target.split('/')[0])) return 'goes the wrong way';
  if (LISTS.includes(module)) return undefined;
  if (gameOf(target) && gameOf(target) !== gameOf(module)) return 'reaches into a game';
  if (LISTS.includes(target)) return 'brings in every game';
  return undefined;
}

function faultsOf(file: string, source: string) {
  const module = moduleOf(file);
  const code = withoutComments(source);
  const faults = importsOf(file, source).flatMap((imported) => {
    const fault = importFault(module, imported);
    return fault ? [`${imported.specifier} ${fault}`] : [];
  });
  const named = GAMES.find((game) => game !== gameOf(module) && code.includes(`'${game}'`));
  if (named && !LISTS.includes(module)) faults.push(`names ${named}`);
  const impurity = module.startsWith('games/') && IMPURE.exec(code);
  if (impurity) faults.push(`uses ${impurity[0]}`);
  const dom = module.startsWith('client/session/') && DOM.exec(code);
  if (dom) faults.push(`uses ${dom[0]}`);
  return faults.map((fault) => `${file}: ${fault}`);
}

test.for(Object.keys(MAY_IMPORT))('%s/ keeps to the layout', (folder) => {
  const sources = Object.entries(sourcesIn(folder));
  expect(sources).not.toEqual([]);
  expect(sources.flatMap(([file, source]) => faultsOf(file, source))).toEqual([]);
});

test.for([
  ['client/page.tsx', "import type { Env } from '../worker/host';", 'goes the wrong way'],
  ['worker/host/match.ts', "await import('../../client/transport');", 'goes the wrong way'],
  ['games/ringo/game.ts', "export * from '../../protocol/table';", 'goes the wrong way'],
  ['client/page.tsx', "import './games/ringo/board.css';", 'reaches into a game'],
  [
    'client/games/carrom/aim.ts',
    "import { play } from '../../../games/ringo/match';",
    'reaches into a game',
  ],
  ['worker/host/index.ts', "import * as games from '../../games';", 'brings in every game'],
  ['worker/host/match.ts', "if (name === 'carrom') wait();", 'names carrom'],
  ['games/ringo/bot.ts', "import { cpus } from 'node:os';", 'is for another runtime'],
  ['client/session/cursor.ts', 'if (document.hidden) skip();', 'uses document'],
  ['games/carrom/rack.ts', 'const turn = Math.random();', 'uses Math.random'],
])('the check notices %s with %s', ([file, source, fault]) => {
  expect(faultsOf(file, source)).toEqual([expect.stringContaining(fault)]);
});

test('no folders import each other, directly or in a ring', () => {
  const sources = [...Object.keys(MAY_IMPORT), 'cli', 'lab'].map(sourcesIn);
  expect(folderRings(Object.assign({}, ...sources))).toEqual([]);
});

test.for([
  [
    'two folders',
    { 'a/x.ts': "import '../b/y';", 'b/z.ts': "import type { T } from '../a/w';" },
    'a/ → b/ → a/',
  ],
  [
    'three folders',
    { 'a/x.ts': "import '../b/x';", 'b/x.ts': "import('../c/x');", 'c/x.ts': "import '../a/y';" },
    'a/ → b/ → c/ → a/',
  ],
  [
    'nested folders',
    { 'p/a/in/x.ts': "import '../../b/y';", 'p/b/z.tsx': "import '../a/w';" },
    'p/a/ → p/b/ → p/a/',
  ],
  [
    'a folder and a file beside it',
    { 'p/a/x.ts': "import '../f';", 'p/f.ts': "import './a/y';" },
    'p/a/ → p/f → p/a/',
  ],
])('the check notices a ring of %s', ([, sources, ring]) => {
  expect(folderRings(sources)).toContain(ring);
});
