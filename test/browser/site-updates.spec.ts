// An open page and a new build of its site.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { siteWorker, startWorkerd } from '../../cli/serve/workerd';
import { expect, test } from './fixtures';
import { cell, openingMoves, playMove } from './ringo-helpers';
import { button, inviteTo, moveList, sitDown, status } from './site-helpers';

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

test('a match takes up a deploy that kept its socket, once no move is in the making, and keeps a typed line', async ({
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
  await expect.poll(loads).toBe(1);
  await expect(ada.getByLabel('Message')).toHaveValue('Good g');
  await playMove(ben, 'd1', 'd2');
  await expect(moveList(ada)).toHaveCount(4);
});

test('a refused move reloads the page, which then asks for the move again', async ({
  page: ada,
  newPerson,
}) => {
  let isRenamed = false;
  await ada.routeWebSocket(/socket$/, (client) => {
    const server = client.connectToServer();
    client.onMessage((frame) =>
      server.send(isRenamed ? String(frame).replace('"name":"move"', '"name":"old"') : frame),
    );
  });
  const ben = await newPerson();
  await sitDown(ben, await inviteTo(ada, 'Ringo'));
  await openingMoves({ ada, ben });
  const loads = countLoads(ada);
  await deploy(ada);
  isRenamed = true;
  await playMove(ada, 'c5', 'c4');
  await expect(status(ada)).toContainText('Tavolo was updated. Make your move again.');
  expect(loads()).toBe(1);
  isRenamed = false;
  await playMove(ada, 'c5', 'c4');
  await expect(moveList(ben)).toHaveCount(3);
  await expect(status(ada)).not.toContainText('updated');
});

for (const [part, name] of [
  ['a worker', 'Hint'],
  ['a script', 'Menu'],
]) {
  test(`a local game reloads when a rebuild has removed ${part}`, async ({ page, baseURL }) => {
    await page.goto('/play/ringo?mode=device');
    await playMove(page, 'b5', 'b4');
    await expect(button(page, 'Hint')).toBeEnabled();
    const loads = countLoads(page);
    await deploy(page);
    await page.context().route(`${baseURL}/assets/*`, (route) => route.abort(), { times: 1 });
    await button(page, name).click();
    await expect.poll(loads).toBe(1);
    await expect(moveList(page)).toHaveCount(1);
  });
}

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
      await expect(status(page)).toContainText('If the server was down, the time is given back.');
      server = await serve('bump', server.port);
      await expect(move(watcher, 'bump 2')).toBeVisible();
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
