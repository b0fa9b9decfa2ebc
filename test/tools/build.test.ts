import { execFile } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { loadGame } from '../../cli/author/load';
import { describeGame } from '../../cli/site/describe-game';
import { findBoard } from '../../cli/site/board';
import { writeSite } from '../../cli/build/folder';
import { siteWorker, startWorkerd } from '../../cli/serve/workerd';

function makeFolder(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'tavolo build '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  write(folder, files);
  return folder;
}

function write(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function read(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

function build(cwd: string, line: string) {
  const args = [resolve('dist/command/tavolo.js'), 'build', ...line.split(' ')];
  return promisify(execFile)(process.execPath, args, { cwd });
}

test('a built site is the author’s game, under its own name', async () => {
  const folder = makeFolder({
    'art/preview.png': 'a picture',
    'art/.env': 'KEY',
    'art/index.html': 'old',
  });
  cpSync('test/author/race', folder, { recursive: true });
  const { stdout } = await build(folder, 'game.js --board Board.js --public art');
  expect(stdout).toContain('It has no bots');
  expect(stdout).toContain('Players may send endTurn.');

  const site = join(folder, 'site');
  const files = read(site);
  for (const [path, text] of Object.entries(files)) {
    expect(/\bringo|carrom|workbench/i.exec(path + text)?.[0], path).toBeUndefined();
    expect(text.includes(folder), path).toBe(false);
  }
  expect(files).not.toHaveProperty(['public/.env']);
  expect(JSON.parse(files['worker/index.js.map']).sources).toContain('../../game.js');
  expect(JSON.parse(files['wrangler.json']).name).toBe('steprace');
  expect(JSON.parse(files['public/manifest.webmanifest']).name).toBe('Hare & <Hound>');

  const server = await startWorkerd({ data: join(folder, 'data'), worker: siteWorker(site) });
  onTestFinished(() => server.stop());
  const get = (path: string, init?: RequestInit) => fetch(server.url + path, init);
  expect(await (await get('/games')).json()).toEqual(['StepRace']);
  const created = await get('/games/StepRace/create', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ numPlayers: 2, setupData: { goal: 6 } }),
  });
  const match = await get(`/m/${(await created.json()).matchID}`);
  const page = await match.text();
  expect(page).toContain('<title>A game of Hare &amp; &lt;Hound&gt; awaits you</title>');
  expect(page).not.toContain('Tavolo');
  expect(await (await get(/\/previews\/[^"]+/.exec(page)![0])).text()).toBe('a picture');
  for (const [script] of page.matchAll(/\/assets\/[\w.-]+/g)) {
    expect((await get(script)).headers.get('Cache-Control'), script).toContain('immutable');
  }
  expect((await get('/assets/gone.js')).status).toBe(404);

  const board = await get('/board-frame');
  expect(match.headers.get('Content-Security-Policy')).not.toContain('unsafe');
  expect(board.headers.get('Content-Security-Policy')).toContain("'unsafe-inline'");
  expect(board.headers.get('Content-Security-Policy')).not.toContain("frame-ancestors 'none'");
});

const NAMES = { worker: 'dés', games: ['dés'] };

function writeInto(folder: string, served: Record<string, string>, names = NAMES): void {
  const files = Object.entries(served).map(([path, text]) => [`public/${path}`, text] as const);
  writeSite(folder, names, new Map([['worker/index.js', 'worker'], ...files]));
}

test('a second build replaces its own files, and keeps everything else', () => {
  const own = { 'notes.txt': 'mine', 'public/felt.png': 'mine', '.tavolo/match.sqlite': 'moves' };
  const folder = makeFolder(own);
  writeInto(folder, { 'index.html': 'one', 'old.js': 'one', 'edited.js': 'one' });
  const config = JSON.parse(read(folder)['wrangler.json']);
  expect(config.name).toBe('des');
  const edits = { name: 'dice', vars: { TAVOLO_ORIGINS: '*' } };
  write(folder, {
    'public/edited.js': 'mine',
    'wrangler.json': `\uFEFF${JSON.stringify({ ...config, ...edits, migrations: [] })}\r\n`,
  });

  writeInto(folder, { 'index.html': 'two' });
  const files = read(folder);
  expect(files).toMatchObject({ ...own, 'public/index.html': 'two', 'public/edited.js': 'mine' });
  expect(files).not.toHaveProperty(['public/old.js']);
  expect(JSON.parse(files['wrangler.json'])).toEqual({
    ...config,
    ...edits,
    ratelimits: [expect.objectContaining({ name: 'MATCH_RATE' })],
  });
});

test('a build keeps the author’s keys for objects, and gives each Worker its own rate limit', () => {
  const folder = makeFolder();
  const rebuild = (edits: object = {}, names = NAMES, into = folder) => {
    const config = JSON.parse(read(into)['wrangler.json'] ?? 'null');
    if (config) write(into, { 'wrangler.json': JSON.stringify({ ...config, ...edits }) });
    writeInto(into, {}, names);
    return JSON.parse(read(into)['wrangler.json']);
  };
  const idOf = (config) => config.ratelimits[0].namespace_id;
  const withID = (namespace_id: string) => ({
    ratelimits: [{ ...first.ratelimits[0], namespace_id }],
  });
  const first = rebuild();
  expect(idOf(first)).toMatch(/^[1-9]\d*$/);
  expect(idOf(rebuild({}, { worker: 'go', games: ['go'] }, makeFolder()))).not.toBe(idOf(first));
  expect(idOf(rebuild(withID('1001')))).toBe(idOf(first));
  expect(idOf(rebuild({ name: 'staging' }))).not.toBe(idOf(first));
  expect(idOf(rebuild(withID('77')))).toBe('77');

  const other = { name: 'SCORES', class_name: 'Scores', script_name: 'scores' };
  const code_update_strategy = { mode: 'immediate' };
  const bindings = [other, { name: 'MATCHES', class_name: 'Wrong' }];
  expect(rebuild({ durable_objects: { code_update_strategy, bindings } }).durable_objects).toEqual({
    code_update_strategy,
    bindings: [other, ...first.durable_objects.bindings],
  });
  expect(siteWorker(folder).durableObjects).not.toHaveProperty('SCORES');
});

test.for<[string, boolean, Record<string, string>, string]>([
  [
    'a file of the author’s',
    false,
    { 'public/index.html': 'mine' },
    'index.html is not as a build wrote it',
  ],
  ['an edited file', true, { 'worker/index.js': 'mine' }, 'index.js is not as a build wrote it'],
  ['another Worker', false, { 'wrangler.toml': 'name = "shop"' }, 'belongs to another Worker'],
  ['a broken config', true, { 'wrangler.json': '{ name' }, 'wrangler.json cannot be read'],
  [
    'another game',
    false,
    { 'tavolo-site.json': '{"game":"go","title":"Go","files":[]}' },
    'the site of "go"',
  ],
])('a build that meets %s changes nothing', ([, builtBefore, files, message]) => {
  const folder = makeFolder();
  if (builtBefore) writeInto(folder, { 'index.html': 'one' });
  write(folder, files);
  const before = read(folder);
  expect(() => writeInto(folder, { 'index.html': 'two' })).toThrow(message);
  expect(read(folder)).toEqual(before);
});

function loadWith(fields: string, about = '{}') {
  const code = `export default { name: 'go', moves: {}, ${fields} }; export const about = ${about};`;
  return loadGame(join(makeFolder({ 'game.js': code }), 'game.js'));
}

test.for<[string, number[]]>([
  ['', [2]],
  ['minPlayers: 1, maxPlayers: 3', [2, 1, 3]],
  ['maxPlayers: 1', [1]],
  ['minPlayers: 5', [5, 6]],
  ['maxPlayers: 4, validateSetupData: (_, count) => (count === 3 ? "even" : undefined)', [2, 4]],
])('a game with { %s } is offered for %j players', async ([fields, counts]) => {
  expect(describeGame(await loadWith(fields)).playerCounts).toEqual(counts);
});

test('a playerView that throws for spectators means no spectators', async () => {
  const loaded = await loadWith('playerView: ({ playerID }) => playerID.length');
  expect(describeGame(loaded).hasSpectators).toBe(false);
});

/** An `about` with one option, and a preset for each of these setups. */
function withPresets(...setups: object[]): string {
  const presets = setups.map((setup) => ({ label: 'A', help: 'B', minutes: 5, setup }));
  return JSON.stringify({ options: [{ field: 'size', label: 'Size', choices: [9, 13] }], presets });
}

test.for([
  ['', withPresets({}, {}, {}, {}), 'about.presets has 4 entries, and may have 3.'],
  ['', withPresets({}, { komi: 1 }), 'about.presets.1.setup.komi is not one of the game'],
  ['', withPresets({}, { size: 19 }), 'setup.size is wrong. It must be one of [9,13].'],
  ['', withPresets({ size: 13 }), 'about.presets.0 is the default'],
  ['', withPresets({}, { size: 9 }), 'about.presets.1 chooses the same as presets.0.'],
  ['', '{ presets: [{ label: "A", help: "B" }] }', 'about.presets.0.minutes is missing'],
  [
    'validateSetupData: ({ size }) => (size > 9 ? "too large" : undefined)',
    withPresets({}, { size: 13 }),
    'The game refuses about.presets.1: too large',
  ],
  ['', '{ strongerSeat: "White" }', 'about.strongerSeat is wrong. It must be a seat'],
  ['', '{ goal: 3 }', 'about.goal is wrong. It must be text'],
  ['', '{ strongerSeat: 2 }', 'no seat is 2'],
  ['', '{ strongerSeat: [{ seat: 0, when: { size: 9 } }] }', 'strongerSeat.0.when.size is not'],
  ['name: "a/b"', '{}', 'The name "a/b" cannot be part of a link'],
  ['setup: (_, data) => data.size', '{}', 'If it needs setupData, export it'],
  ['playerView: ({ G }) => G.no.such', '{}', 'playerView fails for seat 0'],
  ['', '{ moves: { bid: 3 } }', 'about.moves.bid is wrong'],
  ['', '{ titel: "Go" }', 'about.titel is not a field'],
  ['', '{ blurb: 7 }', 'about.blurb is wrong'],
  ['', '{ options: [{ field: "size", choices: [9] }] }', 'about.options.0.label is missing'],
  ['', '{ options: [{ field: "mode", label: "Mode", choices: [1] }] }', 'It cannot be any of mode'],
])('a game with { %s } and about = %s is refused', async ([fields, about, message]) => {
  await expect(loadWith(fields, about).then(describeGame)).rejects.toThrow(message);
});

test('the board is found among its file’s exports', async () => {
  const folder = makeFolder({
    'game.js': `export const Go = { name: 'go', moves: {} };`,
    'Board.jsx': `import { Go } from './game'; export const SIZE = 9;
      export const GoBoard = () => Go.name;`,
    'board.css': 'td { color: red }',
    'Parts.jsx': 'export const Stone = () => null, Grid = () => null;',
  });
  const game = await loadGame(join(folder, 'game.js'));
  const board = await findBoard({ file: join(folder, 'Board.jsx') }, game);
  expect(board.exportName).toBe('GoBoard');
  await expect(findBoard({ file: join(folder, 'board.css') }, game)).rejects.toThrow(
    'exports no board',
  );
  await expect(findBoard({ file: join(folder, 'Parts.jsx') }, game)).rejects.toThrow(
    'exports Grid, Stone',
  );
});
