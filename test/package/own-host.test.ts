// Follows the guide: runs its commands, and saves each block under the name before it.

import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../browser/find-browser';
import { RELEASES } from '../release/support/releases';
import { Project } from './support/project';

const WRANGLER_DEV = 'npx wrangler dev --ip 127.0.0.1 --port 0 --inspector-port 0';
const PATIENCE = { timeout: 30_000 };

const guide = readFileSync('docs/making-games/own-host.md', 'utf8');
const [move, leaderboard] = guide.split('## A leaderboard');
const project = new Project();

function saveBlocks(text: string) {
  for (const [, name, words, code] of text.matchAll(
    /^`([\w/]+\.\w+)`((?:.+\n)+)\n```\w+\n([^]+?)```/gm,
  )) {
    if (words.includes('at its end')) appendFileSync(join(project.folder, name), code);
    else project.write(name, code);
  }
}

beforeAll(async () => {
  // What the author has already.
  project.write('package.json', '{}');
  await project.shell('npm install boardgame.io@0.50.2 vite@8.4.5 node-persist@3.1.0 ws');
  for (const command of /```sh\n([^]+?)```/.exec(guide)![1].trim().split('\n'))
    await project.shell(command);
  saveBlocks(move);
  await project.shell('npx vite build');
});

test('a page written for the stock server plays to the end, and the host passes a dry run', async () => {
  saveBlocks(move);
  const { url } = await project.serve(WRANGLER_DEV);
  const browser = await chromium.launch({ executablePath: findBrowser() });
  onTestFinished(() => browser.close());
  const pages = [await browser.newPage(), await browser.newPage()];
  for (const [seat, page] of pages.entries()) await page.goto(`${url}/race/7/${seat}`);

  let shown = '0 : 0';
  for (let turn = 0; !shown.includes('wins'); turn++) {
    const [mover, other] = turn % 2 === 0 ? pages : pages.toReversed();
    await expect.poll(() => other.textContent('output'), PATIENCE).toBe(shown);
    await mover.click('button');
    await expect.poll(() => other.textContent('output'), PATIENCE).not.toBe(shown);
    shown = (await other.textContent('output'))!;
  }
  expect(shown).toMatch(/^Seat [01] wins$/);

  expect(await project.shell('npx wrangler deploy --dry-run --outdir out')).toContain(
    'env.MATCHES',
  );
  expect(readFileSync(join(project.folder, 'out/worker.js'), 'utf8')).not.toMatch(/ringo|carrom/i);
});

test('a match against a bot reaches the leaderboard, and the owner exports and deletes it', async () => {
  saveBlocks(move + leaderboard);
  const variables = `--var TAVOLO_OWNER_SECRET:hush --var 'TAVOLO_LIMITS:{"botPauseMs":0}'`;
  const { url } = await project.serve(`${WRANGLER_DEV} ${variables}`);
  const get = async (path: string) => (await fetch(url + path)).json();
  const played = await project.shell(`node play.js ${url}`);
  const name = played.includes('Red wins') ? 'Red' : 'Bot (level 1)';
  await expect.poll(() => get('/api/wins'), PATIENCE).toEqual([{ name, wins: 1 }]);

  const [{ matchID, gameover }] = (await get('/games/race')).matches;
  const asOwner = (command: string, secret = 'hush') =>
    project.shell(`npx tavolo ${command}`, { TAVOLO_OWNER_SECRET: secret });
  await expect(asOwner(`delete ${url}/m/${matchID}`, 'wrong')).rejects.toThrow(
    'Invalid owner secret',
  );
  await asOwner(`export ${url}/m/${matchID}`);
  const { steps } = JSON.parse(readFileSync(join(project.folder, `${matchID}.json`), 'utf8'));
  expect(steps.at(-1).state.ctx.gameover).toEqual(gameover);
  await asOwner(`delete ${matchID} --server ${new URL(url).host}`);
  expect(await get('/games/race')).toEqual({ matches: [] });
});

test("the stock server's matches move in", async () => {
  project.write(
    'old.cjs',
    `const { createMatch } = require('boardgame.io/internal');
    const db = new (require('boardgame.io/server').FlatFile)({ dir: 'matches' });
    const match = createMatch({ game: { name: 'race' }, numPlayers: 2 });
    db.connect().then(() => db.createMatch('old', match)).then(() => process.exit());`,
  );
  await project.shell('node old.cjs');
  const { url } = await project.serve(`${WRANGLER_DEV} --var TAVOLO_OWNER_SECRET:hush`);
  const command = /^npx tavolo import.*--server/m.exec(guide)![0];
  const output = await project.shell(`${command} ${url}`, { TAVOLO_OWNER_SECRET: 'hush' });
  expect(output).toContain('1 imported');
  expect((await fetch(`${url}/games/race/old`)).status).toBe(200);
});

test("under wrangler dev, a game's mistakes are logged with their line or their path", async () => {
  saveBlocks(move);
  project.write(
    'game.js',
    `export const Race = { name: 'race', setup: () => ({ seen: {} }), moves: {
      trip: { client: false, move: ({ G }) => G.missing.square },
      note: { client: false, move: ({ G }) => void (G.seen.rolls = new Set()) },
    } };`,
  );
  project.write(
    'mistakes.js',
    `import { Client } from 'boardgame.io/dist/cjs/client.js';
    import { WorkerTransport } from 'tavolo/transport';
    import WebSocket from 'ws';
    import { Race } from './game.js';
    const moves = ['trip', 'note'];
    const next = () => (moves.length > 0 ? client.moves[moves.shift()]() : client.stop());
    const multiplayer = WorkerTransport({
      server: process.argv[2],
      WebSocket,
      onConnection: (state) => state === 'open' && setTimeout(next),
      onRefusal: ({ code }) => setTimeout(next, console.log(code)),
    });
    const client = Client({ game: Race, matchID: 'mistakes', playerID: '0', multiplayer });
    client.start();`,
  );
  const server = await project.serve(WRANGLER_DEV);
  expect(await project.shell(`node mistakes.js ${server.url}`)).toBe('game-failed\ngame-failed\n');
  await expect.poll(() => server.output(), PATIENCE).toContain('G.seen.rolls is a Set');
  expect(server.output()).toMatch(/at .*\/game\.js:2:\d+/);
});

test.for(RELEASES)('a project made by the guide of $version still works', async (release) => {
  // Inside the installed project, whose packages it finds.
  cpSync(join(release.folder, 'own-host'), join(project.folder, release.version), {
    recursive: true,
  });
  project.write(`${release.version}/package.json`, '{ "type": "module" }');
  const { url } = await project.serve(`${WRANGLER_DEV} --cwd ${release.version}`);
  expect(await project.shell(`node ${release.version}/play.js ${url}`)).toMatch(release.played);
});
