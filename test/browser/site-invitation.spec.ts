import type { Page, Route } from '@playwright/test';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, chooseFromMenu, createMatch, inviteTo, moveList, sitDown } from './site-helpers';

/**
 * Allows the page two round trips. The entry script is held back until the document is parsed, so
 * no code has run by then: what the document did not name itself gets no answer, nor does a socket.
 */
async function openInTwoTrips(page: Page, link: string): Promise<void> {
  const held: Route[] = [];
  await page.routeWebSocket(/socket/, () => {});
  await page.route(/\/assets\/|\/api\//, (route) => void held.push(route));
  await page.goto(link, { waitUntil: 'commit' });
  await page.waitForSelector('body', { state: 'attached' });
  const named = await page
    .locator('script[src], link[href*="/assets/"]:not([disabled]), link[as]')
    .evaluateAll((tags) => tags.map((tag) => tag['src'] ?? tag['href']));
  const asked = () => held.map((route) => route.request().url());
  await expect.poll(asked).toEqual(expect.arrayContaining(named));
  await Promise.all(held.map((route) => route.continue()));
}

for (const game of ['ringo', 'carrom']) {
  test(`an invitation to ${game} takes two round trips, and needs no socket`, async ({ page }) => {
    const link = await createMatch(page, game);
    await openInTwoTrips(page, link);
    await page.getByLabel('Your name').fill('Ben');
    await page.locator('button[name="seat"][value="1"]').click();
    await expect(page.getByLabel('Link to the match')).toHaveValue(link);
    const table = await (await page.request.get(link.replace('/m/', '/api/matches/'))).json();
    expect(table.seats[1].name).toBe('Ben');
  });
}

test('a match under way opens in two round trips too, and never from an old table', async ({
  page: ada,
  newPerson,
}) => {
  const [ben, returning, watcher] = [await newPerson(), await newPerson(), await newPerson()];
  const link = await inviteTo(ada, 'Ringo');
  // Without a socket, only what the page loads can tell it that the seat has been taken.
  await returning.routeWebSocket(/socket/, () => {});
  await returning.goto(link);
  await expect(button(returning, 'Sit down')).toBeVisible();
  await returning.getByRole('link', { name: 'All games' }).click();

  await sitDown(ben, link);
  await playMove(ada, 'b5', 'b4');
  await expect(moveList(ben)).toHaveCount(1);
  await returning.goBack();
  await expect(moveList(returning)).toHaveCount(1);

  await returning.goto('/rules/ringo');
  await playMove(ben, 'b1', 'b2');
  await expect(moveList(ada)).toHaveCount(2);
  await returning.goBack();
  await expect(moveList(returning)).toHaveCount(2);

  await openInTwoTrips(watcher, link);
  await expect(moveList(watcher)).toHaveCount(2);
});

test('links open with text stuck to them, and leave a clean address', async ({
  page,
  newPerson,
}) => {
  const link = await inviteTo(page, 'Ringo');
  const other = await newPerson();
  for (const [sent, left] of [
    [`${link}).%E2%80`, link],
    [`${link}?lang=it…&fbclid=1`, `${link}?lang=it`],
  ]) {
    await other.goto(sent);
    await expect(button(other, 'Sit down')).toBeVisible();
    await expect(other).toHaveURL(left);
  }

  await chooseFromMenu(page, 'Move your seat to another device');
  await other.goto(`${await page.getByRole('dialog').getByRole('textbox').inputValue()}thanks!`);
  await expect(other.getByLabel('Link to the match')).toBeVisible();
  await expect(other).toHaveURL(link);

  await other.goto('/rules/ringo.%');
  await expect(other.getByRole('heading', { level: 1 })).toHaveText('Ringo: how to play');
  await expect(other).toHaveURL('/rules/ringo');
  await other.goto('/play/carrom?position=q0_0w90_88b40_300).');
  await expect(other).toHaveURL(/position=q0_0w90_88b40_300&saved=/);
});

test.describe('from the stored page', () => {
  test.use({ serviceWorkers: 'allow' });

  test('a link with text stuck to it opens as well', async ({ page, context }) => {
    const link = await createMatch(page, 'ringo');
    await page.goto(link);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.route('**/m/**', (route) => route.abort());
    const response = await page.goto(`${link}”%`);
    expect(await response!.text()).not.toContain('application/json');
    await expect(page.locator('button[name="seat"]').first()).toBeVisible();
    await expect(page).toHaveURL(link);
  });
});
