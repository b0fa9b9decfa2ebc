import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { Deployment } from './deployment';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import {
  button,
  chooseFromMenu,
  inviteTo,
  moveList,
  openMenu,
  sitDown,
  status,
} from './site-helpers';

async function install(page: Page, url: string) {
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

const releaseOf = (page: Page) => page.locator('script[type=module]').getAttribute('src');

/** A page comes from the cache until the service worker has heard of the new release. */
async function openRelease(page: Page, url: string, release: number) {
  await expect(async () => {
    await page.goto(url);
    await page.evaluate(() => navigator.serviceWorker.ready.then((own) => void own.update()));
    expect(await releaseOf(page)).toContain(`/release-${release}/`);
  }).toPass({ timeout: 30_000 });
}

test('the home page’s first load is 35 kB gzipped, and 7 kB of pictures, and holds no game', async ({
  newPerson,
  baseURL,
}) => {
  const page = await newPerson({ serviceWorkers: 'block' });
  const bodies: Promise<Buffer>[] = [];
  const pictures: Promise<Buffer>[] = [];
  page.on('response', (response) =>
    (response.url().includes('/pictures/') ? pictures : bodies).push(response.body()),
  );
  await page.goto(baseURL!, { waitUntil: 'networkidle' });
  await expect(button(page, 'Play with a friend').first()).toBeVisible();

  const loaded = await Promise.all(bodies);
  const weigh = (files: Buffer[]) => files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  console.log(`First load: ${weigh(loaded)} bytes gzipped`);
  expect(weigh(loaded)).toBeLessThanOrEqual(35_000);
  expect(weigh(await Promise.all(pictures))).toBeLessThanOrEqual(7000);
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

  // Not Page.getInstallabilityErrors: the headless shell finds none in any page.
  test('its manifest has what installing takes', async ({ page, context, baseURL }) => {
    await page.goto('/');
    const devTools = await context.newCDPSession(page);
    const { errors, manifest } = await devTools.send('Page.getAppManifest');
    expect(errors).toEqual([]);
    expect(manifest).toMatchObject({
      name: 'Tavolo',
      display: 'kStandalone',
      startUrl: `${baseURL}/`,
    });
    for (const size of ['192x192', '512x512']) {
      const decoded = await page.evaluate(
        async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          return `${image.naturalWidth}x${image.naturalHeight}`;
        },
        manifest.icons?.find(({ sizes }) => sizes === size)?.url,
      );
      expect(decoded).toBe(size);
    }
  });

  test('after one visit it plays offline', async ({ page, server }) => {
    await install(page, '/');
    await server.stop();
    await page.goto('/play/ringo?mode=bot&level=1');
    await playMove(page, 'b5', 'b4');
    await expect(moveList(page)).toHaveCount(2);
    await page.goto('/play/carrom?mode=device');
    await expect(status(page)).toContainText('Player 1 to play');
    // Nothing stays of the stored frame.
    await page.goto('/learn/ringo/daily');
    await expect(page.locator('.ringo-board')).toBeVisible();
    await expect(page.getByRole('main')).toHaveCount(1);

    await page.goto('/');
    await button(page, 'Play with a friend').first().click();
    await expect(page.getByRole('alert')).toHaveText('There is no connection to the server.');
  });

  test('a finished match stays with its players, seen or not, when the host has it no more', async ({
    page,
    newPerson,
    server,
  }) => {
    await install(page, '/');
    const link = await inviteTo(page, 'Ringo');
    const ben = await newPerson({ serviceWorkers: 'block' });
    await sitDown(ben, link, 'Ben');
    await playMove(page, 'b5', 'b4');
    await playMove(ben, 'b1', 'b2');
    await expect(moveList(page)).toHaveCount(2);
    await page.goto('/rules/ringo');
    await chooseFromMenu(ben, 'Resign');
    await button(ben.getByRole('dialog'), 'Resign').click();
    await expect(status(ben)).toContainText('You resigned');
    await expect(async () => {
      await page.goto('/history', { waitUntil: 'networkidle' });
      await expect(page.locator('.match-link')).toHaveText([/against Ben.*Won/], { timeout: 100 });
    }).toPass();

    for (const player of [page, ben]) {
      const [data] = await player.evaluate(() => JSON.parse(localStorage['tavolo:seats']).value);
      await player.request.post(`/games/ringo/${data.matchID}/leave`, { data });
    }
    await ben.goto(link);
    await expect(ben).toHaveURL(/saved=/);
    await expect(status(ben)).toContainText('Ben resigned');

    await server.stop();
    await page.goto('/history');
    await page.getByRole('link', { name: 'Review' }).click();
    await expect(page.getByRole('slider')).toBeVisible();
    await page.goto(link);
    await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);
  });

  test('a new release comes with a later page, and games go on in theirs', async ({
    page,
    context,
    baseURL,
  }) => {
    await using site = await Deployment.of(baseURL!);
    const game = `${site.url}/play/ringo?mode=bot&level=1`;
    await install(page, game);

    site.release = 2;
    const later = await context.newPage();
    await openRelease(later, game, 2);
    await expect(status(later)).toContainText('Your turn');
    // It fetches every file of the release, one after another.
    const waiting = async () => (await navigator.serviceWorker.ready).waiting?.state;
    await expect.poll(() => later.evaluate(waiting), { timeout: 120_000 }).toBe('installed');

    // Neither tab has loaded all of its settings yet, and the server no longer has them.
    site.release = 3;
    for (const tab of [later, page]) {
      await playMove(tab, 'b5', 'b4');
      await expect(moveList(tab)).toHaveCount(2);
      await openMenu(tab, 'Settings');
      await expect(tab.getByRole('group', { name: /Confirm/ })).toBeVisible();
    }
    expect(await releaseOf(page)).toContain('/release-1/');
    expect(await releaseOf(later)).toContain('/release-2/');

    await openRelease(page, page.url(), 3);
    await expect(moveList(page)).toHaveCount(2);
  });

  test('pages open from the cache, which also stands in at a reload if the server fails or is silent', async ({
    page,
    baseURL,
  }) => {
    await using site = await Deployment.of(baseURL!);
    await install(page, site.url);
    site.release = 2;
    await page.goto(`${site.url}/rules/ringo`);
    expect(await releaseOf(page)).toContain('/release-1/');
    await page.reload();
    expect(await releaseOf(page)).toContain('/release-2/');
    for (const outage of ['failing', 'silent'] as const) {
      site.outage = outage;
      await page.goto(`${site.url}/rules/ringo`);
      await page.reload();
      await expect(page.getByRole('heading', { level: 1 })).toContainText('Ringo');
    }
  });
});
