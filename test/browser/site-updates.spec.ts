// An open page and a new build of its site.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { siteWorker, startWorkerd } from '../../tools/serve/workerd';
import { expect, test } from './fixtures';
import { cell, openingMoves, playMove } from './ringo-helpers';
import { inviteTo, moveList, sitDown, status } from './site-helpers';

/** Returns a function that tells how often the page has been loaded since. */
function countLoads(page: Page): () => number {
  let loads = 0;
  page.on('load', () => loads++);
  return () => loads;
}

/** From now on the page is told of another build, with no socket dropped. A reload brings the same one. */
async function deploy(page: Page): Promise<void> {
  await page.route('**/?build', (route) =>
    route.fulfill({ body: '<script src="/assets/new.js">' }),
  );
}

/** Skips to the page's next look for a build, and gives it the time to act on what it finds. */
async function passAMinute(page: Page): Promise<void> {
  // The script that looks may still be loading.
  await expect(async () => {
    const answered = page.waitForResponse('**/?build', { timeout: 1000 });
    await Promise.all([answered, page.clock.fastForward(60_000)]);
  }).toPass();
  await page.waitForTimeout(1500);
}

test('a match takes up a deploy that kept its socket, once no move or line is in the making', async ({
  page: ada,
  newPerson,
}) => {
  const ben = await newPerson();
  await ada.setViewportSize({ width: 1440, height: 1000 });
  await ada.clock.install();
  await sitDown(ben, await inviteTo(ada, 'Ringo'));
  await openingMoves({ ada, ben });
  const loads = countLoads(ada);
  await cell(ada, 'c5').click();
  await deploy(ada);
  await passAMinute(ada);
  expect(loads(), 'with a piece selected').toBe(0);

  await ada.getByLabel('Message').fill('Good g');
  await cell(ada, 'c4').click();
  await expect(moveList(ben)).toHaveCount(3);
  await passAMinute(ada);
  expect(loads(), 'with half a line typed').toBe(0);

  await ada.getByLabel('Message').press('Enter');
  await expect.poll(loads).toBe(1);
  await expect(ada.getByRole('log')).toContainText('Good g');
  await playMove(ben, 'd1', 'd2');
  await expect(moveList(ada)).toHaveCount(4);
});

test('a local game goes on until it is left, and a reload that brings nothing is not repeated', async ({
  page,
}) => {
  await page.clock.install();
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  const loads = countLoads(page);
  await deploy(page);
  await passAMinute(page);
  expect(loads()).toBe(0);

  await page.locator('a[href="/"]').first().click();
  await expect.poll(loads).toBe(1);
  await passAMinute(page);
  expect(loads()).toBe(1);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('after a rebuild that renames a move, open tabs play on', async ({
    page,
    newPerson,
  }, info) => {
    const [game, board, site] = ['game.js', 'Board.jsx', 'site'].map((name) =>
      info.outputPath(name),
    );
    mkdirSync(info.outputPath(), { recursive: true });
    const serve = (move: string, port?: number) => {
      writeFileSync(
        game,
        `export default { name: 'count', minPlayers: 2, maxPlayers: 2, setup: () => ({ n: 0 }),
          turn: { maxMoves: 1 }, moves: { ${move}: ({ G }) => void G.n++ } };`,
      );
      writeFileSync(
        board,
        `export default ({ G, moves }) => <button onClick={() => moves.${move}()}>${move} {G.n}</button>;`,
      );
      const args = ['build', game, '--board', board, '--out', site];
      execFileSync(process.execPath, ['dist/command/tavolo.js', ...args]);
      return startWorkerd({ data: info.outputPath('data'), worker: siteWorker(site), port });
    };
    const move = (tab: Page, name: string) =>
      tab.frameLocator('iframe').getByText(name, { exact: true });

    let server = await serve('add');
    try {
      const body = { numPlayers: 2, clock: { kind: 'bank', seconds: 600, increment: 0 } };
      const created = await page.request.post(`${server.url}/games/count/create`, { data: body });
      const link = `${server.url}/m/${(await created.json()).matchID}`;
      const [ben, watcher] = [await newPerson(), await newPerson()];
      for (const tab of [page, ben]) await sitDown(tab, link);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await expect(status(page)).toContainText('Your turn');
      await move(page, 'add 0').click();
      await move(ben, 'add 1').click();
      await watcher.goto(link);
      await expect(move(watcher, 'add 2')).toBeVisible();

      const loads = countLoads(page);
      await server.stop();
      const noticed = page.waitForResponse('**/?build');
      server = await serve('bump', server.port);
      await expect(move(watcher, 'bump 2')).toBeVisible();
      await noticed;
      await page.waitForTimeout(1500);
      expect(loads(), 'against a running clock').toBe(0);

      await move(page, 'add 2').click();
      await expect(move(page, 'bump 2')).toBeVisible();
      await expect(status(page)).toContainText('Your turn');
      await move(page, 'bump 2').click();
      await expect(move(watcher, 'bump 3')).toBeVisible();
      expect(loads()).toBe(1);
    } finally {
      await server.stop();
    }
  });
});
