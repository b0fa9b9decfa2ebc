import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadGame } from '../../cli/author/load';
import { pickGame } from '../../cli/author/pick-game';

/** Writes `files` to a folder with no packages above it, and returns the path of the first. */
function write(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'an author è '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, Object.keys(files)[0]);
}

const boardgameIo = (version: string) => ({
  'node_modules/boardgame.io/package.json': JSON.stringify({ version }),
  'node_modules/boardgame.io/core.js': "export const INVALID_MOVE = 'their own';",
});

const IMPORTS_CORE = `import { INVALID_MOVE } from 'boardgame.io/core';
export default { moves: {}, setup: () => INVALID_MOVE };`;

const setupOf = async (file: string) => (await loadGame(file)).game.setup!({} as never);

test.for([
  ['game.js', "module.exports = { name: 'dice', moves: {} };"],
  ['game.cjs', "exports.Dice = { name: 'dice', moves: {} };"],
  ['game.ts', "\uFEFFconst name: string = 'dice';\r\nexport const Dice = { name, moves: {} };\r\n"],
  ['game.js', "export const Board = () => <p />; export default { name: 'dice', moves: {} };"],
  ['dice.mjs', 'export default await { moves: {} };'],
])('loads %s with %j', async ([name, text]) => {
  expect((await loadGame(write({ [name]: text }))).game.name).toBe('dice');
});

test('a game may import its own files and pictures, and React is Preact', async () => {
  const file = write({
    'game.ts': `import { useState } from 'react';
      import { useState as preacts } from 'preact/hooks';
      import { ace } from './cards/ace';
      export default { moves: {}, setup: () => [useState === preacts, ace] };`,
    'cards/ace.js': "export { default as ace } from './ace.svg';",
    'cards/ace.svg': '<svg/>',
  });
  expect(await setupOf(file)).toEqual([true, expect.stringMatching(/^\/assets\/[\w-]+\.svg$/)]);
});

test('a game may name its pictures by new URL, as Vite projects do', async () => {
  const file = write({
    'game.js': `const of = (name) => new URL(\`./cards/\${name}.svg\`, import.meta.url).href;
      const back = new URL('./cards/ace.svg', import.meta.url);
      export default { moves: {}, setup: () => [of('ace'), \`\${back}\`] };`,
    'cards/ace.svg': '<svg/>',
  });
  const address = expect.stringMatching(/^\/assets\/[\w-]+\.svg$/);
  expect(await setupOf(file)).toEqual([address, address]);
});

test.runIf(process.platform === 'linux')(
  'files whose names differ only by case stay apart',
  async () => {
    const file = write({
      'pig.js': `import board from './Pig.js';
      import die from './die';
      import Die from './Die';
      export default { moves: {}, setup: () => [board, die, Die] };`,
      'Pig.js': "export default 'board';",
      'die.js': "export default 'rule';",
      'Die.jsx': "export default 'picture';",
    });
    expect(await setupOf(file)).toEqual(['board', 'rule', 'picture']);
  },
);

test("boardgame.io is the author's if they have one, and otherwise Tavolo's", async () => {
  expect(await setupOf(write({ 'g.js': IMPORTS_CORE }))).toBe('INVALID_MOVE');
  expect(await setupOf(write({ 'g.js': IMPORTS_CORE, ...boardgameIo('0.49.11') }))).toBe(
    'their own',
  );
  await expect(
    loadGame(write({ 'g.js': IMPORTS_CORE, ...boardgameIo('0.39.16') })),
  ).rejects.toThrow('is version 0.39.16. Tavolo needs boardgame.io 0.49.11 or 0.50.');
});

