// What `tavolo.config.ts` may say, and what a site then holds.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { siteWorker, startWorkerd } from '../../cli/serve/workerd';
import { readFolder } from '../../cli/site/static-files';

const GAMES = `const rules = { setup: () => ({}), moves: { go: () => {} }, turn: { maxMoves: 1 } };
  export const Go = { ...rules, name: 'go', ai: { enumerate: () => [{ move: 'go' }] } };
  export const Hex = { ...rules, name: 'hex', table: { onTimeout: 'bot' } };
  export const card = { blurb: 'Hi' };
  export const strategy = () => ({ name: 'go', args: [] });`;

function project(games: string) {
  const cwd = mkdtempSync(join(tmpdir(), 'tavolo config '));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  const configure = (list: string) =>
    write(
      'tavolo.config.ts',
      `\uFEFFimport { defineSite } from 'tavolo/site';\r
      export default defineSite({ name: 'Club <7>', games: [${list}] });\r\n`,
    );
  write('all.js', GAMES);
  write('page.js', 'export default window.bot.default;');
  configure(games);
  const run = async (...args: string[]) =>
    (
      await promisify(execFile)(process.execPath, [resolve('dist/command/tavolo.js'), ...args], {
        cwd,
      })
    ).stdout;
  return { site: join(cwd, 'site'), configure, run };
}

test('a site of two games gives each its bots, and has only the pages that they use', async () => {
  const { site, configure, run } = project(
    "{ game: './all.js#Go' }, { game: './all.js#Hex', bot: './all.js#strategy' }",
  );
  expect(await run('check', '--game', 'hex', '--seconds', '0.2')).toMatch(
    /^Checking hex[^]*\n0 faults/,
  );
  await run('build');
  const scripts = [...readFolder(join(site, 'public')).values()].join();
  const ownScripts = [...readFolder('dist/site/public').values()].join();
  for (const ofPage of [
    'turning point',
    'Puzzle of the day',
    '?mode=bot&level=1',
    'loadPractice?.(',
  ]) {
    expect([ofPage, ownScripts.includes(ofPage), scripts.includes(ofPage)]).toEqual([
      ofPage,
      true,
      false,
    ]);
  }

  const server = await startWorkerd({ data: join(site, 'data'), worker: siteWorker(site) });
  onTestFinished(() => server.stop());
  const json = async (path: string, init?: RequestInit) =>
    (await fetch(server.url + path, init)).json();
  async function topLevelOf(game: string) {
    const { matchID } = await json(`/games/${game}/create`, { method: 'POST', body: '{}' });
    return (await json(`/api/matches/${matchID}`)).botLevels.at(-1);
  }
  expect([await topLevelOf('go'), await topLevelOf('hex')]).toEqual([3, 5]);
  expect(await (await fetch(server.url)).text()).toContain('<title>Club &lt;7&gt;</title>');

  configure("{ game: './all.js#Go' }");
  await expect(run('build')).rejects.toThrow('is the site of "hex"');
});

test.for([
  ['', 'site.games is wrong. It is empty'],
  ["{ game: './all.js#Go', bord: './B.jsx' }", 'site.games.0.bord is not a field'],
  ["{ game: { name: 'go' } }", 'site.games.0.game is wrong. It must be the path of a file'],
  ["{ game: './all.js' }", 'exports several games. Choose with --game, or in the config as'],
  ["{ game: './all.js#Go' }, { game: './all.js#go' }", 'Two games of the site are named "go"'],
  ["{ game: './all.js#Go', bot: './bot.js' }", 'There is no file bot.js'],
  ["{ game: './all.js#Go', bot: './all.js' }", /tavolo: "default" is not exported by .*all\.js/],
  [
    "{ game: './all.js#Go', bot: './all.js#Go' }",
    'The bot of go, all.js#Go, must be a Strategy, but its type is object',
  ],
  [
    "{ game: './all.js#Go', card: './all.js#card' }",
    'must be a CardParts, but it lacks the functions blurb, Picture',
  ],
  [
    "{ game: './all.js#Go', bot: './page.js' }",
    /threw while it was loading. ReferenceError: window[^]*page.js:1/,
  ],
  ["{ game: './all.js#Go', analysis: './all.js' }", 'A review needs both'],
] as const)('games: [%s] is refused with its cause', async ([games, message]) => {
  await expect(project(games).run('build')).rejects.toThrow(message);
});

test('a game is prerendered if it can be, and one that needs a browser costs only its own board', async () => {
  const { site, run } = project(
    "{ game: './all.js#Go' }, { game: './all.js#Hex', bot: './all.js#strategy', view: './page.js' }",
  );
  await run('build');
  const server = await startWorkerd({
    data: join(site, 'data'),
    worker: siteWorker(site),
    onLine: () => {},
  });
  onTestFinished(() => server.stop());
  const page = async (path: string) => (await fetch(server.url + path)).text();
  const invitation = async (game: string) => {
    const created = await fetch(`${server.url}/games/${game}/create`, {
      method: 'POST',
      body: '{}',
    });
    return page(`/m/${(await created.json()).matchID}`);
  };
  expect(await invitation('hex')).toContain('<h1>A game of Hex awaits you</h1>');
  expect(await invitation('go')).toContain('name="seat"');
  expect(await page('/')).toContain('<h2>Hex</h2>');
});
