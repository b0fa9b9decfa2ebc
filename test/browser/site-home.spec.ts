import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, chooseFromMenu, status } from './site-helpers';

const TALL_PHONE = { viewport: { width: 390, height: 844 } };
test.use(TALL_PHONE);

/** How many controls can be seen without scrolling: those of the open dialog, if there is one. */
function countControls(page: Page): Promise<number> {
  return page.evaluate(() => {
    const root = document.querySelector('dialog[open]') ?? document;
    const controls = root.querySelectorAll('a[href], button, input, select, textarea, summary');
    return [...controls].filter((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
      return control.checkVisibility() && control.contains(onTop);
    }).length;
  });
}

test('a newcomer meets few controls, the friend attacks, and the history challenges again', async ({
  page: ada,
  newPerson,
}) => {
  await ada.goto('/');
  await expect(ada.getByRole('link', { name: 'Ringo puzzle' })).toBeInViewport({ ratio: 1 });
  expect(await countControls(ada), 'the home page').toBeLessThan(12);

  await button(ada, 'Options').first().click();
  await expect(ada.getByRole('radio', { name: /^Classic about 7 min/ })).toBeChecked();
  expect(await countControls(ada), 'the options').toBeLessThan(8);
  await button(ada, 'Done').click();

  await button(ada, 'Play with a friend').first().click();
  await expect(ada.getByText('Your guest gets the stronger side: Attackers.')).toBeVisible();
  expect(await countControls(ada), 'the maker’s invitation').toBeLessThan(12);

  const [ben, link] = [await newPerson(TALL_PHONE), ada.url()];
  await ben.goto(link);
  await expect(ben.getByText('You play Attackers, the stronger side.')).toBeVisible();
  expect(await countControls(ben), 'the guest’s invitation').toBeLessThan(10);
  await button(ben, 'Sit down').click();
  await playMove(ben, 'b5', 'b4');
  await playMove(ada, 'b1', 'b2');

  await button(ada, 'Menu').click();
  await expect(button(ada, 'Resign')).toBeVisible();
  expect(await countControls(ada), 'the menu').toBeLessThan(11);
  await button(ada, 'Resign').click();
  await button(ada, 'Resign').click();
  await expect(button(ben, 'Rematch')).toBeVisible();

  await ada.goto('/history');
  await button(ada, 'Challenge again').click();
  await expect(status(ada)).toContainText(/Rematch offered.*Waiting for .* to accept/);
  await ben.goto('/history');
  await button(ben, 'Accept').click();
  await expect(status(ada)).toContainText('Your turn');
  await expect(ada).toHaveURL(ben.url());
  expect(ada.url()).not.toContain(link);
});

test('a preset and the players’ names are remembered at one device', async ({ page }) => {
  await page.goto('/');
  await button(page, 'Options').first().click();
  await page.getByRole('radio', { name: /^Even/ }).check();
  await page.reload();
  await expect(page.getByRole('region', { name: 'Ringo' })).toContainText('Even');
  await page.getByRole('link', { name: 'On this device' }).first().click();
  await expect(page).toHaveURL(/attackers=6/);

  await chooseFromMenu(page, 'Players’ names');
  await page.getByLabel('Player 1').fill('Ada');
  await page.getByLabel('Player 2').fill('Ben');
  await page.keyboard.press('Enter');
  await playMove(page, 'b5', 'b4');
  await expect(status(page)).toContainText('Ben to play');
  await page.getByRole('link', { name: 'All games' }).click();
  await expect(page.getByRole('region', { name: 'Your matches' })).toContainText('Ada, Ben');
  await page.getByRole('link', { name: 'On this device' }).first().click();
  await expect(status(page)).toContainText('Ada to play');
});

test('two people who look for anyone at the same moment meet', async ({ page, newPerson }) => {
  const people = [page, await newPerson()];
  for (const person of people) {
    // Neither sees the other's table, until both have opened one.
    await person.route('**/api/tables', (route) => route.fulfill({ json: { tables: [] } }));
    await person.goto('/');
    await button(person, 'Ringo with anyone').click();
    await expect(person.getByRole('heading', { name: 'Waiting for an opponent' })).toBeVisible();
    await expect(button(person, 'Seat a bot')).toBeVisible();
  }
  await Promise.all(people.map((person) => person.unroute('**/api/tables')));
  for (const person of people) await expect(status(person)).toContainText(/turn|to play/);
  expect(people[0].url()).toBe(people[1].url());
});

test('a home page that awaits nobody asks ever less often, and then stops', async ({ page }) => {
  await page.addInitScript(() => {
    const asked: string[] = [];
    const realFetch = fetch;
    const lists = { ok: true, json: async () => ({ tables: [], matches: [] }) };
    // Answered within the page, so that the clock never runs ahead of a reply.
    const stub = async (path: string, init: RequestInit) =>
      path.startsWith('/api/') ? asked.push(path) && lists : realFetch(path, init);
    Object.assign(window, { asked, fetch: stub });
  });
  const asked = (path: string) =>
    page.evaluate(`asked.filter((each) => each === '${path}').length`);
  await page.clock.install();
  await page.goto('/');
  await expect.poll(() => asked('/api/tables')).toBe(1);
  await page.clock.runFor(20 * 60_000);
  expect([await asked('/api/tables'), await asked('/api/device/matches')]).toEqual([7, 1]);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  expect(await asked('/api/tables')).toBe(8);
});