test.for([
  ['\nconst a = {;', /game\.ts:2:12: Unexpected token\n {2}const a = \{;\n {13}\^$/],
  ["import 'left-out';", /game\.ts:1:8: Could not resolve "left-out"/],
  ['JSON.parse("");', /game\.ts threw while it was loading\. SyntaxError/],
  ['\nwindow.size = 3;', /game\.ts:2:1: window\.size = 3;\nThe rules also run on the host/],
  ['export default ({ deck }) => deck.length;', /default\(\) threw TypeError.*needs arguments/],
  [
    "type A = 1;\n\n// Why\nimport 'node-less';",
    /game\.ts:4:8: Could not resolve "node-less"\. Install/,
  ],
  ['export const size = 3;', /exports no game, only size\./],
] as const)('%j is refused with its cause', async ([text, message]) => {
  await expect(loadGame(write({ 'game.ts': text }))).rejects.toThrow(message);
});

const DICE = "{ name: 'dice', setup: () => ({}), moves: {} }";

test.for([
  [`export default () => (${DICE});`, '()'],
  [
    `export const createGame = ({ size = 3 }) => (${DICE}); export const roll = () => { throw 1; };`,
    '({})',
  ],
  [`export default { game: ${DICE}, board: () => null };`, '.game'],
  [
    `export const setupGame = () => ({ turn: 0 }); export const Dice = () => ({ game: ${DICE} });`,
    '().game',
  ],
])('finds the game in %j', async ([text, access]) => {
  expect(await loadGame(write({ 'g.js': text }))).toMatchObject({ game: { name: 'dice' }, access });
});

test.for([
  ['rules/size', { 'tsconfig.json': '{ "compilerOptions": { "baseUrl": "lib" } }' }],
  [
    '#/size',
    { 'tsconfig.json': '{ "compilerOptions": { "paths": { "#/*": ["./lib/rules/*"] } } }' },
  ],
  [
    '$r/size',
    { 'jsconfig.json': '{ "compilerOptions": { "paths": { "$r/*": ["lib/rules/*"] } }, }' },
  ],
  ['rules/size', { 'jsconfig.json': '{ "compilerOptions": { "baseUrl": "lib" } }' }],
  [
    '@r/size',
    { 'vite.config.mjs': "export default { resolve: { alias: { '@r': '/lib/rules' } } };" },
  ],
  ['@/lib/rules/size', {}],
  ['./lib/rules/size', { 'tsconfig.json': '{ "extends": "@tsconfig/not-installed" }' }],
  [
    'shared',
    {
      'node_modules/shared/package.json': '{ "main": "dist/index.js" }',
      'node_modules/shared/src/index.ts': 'export const size: number = 3;',
    },
  ],
] as const)('%s is found with %j', async ([name, files]) => {
  const game = `import { size } from '${name}'; export default { moves: {}, setup: () => size };`;
  const project = { 'package.json': '{}', 'lib/rules/size.ts': 'export const size = 3;' };
  expect(await setupOf(write({ 'game.ts': game, ...project, ...files }))).toBe(3);
});

test('a game has its public variables, its globs, and no style sheet to compile', async () => {
  const file = write({
    'game.ts': `import './board.scss';
      const cards = Object.keys(import.meta.glob('./cards/*.json', { eager: true }));
      const { REACT_APP_B, SECRET } = process.env;
      export default { moves: {}, setup: () => [cards, import.meta.env.VITE_A, REACT_APP_B, SECRET, process.env.PATH] };`,
    'cards/ace.json': '1',
    '.env': 'VITE_A=a\nREACT_APP_B=b\nSECRET=c',
  });
  expect(await setupOf(file)).toEqual([['./cards/ace.json'], 'a', 'b', undefined, undefined]);
});

test('a file may pass on a type as `tsc` lets it', async () => {
  const file = write({
    'game.ts': `import { State, Size } from './types';
      export { Card } from './types';
      export { State };
      export default { moves: {}, setup: (): State => Size };`,
    'types.ts': `export interface Card {}
      export type State = number;
      export type Size = 3;
      export const Size = 3;`,
  });
  expect(await setupOf(file)).toBe(3);
});

test('a missing file and a folder are named', async () => {
  await expect(loadGame('none.ts')).rejects.toThrow('There is no file none.ts.');
  await expect(loadGame('games')).rejects.toThrow('games is a folder');
});

test('one of several games is picked by its name or its export', () => {
  const Go = { name: 'go', moves: {} };
  const exported = { Go, Hex: { setup: () => ({}), moves: {} }, placing: { moves: {} } };
  const pick = (from: object, wanted?: string) => pickGame(from, 'all.ts', wanted).exportName;

  expect(['go', 'Go', 'Hex'].map((wanted) => pick(exported, wanted))).toEqual(['Go', 'Go', 'Hex']);
  expect(pick({ ...exported, default: Go })).toBe('default');
  expect(pick({ Go, Alias: Go, placing: exported.placing })).toBe('Go');
  expect(() => pick(exported)).toThrow(/exports several games. Choose with --game.*: go, Hex\./);
  expect(() => pick(exported, 'chess')).toThrow('has no game "chess"');
  expect(() => pick({ Go: { ...Go, name: 'a game' } })).toThrow('without spaces');
});
