import { expect, type Locator, type Page, type Route } from '@playwright/test';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The line that says whose turn it is, what just happened and who won. */
export function status(page: Page): Locator {
  return page.locator('.status [role="status"]');
}

export function moveList(page: Page): Locator {
  return page.locator('.move-list button');
}

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole('button', { name, exact: true });
}

/** Opens the menu, and in it one of its folded parts. */
export async function openMenu(page: Page, part: string): Promise<void> {
  await button(page, 'Menu').click();
  await page.locator('dialog summary', { hasText: part }).click();
}

export async function chooseFromMenu(page: Page, item: string): Promise<void> {
  await button(page, 'Menu').click();
  const more = page.locator('dialog details').last();
  await expect(more).toBeVisible();
  if (await more.getByText(item, { exact: true }).count()) await more.locator('summary').click();
  await button(page.getByRole('dialog'), item).click();
}

/** Opens a game's options on the home page, and unfolds them. */
export async function openOptions(page: Page, game: string): Promise<void> {
  await button(page.getByRole('region', { name: game, exact: true }), 'Options').click();
  const fold = page.getByRole('dialog').locator('details');
  if ((await fold.getAttribute('open')) === null) await fold.locator('summary').click();
}

/** Unless the browser has preferences, chooses the attackers, whom a friend would otherwise get. */
function preferAttackers(): void {
  const key = 'tavolo:preferences:ringo';
  const entry = JSON.stringify({ version: 1, value: { seatChosen: true } });
  try {
    localStorage.setItem(key, localStorage.getItem(key) ?? entry);
  } catch {
    // A test that blocks storage chooses in the options.
  }
}

/**
 * Makes a match from the home page, in which its maker moves first, and returns its link. `options`
 * maps a legend to a choice.
 */
export async function inviteTo(
  page: Page,
  game: string,
  options: Record<string, string> = {},
  home = '/',
): Promise<string> {
  await page.addInitScript(preferAttackers);
  await page.goto(home);
  const tile = page.getByRole('region', { name: game, exact: true });
  for (const [legend, choice] of Object.entries(options)) {
    await openOptions(page, game);
    await page
      .getByRole('group', { name: legend, exact: true })
      .getByLabel(choice, { exact: true })
      .check();
    await button(page, 'Done').click();
  }
  await button(tile, 'Play with a friend').click();
  return page.getByLabel('Link to the match').inputValue();
}

/** Makes an empty match from any create body, such as one with a position, and returns its link. */
export async function createMatch(page: Page, game: string, body: object = {}): Promise<string> {
  const response = await page.request.post(`/games/${game}/create`, {
    data: { numPlayers: 2, unlisted: true, ...body },
  });
  expect(response.status(), await response.text()).toBe(200);
  return new URL(`/m/${(await response.json()).matchID}`, response.url()).href;
}

/** Opens the link and takes the lowest free seat. */
export async function sitDown(page: Page, link: string, name?: string): Promise<void> {
  await page.goto(link);
  if (name) await page.getByLabel('Your name').fill(name);
  const seats = page.locator('button[name="seat"]');
  await expect(seats.first()).toBeVisible();
  const free = await seats.evaluateAll((all) =>
    all.map((seat) => seat.getAttribute('value') ?? ''),
  );
  await page.locator(`button[name="seat"][value="${free.toSorted()[0]}"]`).click();
  await expect(seats).toHaveCount(0);
  // The page connects again as the seat.
  await expect(page.locator('.status', { hasText: 'Connecting' })).toHaveCount(0);
}

/** The record of the local game that the page shows, as the browser's database holds it. */
export function savedRecord(page: Page) {
  return page.evaluate(async () => {
    const result = (request: IDBRequest) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('tavolo'));
    const id = new URLSearchParams(location.search).get('saved');
    const { record } = await result(database.transaction('games').objectStore('games').get(id));
    database.close();
    return record;
  });
}

/**
 * Really hides or shows a page, by minimising its window. Playwright keeps every page visible
 * through its own session with the browser, which only its internals reach.
 */
export async function setHidden(page: Page, hidden: boolean): Promise<void> {
  const own = Reflect.get(page, '_connection').toImpl(page).delegate._mainFrameSession._client;
  await own.send('Emulation.setFocusEmulationEnabled', { enabled: !hidden });
  const { windowId } = await own.send('Browser.getWindowForTarget');
  const bounds = { windowState: hidden ? 'minimized' : 'normal' };
  await own.send('Browser.setWindowBounds', { windowId, bounds });
  await expect.poll(() => page.evaluate(() => document.hidden)).toBe(hidden);
}

/** Opens a page, and holds back its files until the function that it returns is called. */
export async function openWithoutScript(page: Page, url: string): Promise<() => Promise<void>> {
  const held: Route[] = [];
  await page.route('**/assets/*', (route) => void held.push(route));
  await page.goto(url, { waitUntil: 'commit' });
  await expect(page.getByRole('main')).toBeVisible();
  return async () => {
    await Promise.all(held.map((route) => route.continue()));
    await page.unroute('**/assets/*');
  };
}
