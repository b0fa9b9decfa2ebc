import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, moveList, status } from './site-helpers';

async function install(page: Page, url: string) {
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

test('the home page’s first load is at most 50 kB gzipped, and holds no game', async ({
  newPerson,
  baseURL,
}) => {
  const page = await newPerson({ serviceWorkers: 'block' });
  const bodies: Promise<Buffer>[] = [];
  page.on('response', (response) => bodies.push(response.body()));
  await page.goto(baseURL!, { waitUntil: 'networkidle' });
  await expect(button(page, 'Play with a friend').first()).toBeVisible();

  const loaded = await Promise.all(bodies);
  const bytes = loaded.reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`First load: ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThanOrEqual(50_000);
  expect(loaded.join()).not.toContain('INVALID_MOVE');
});

test('every page carries a policy without unsafe sources', async ({ request }) => {
  for (const path of ['/', '/play/ringo', '/rules/carrom', '/m/unknown']) {
    const response = await request.get(path, { headers: { 'Sec-Fetch-Mode': 'navigate' } });
    const policy = response.headers()['content-security-policy'];
    expect(policy, path).toContain("default-src 'none'");
    expect(policy, path).not.toContain('unsafe');
  }
});

test.describe('as a web app', () => {
  test.use({ serviceWorkers: 'allow' });

  test('it can be installed, and after one visit plays offline', async ({
    page,
    context,
    server,
  }) => {
    await install(page, '/');
    const devTools = await context.newCDPSession(page);
    const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

    await server.stop();
    await page.goto('/play/ringo?mode=bot&level=1');
    await playMove(page, 'b5', 'b4');
    await expect(moveList(page)).toHaveCount(2);
    await page.goto('/play/carrom?mode=device');
    await expect(status(page)).toContainText('Player 1 to play');

    await page.goto('/');
    await button(page, 'Play with a friend').first().click();
    await expect(page.getByRole('alert')).toHaveText('There is no connection to the server.');
  });

  test('an update waits until no tab is in a game', async ({ page, context, baseURL }) => {
    // The site, with a service worker whose bytes change as a new release's do.
    let release = 1;
    const site = createServer(async (request, response) => {
      const asset = await fetch(baseURL! + request.url);
      const body = Buffer.from(await asset.arrayBuffer());
      response.writeHead(asset.status, { 'Content-Type': asset.headers.get('Content-Type') ?? '' });
      response.end(request.url === '/sw.js' ? `${body.toString()}\n// ${release}` : body);
    });
    await new Promise<void>((resolve) => site.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
    const waiting = (tab: Page) =>
      tab.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null);

    await install(page, `${url}/play/ringo?mode=device`);
    await playMove(page, 'b5', 'b4');
    await page.evaluate('window.sameDocument = true');
    release = 2;
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await expect.poll(() => waiting(page)).toBe(true);

    const other = await context.newPage();
    await other.goto(url, { waitUntil: 'networkidle' });
    await playMove(page, 'b1', 'b2');
    expect(await waiting(page)).toBe(true);
    expect(await page.evaluate('window.sameDocument')).toBe(true);

    const reloaded = page.waitForEvent('load');
    await page.getByRole('link', { name: 'All games' }).click();
    await reloaded;
    expect(await waiting(page)).toBe(false);
    site.closeAllConnections();
    site.close();
  });
});
