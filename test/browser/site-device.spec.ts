// Seats that the cookie keeps, and "Your matches".
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, chooseFromMenu, createMatch, inviteTo, sitDown, status } from './site-helpers';

const list = (page: Page) => page.getByRole('region', { name: 'Your matches' });
const rows = (page: Page) => list(page).getByRole('listitem').getByRole('link');
const firstRegion = (page: Page) => page.getByRole('region').first();

/** Resolves once the page has linked a seat to its cookie. */
const linked = (page: Page) =>
  page.waitForResponse(
    async (response) =>
      response.url().includes('/api/device/seats/') && 'summary' in (await response.json()),
  );

/** Deletes what scripts have stored, as Safari does, from a page that runs none of them. */
async function wipeStorage(page: Page) {
  await page.goto(new URL('/games', page.url()).href);
  await page.evaluate(() => localStorage.clear());
}

/** A running match, made through the Lobby API. Returns its first seat. */
async function startMatch(page: Page, opponent: string) {
  const matchID = (await createMatch(page, 'ringo')).split('/').at(-1);
  const join = async (playerName: string) =>
    (await page.request.post(`/games/ringo/${matchID}/join`, { data: { playerName } })).json();
  const { playerCredentials: credentials } = await join('Ada');
  await join(opponent);
  return { matchID, playerID: '0', credentials };
}

test('a seat and the list outlive the loss of storage, also over plain http', async ({
  page,
  newPerson,
  server,
}) => {
  const [link] = await Promise.all([inviteTo(page, 'Ringo', {}, server.insecureUrl), linked(page)]);
  const ben = await newPerson();
  await sitDown(ben, link, 'Ben');
  expect(await page.evaluate(() => document.cookie)).toBe('');

  await wipeStorage(page);
  await page.goto(link);
  await playMove(page, 'b5', 'b4');
  await expect(status(ben)).toContainText('Your turn');

  await wipeStorage(page);
  await page.goto(server.insecureUrl);
  await expect(rows(page)).toHaveText([/against Ben.*Their turn/]);
  await expect(firstRegion(page)).toHaveAccessibleName('Your matches');
  await page.context().clearCookies();
  await rows(page).click();
  await chooseFromMenu(page, 'Resign');
  await button(page.getByRole('dialog'), 'Resign').click();
  await button(ben, 'Rematch').click();
  await expect(button(page, 'Accept rematch')).toBeVisible();
  await page.goBack();
  await expect(rows(page)).toHaveText([/against Ben.*\d.*Rematch offered to you.*Lost/]);
  await expect(firstRegion(page)).toHaveAccessibleName('Your matches');
});

test('a dozen stored seats are linked once, then cost one request, and show in an outage', async ({
  page,
}) => {
  const seats = [];
  for (let count = 0; count < 12; count++) seats.push(await startMatch(page, `Rival ${count}`));
  const refused = { ...(await startMatch(page, 'Nobody')), credentials: 'wrong' };
  await page.goto('/games');
  await page.evaluate(
    (value) => localStorage.setItem('tavolo:seats', JSON.stringify({ version: 1, value })),
    [refused, ...seats],
  );
  await page.goto('/');
  await expect(rows(page)).toHaveCount(12);

  const requests: string[] = [];
  page.on('request', (request) => requests.push(new URL(request.url()).pathname));
  await page.reload({ waitUntil: 'networkidle' });
  await expect(rows(page)).toHaveCount(12);
  expect(requests.filter((path) => path.startsWith('/api/')).toSorted()).toEqual([
    '/api/device/matches',
    '/api/tables',
  ]);

  await page.route('/api/**', (route) => route.abort());
  await page.reload();
  await expect(list(page)).toContainText('The server cannot be reached');
  await expect(rows(page)).toHaveCount(12);
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(list(page)).not.toContainText('The server cannot be reached');
});

test('a pasted seat link opens, and the list follows that match in another tab', async ({
  page,
  context,
  baseURL,
}) => {
  const { matchID, credentials } = await startMatch(page, 'Ben');
  const link = `${baseURL}/m/${matchID}`;
  await page.goto('/open');
  const field = page.getByLabel('Or paste it here');
  await field.fill(`https://elsewhere.example/m/${matchID}`);
  await button(page, 'Open').click();
  await expect(page.getByRole('alert')).toContainText('no link to a match');
  await field.fill(`Here it is: ${link}#seat=0&key=${credentials}. Good luck!`);
  await Promise.all([button(page, 'Open').click(), linked(page)]);
  await expect(page).toHaveURL(link);

  const home = await context.newPage();
  await home.goto('/');
  await expect(rows(home)).toHaveText([/Your turn/]);
  await playMove(page, 'b5', 'b4');
  await expect(rows(home)).toHaveText([/Their turn/]);
  await home.reload({ waitUntil: 'networkidle' });
  await expect(rows(home)).toHaveText([/Their turn/]);

  await home.goto('/open');
  await home.getByLabel('Or paste it here').fill(`(${link})`);
  await button(home, 'Open').click();
  await expect(home).toHaveURL(link);
});

test('a match that is deleted from the history stays gone when its own tab connects again', async ({
  page,
  context,
  server,
}) => {
  const { matchID, credentials } = await startMatch(page, 'Ben');
  await Promise.all([page.goto(`/m/${matchID}#seat=0&key=${credentials}`), linked(page)]);
  await chooseFromMenu(page, 'Abort the match');
  await button(page.getByRole('dialog'), 'Abort the match').click();
  await expect(button(page, 'Rematch')).toBeVisible();

  const history = await context.newPage();
  await history.goto('/history');
  await button(history, 'Delete').click();
  await button(history.getByRole('dialog'), 'Delete').click();
  await expect(history.getByText('No games yet')).toBeVisible();
  await server.stop();
  await expect(button(page, 'Rematch')).toHaveCount(0);
  await server.start();
  await expect(button(page, 'Rematch')).toBeVisible();
  await history.reload();
  await expect(history.getByText('No games yet')).toBeVisible();
});
