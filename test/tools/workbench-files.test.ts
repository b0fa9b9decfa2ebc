import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseDevOptions } from '../../cli/dev/options';
import { readExport } from '../../cli/author/match-files';
import { importsOf, sourcesIn } from './import-graph';

const state = { G: {}, ctx: { currentPlayer: '0' }, plugins: {} };
const play = { type: 'move', name: 'roll', args: ['é'], playerID: '1' };
const SOUND = {
  format: 'tavolo-export',
  version: 1,
  game: 'dice',
  numPlayers: 2,
  seed: 1,
  steps: [{ state }, { play, state }],
};

const read = (text: string) => readExport(Buffer.from(text), 'a.json');

test('an export reads the same with a byte order mark and CRLF', () => {
  expect(read(`\uFEFF${JSON.stringify(SOUND, null, 2).replaceAll('\n', '\r\n')}`)).toEqual(SOUND);
});

test.for([
  [{ format: 'tavolo-record' }, 'a.json is not an exported match'],
  [{ version: 2 }, 'a.json is an export of version 2, and this Tavolo reads version 1.'],
  [{ version: '1' }, 'an export of version "1"'],
  [{ seed: undefined }, 'a.json is damaged: seed is missing.'],
  [{ numPlayers: 1e9 }, 'numPlayers must be <=64, not 1000000000'],
  [{ numPlayers: 1 }, 'step 1 is played by seat 1, but the seats are 0 to 0'],
  [{ steps: [] }, 'it has no steps'],
  [{ steps: [{ play }] }, 'step 0 is the setup'],
  [{ steps: [{}, { state }] }, 'step 1 has no play, and does not end the match'],
  [{ steps: [{}, { play: { ...play, args: 3 } }] }, 'steps.1.play.args must be Array, not 3'],
  [{ setupData: JSON.parse('['.repeat(300) + ']'.repeat(300)) }, 'nests over 200 levels'],
] as const)('a damaged export is refused with its cause, %#', ([change, message]) => {
  expect(() => read(JSON.stringify({ ...SOUND, ...change }))).toThrow(message);
});

test('a file that is cut short is refused', () => {
  expect(() => read(JSON.stringify(SOUND).slice(0, -9))).toThrow('a.json is not JSON');
});

test.for([
  [['a.ts', 'b.ts'], 'Name one file'],
  [['game.ts', '--players', 'two'], '--players must be a whole number from 1 to 64'],
  [['game.ts', '--setup', '{rounds:'], '--setup is not JSON'],
  [['game.ts', '--open', 'a.json', '--seed', '1'], 'has its own players'],
] as const)('the options %j are refused', ([args, message]) => {
  expect(() => parseDevOptions([...args], {})).toThrow(message);
});

const DEV_ONLY = /^(worker\/dev|client\/workbench|cli\/dev|protocol\/workbench)\b/;

test('only the command reaches the workbench’s code, so no other bundle can hold it', () => {
  const sources = ['games', 'protocol', 'worker', 'client', 'cli', 'lab'].map(sourcesIn);
  const reaching = Object.entries<string>(Object.assign({}, ...sources))
    .filter(([file]) => !DEV_ONLY.test(file))
    .filter(
      ([file, source]) =>
        importsOf(file, source).some(({ target = '' }) => DEV_ONLY.test(target)) ||
        /worker\/dev|client\/workbench/.test(source),
    );
  expect(reaching.map(([file]) => file)).toEqual(['cli/tavolo.ts']);
});

test.for(['dist/site', 'dist/library'])('%s has no way to the secrets', (folder) => {
  const marks = /WORKBENCH_TOKEN|\/inspect\/|\/workbench\//;
  expect(readFileSync('worker/dev/index.ts', 'utf8')).toMatch(marks);
  const scripts = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.js'),
  );
  expect(scripts).not.toEqual([]);
  expect(scripts.filter((name) => marks.test(readFileSync(join(folder, name), 'utf8')))).toEqual(
    [],
  );
});
