// A project with a toolchain of its own, taken as it is by `tavolo init` and `tavolo build`.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { siteWorker, startWorkerd } from '../../cli/serve/workerd';
import { writeApp } from '../author/app';
import { expect, test } from './fixtures';
import { button, openWithoutScript, PHONE } from './site-helpers';

test.use(PHONE);

test('a project’s board is built and run as in its own app', async ({ page }) => {
  const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
  const tavolo = (command: string) =>
    execFileSync(process.execPath, [resolve('dist/command/tavolo.js'), command], {
      cwd: folder,
      env: { ...process.env, TOKEN: 'secret-in-the-shell' },
      stdio: 'pipe',
    });
  writeApp(folder);
  tavolo('init');
  expect(() => tavolo('init')).toThrow('There is a tavolo.config.ts already');
  tavolo('build');

  const site = join(folder, 'site');
  const holding = (text: RegExp) =>
    globSync('**', { cwd: site, dot: true }).filter((path) =>
      text.test(readFileSync(join(site, path), 'utf8')),
    );
  expect(holding(/secret-(in|and)-|The app’s own page/)).toEqual([]);
  expect(holding(/--marked/).toSorted()).toEqual([
    expect.stringMatching(/\.css$/),
    'worker/prerender.js',
  ]);
  expect(existsSync(join(folder, 'written.txt'))).toBe(false);

  const server = await startWorkerd({ data: join(folder, 'data'), worker: siteWorker(site) });
  try {
    const release = await openWithoutScript(page, `${server.url}/play/count?players=3`);
    await expect.poll(() => page.frames()).toHaveLength(2);
    await expect(page.frames()[1].locator('p')).toHaveCSS('color', 'rgb(1, 2, 3)');
    await page.frames()[1].getByRole('textbox').fill('early');
    await release();
    const board = page.frameLocator('iframe');
    await expect(board.locator('p')).toHaveText('Hello Ann v7 Play on dark child,parent');
    await expect(board.locator('p')).toHaveCSS('color', 'rgb(1, 2, 3)');
    await expect(board.getByRole('textbox')).toHaveValue('EARLY');
    await expect(page.locator('body')).not.toHaveCSS('color', 'rgb(1, 2, 3)');
    const widths = () =>
      board.locator('img, svg').evaluateAll((all) => all.map((each) => each.clientWidth));
    await expect.poll(widths).toEqual([9, 9, 7, 9]);
    await board.getByText('Add to 0').click();
    await expect(board.getByText('Add to 1')).toBeVisible();

    const shownWidth = async () => (await board.locator('main').boundingBox())!.width;
    await expect.poll(shownWidth).toBeGreaterThan(900);
    await button(page, 'Whole board').click();
    await expect.poll(shownWidth).toBeLessThanOrEqual(PHONE.viewport.width);
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
});
