import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** The folders that each folder may import from. */
const MAY_IMPORT = {
  games: ['games'],
  protocol: ['protocol', 'games'],
  worker: ['worker', 'protocol', 'games'],
  client: ['client', 'protocol', 'games'],
};

/** Apart from a game's own folders, only these know which games there are. */
const LISTS = ['games/index', 'games/bots', 'worker/index', 'client/games/index'];

const GAMES = readdirSync('games', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

const IMPORTS = /\b(?:from|import|import\(|new URL\((?=\s*'\.))\s*'([^']+)'/g;
const COMMENTS = /\/\*[^]*?\*\/|(?<=^|\s)\/\/.*/gm;
const IMPURE = /\b(?:Math\.random|Date|performance|crypto|setTimeout|setInterval|globalThis)\b/;

const gameOf = (path: string) => GAMES.find((game) => path.includes(`games/${game}/`));

function importFault(module: string, specifier: string) {
  const [folder] = module.split('/');
  if (!specifier.startsWith('.')) {
    const foreign = folder === 'worker' ? /^node:/ : /^(node|cloudflare):/;
    return foreign.test(specifier) ? 'is for another runtime' : undefined;
  }
  const path = posix.join(posix.dirname(module), specifier);
  const target = path.endsWith('games') ? `${path}/index` : path;
  if (!MAY_IMPORT[folder].includes(target.split('/')[0])) return 'goes the wrong way';
  if (LISTS.includes(module)) return undefined;
  if (gameOf(target) && gameOf(target) !== gameOf(module)) return 'reaches into a game';
  if (folder !== 'client' && LISTS.includes(target)) return 'brings in every game';
  return undefined;
}

function faultsOf(file: string, source: string) {
  const module = file.replace(/\.tsx?$/, '');
  const code = source.replace(COMMENTS, '');
  const faults = [...code.matchAll(IMPORTS)].flatMap(([, specifier]) => {
    const fault = importFault(module, specifier);
    return fault ? [`${specifier} ${fault}`] : [];
  });
  const named = GAMES.find((game) => game !== gameOf(module) && code.includes(`'${game}'`));
  if (named && !LISTS.includes(module)) faults.push(`names ${named}`);
  const impurity = module.startsWith('games/') && IMPURE.exec(code);
  if (impurity) faults.push(`uses ${impurity[0]}`);
  return faults.map((fault) => `${file}: ${fault}`);
}

test.for(Object.keys(MAY_IMPORT))('%s/ keeps to the layout', (folder) => {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
  expect(files).not.toEqual([]);
  expect(files.flatMap((file) => faultsOf(file, readFileSync(file, 'utf8')))).toEqual([]);
});

test.for([
  ['client/page.tsx', "import type { Env } from '../worker/host';", 'goes the wrong way'],
  ['worker/match.ts', "await import('../client/transport');", 'goes the wrong way'],
  ['games/ringo/game.ts', "export * from '../../protocol/table';", 'goes the wrong way'],
  ['client/page.tsx', "import './games/ringo/board.css';", 'reaches into a game'],
  [
    'client/games/carrom/aim.ts',
    "import { play } from '../../../games/ringo/match';",
    'reaches into a game',
  ],
  ['worker/host.ts', "import * as games from '../games';", 'brings in every game'],
  ['worker/match.ts', "if (name === 'carrom') wait();", 'names carrom'],
  ['games/ringo/bot.ts', "import { cpus } from 'node:os';", 'is for another runtime'],
  ['games/carrom/rack.ts', 'const turn = Math.random();', 'uses Math.random'],
])('the check notices %s with %s', ([file, source, fault]) => {
  expect(faultsOf(file, source)).toEqual([expect.stringContaining(fault)]);
});
