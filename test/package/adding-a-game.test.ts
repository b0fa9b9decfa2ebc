// Follows docs/making-games/add-a-game.md, by applying its code blocks to the packed site.
import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { chromium, expect as expectPage } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import config from '../../playwright.config';
import { spawnServer } from '../../lab/harness/process';
import { button, inviteTo, status } from '../browser/site-helpers';
import { TARBALL } from './support/project';

const guide = readFileSync('docs/making-games/add-a-game.md', 'utf8');
/** A paragraph that starts with a file's name, and the code block after it. */
const FILE_BLOCKS = /^`([\w/]+\.tsx?)` (?:.+\n)+\n```(\w+)\n([^]+?)```/gm;

/** Applies a diff whose hunks have no line numbers. A hunk that only adds lines goes at the top. */
function applyDiff(source: string, diff: string) {
  return diff.split('@@\n').reduce((code, hunk) => {
    const textWithout = (sign: string) =>
      hunk.replace(new RegExp(`^[${sign}].*\n`, 'gm'), '').replace(/^./gm, '');
    expect(code).toContain(textWithout('+'));
    return code.replace(textWithout('+'), textWithout('-'));
  }, source);
}

test('the guide’s game is added to the packed site, and played online against its bot', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const site = join(folder, 'package');
  // Under Vitest's own NODE_ENV, Vite would make a development build.
  const env = { ...process.env, NODE_ENV: 'production', PORT: '0', TMPDIR: folder };
  execSync(`tar -xzf "${TARBALL}" -C "${folder}"`);
  // Borrows the installed packages. `--ignore-scripts`, below, stops the build from installing again.
  symlinkSync(resolve('node_modules'), join(site, 'node_modules'));

  for (const [, name, kind, code] of guide.matchAll(FILE_BLOCKS)) {
    const file = join(site, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, kind === 'diff' ? applyDiff(readFileSync(file, 'utf8'), code) : code);
  }
  execSync('npx tsc -p client && npx tsc -p worker && npm run --ignore-scripts build', {
    cwd: site,
    env,
    stdio: 'inherit',
  });
  const server = await spawnServer(process.execPath, ['dist/command/tavolo.js', 'serve'], {
    cwd: site,
    env,
  });
  onTestFinished(() => server.kill());

  const browser = await chromium.launch(config.use?.launchOptions);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({
    baseURL: server.url,
    locale: 'en-GB',
    serviceWorkers: 'block',
  });
  await inviteTo(page, 'Nim');
  await button(page, 'Seat a bot').click();
  expect(await page.title()).toContain('Nim');
  for (let sticks = 13; sticks > 0;) {
    await button(page, `Take ${sticks % 4}`).click();
    const left = sticks - (sticks % 4);
    if (left === 0) break;
    const replies = [1, 2, 3].map((count) => left - count).join('|');
    await expectPage(status(page)).toHaveText(
      new RegExp(`Your turn Sticks left: (${replies})\\.`),
      { timeout: 60_000 },
    );
    sticks = Number(/\d+/.exec(await status(page).innerText()));
  }
  await expectPage(status(page)).toHaveText('You win The last stick is taken.', {
    timeout: 60_000,
  });
});
