// Pages as they are before their script arrives.
import { expect, test } from './fixtures';
import { activeBoard, cell, piece, playMove } from './ringo-helpers';
import {
  button,
  createMatch,
  inviteTo,
  moveList,
  openWithoutScript,
  PHONE,
  sitDown,
} from './site-helpers';

const ANDROID = 'Mozilla/5.0 (Linux; Android 14) Mobile';

test.use({ ...PHONE, userAgent: ANDROID });

test('an invitation is whole in the chosen language and theme, and keeps a name and a tap', async ({
  page,
}) => {
  const link = await createMatch(page, 'ringo');
  const api = link.replace('/m/', '/games/ringo/');
  const data = { playerID: '0', playerName: '<b style="x">$&' };
  const { playerCredentials } = await (await page.request.post(`${api}/join`, { data })).json();
  await page.goto('/');
  await button(page, 'Italiano').click();
  await expect(button(page, 'English')).toBeVisible();
  await page.evaluate(() => (localStorage['tavolo:theme'] = '{"version":1,"value":"dark"}'));

  const release = await openWithoutScript(page, link);
  await expect(page.getByRole('heading', { level: 2 })).toContainText(
    `${data.playerName} ti invita`,
  );
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(26, 22, 19)');
  await expect(page.locator('[data-place=b5]')).not.toHaveCSS('transform', 'none');
  expect(await page.content()).not.toContain(playerCredentials);
  await page.getByLabel('Il tuo nome').fill('Ben');
  await button(page, 'Siediti').tap();
  await release();
  await expect(page.locator('.side-near')).toContainText('Ben');

  // Its player is not shown a visitor's view.
  await openWithoutScript(page, link);
  await expect(page.locator('.board-box')).toHaveCSS('pointer-events', 'none');
  await expect(page.locator('.board-box')).toHaveCSS('filter', /blur/);
  await expect(page.locator('.side-near')).toBeHidden();
});

test('an early tap reaches its button in a layout that the Worker did not expect', async ({
  newPerson,
}) => {
  // It is sent a desktop's page, which lacks the button that comes before the menu's.
  const page = await newPerson({ ...PHONE, userAgent: 'Mozilla/5.0', serviceWorkers: 'block' });
  const release = await openWithoutScript(page, await createMatch(page, 'ringo'));
  await button(page, 'Menu').tap();
  await release();
  await expect(page.getByRole('dialog')).toHaveAccessibleName('Menu');
});

test('the home page is in the browser’s language, and an early move is played on a board that stays', async ({
  newPerson,
  baseURL,
}) => {
  const page = await newPerson({
    ...PHONE,
    userAgent: ANDROID,
    locale: 'it-IT',
    serviceWorkers: 'block',
  });
  await openWithoutScript(page, baseURL!);
  await expect(page.locator('.tile-picture img').first()).not.toHaveJSProperty('naturalWidth', 0);
  const path = await page.getByRole('link', { name: 'Contro un bot' }).first().getAttribute('href');

  const release = await openWithoutScript(page, baseURL! + path);
  const before = await page.locator('.ringo-board').boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (const [type, name] of [
    ['touchStart', 'b5'],
    ['touchMove', 'b4'],
  ] as const) {
    const { x, y, width, height } = (await cell(page, name).boundingBox())!;
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await release();
  await expect(moveList(page).first()).toHaveText('b5-b4');
  expect(await page.locator('.ringo-board').boundingBox()).toEqual(before);

  const releaseCarrom = await openWithoutScript(page, `${baseURL}/play/carrom?mode=device`);
  const parts = ['.carrom', '.carrom-place', '.carrom-wheel', '.carrom-power', '.status'];
  const boxes = () => Promise.all(parts.map((part) => page.locator(part).boundingBox()));
  const early = await boxes();
  await page.getByRole('application').tap();
  await releaseCarrom();
  await expect(page.locator('.carrom-gauge')).toBeAttached();
  expect(await boxes()).toEqual(early);
});

test('an early tap on a puzzle is kept, unless the visitor’s day has another', async ({ page }) => {
  await page.clock.setFixedTime('2026-03-14T12:00Z');
  for (const [query, clicks] of [
    ['?day=2026-03-14', 1],
    ['', 0],
  ] as const) {
    const release = await openWithoutScript(page, `/learn/ringo/daily${query}`);
    await page.locator('[data-cell][aria-label*=attacker]').first().tap();
    const repeated = await page.evaluateHandle(() => {
      const events: Event[] = [];
      addEventListener('click', (event) => events.push(event), true);
      return events;
    });
    await release();
    await expect(activeBoard(page).locator('[aria-label*="can move"]').first()).toBeVisible();
    // A kept tap is repeated in the next task.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    expect(await repeated.evaluate(({ length }) => length)).toBe(clicks);
  }
});

test('a club’s link keeps an early join, and a running match shows its position', async ({
  page,
  newPerson,
}) => {
  const club = await page.request.post('/api/clubs', { data: { name: 'Rooks' } });
  const clubLink = `/c/${(await club.json()).clubID}`;
  const release = await openWithoutScript(page, clubLink);
  await page.getByLabel('Your name').fill('Ben');
  await button(page, 'Join the club').tap();
  await release();
  await expect(page.locator('.club-member')).toHaveText([/Ben.*you/]);

  const maker = await newPerson({ serviceWorkers: 'block' });
  const link = await inviteTo(maker, 'Ringo');
  const releaseMatch = await openWithoutScript(page, link);
  await expect(page.getByLabel('Your name')).toHaveValue('Ben');
  await releaseMatch();
  await sitDown(page, link);
  await playMove(maker, 'b5', 'b4');
  await expect(piece(page, 'b4')).toBeVisible();

  const watcher = await newPerson({ serviceWorkers: 'block' });
  await openWithoutScript(watcher, link);
  await expect(piece(watcher, 'b4')).toBeVisible();

  // A member is not asked to join.
  await openWithoutScript(page, clubLink);
  await expect(page.locator('.club-member')).toContainText('Ben');
  await expect(button(page, 'Join the club')).toBeHidden();
});

test('the home page, the dailies, a puzzle and a club have link previews', async ({ request }) => {
  const club = await request.post('/api/clubs', { data: { name: 'Rooks & "Co"' } });
  for (const [path, title, picture] of [
    ['/', 'Tavolo', 'ringo'],
    ['/learn/ringo/daily?day=2026-03-14', 'Ringo: Puzzle of the day · Mar 14, 2026', 'ringo'],
    ['/learn/ringo/puzzle', 'Ringo: Puzzle', 'ringo'],
    ['/practice/carrom/daily', 'Carrom: Clear the board', 'carrom'],
    [`/c/${(await club.json()).clubID}`, 'Rooks &amp; &quot;Co&quot;', 'ringo'],
  ]) {
    const html = await (await request.get(path)).text();
    expect(html).toContain(`"og:title" content="${title}`);
    expect(html).toMatch(new RegExp(`"og:image" content="[^"]*/previews/${picture}.png"`));
    expect(html).toMatch(/"og:description" content="\w/);
  }
});

test('no page comes as a bare frame', async ({ request }) => {
  const club = await request.post('/api/clubs', { data: { name: 'Rooks' } });
  for (const [path, heading] of [
    ['/history', 'History'],
    ['/transfer', 'Move your progress'],
    ['/review/ringo?saved=x', 'Ringo'],
    ['/play/carrom?saved=x', 'Carrom'],
    ['/m/aaaaaaaaaaaaaaaa', 'There is no match at this link'],
    ['/c/aaaaaaaaaaaaaaaa', 'The club is not available'],
    [`/c/${(await club.json()).clubID}/screen`, 'Rooks'],
  ]) {
    const html = await (await request.get(path)).text();
    expect(/<h1.*?>(.*?)<\/h1>/.exec(html)?.[1], path).toContain(heading);
  }
});

test('a page whose script fails says so, and only the last early tap counts', async ({ page }) => {
  await page.route('**/assets/*', (route) => route.abort());
  await page.goto('/', { waitUntil: 'commit' });
  await expect(page.getByRole('alert')).toContainText('This page did not load');
  await page.unroute('**/assets/*');
  await button(page, 'Reload').tap();
  await expect(page.locator('.script-failed')).toHaveCount(0);

  const created: string[] = [];
  page.on('request', (request) => created.push(...(request.url().match(/\w+\/create$/) ?? [])));
  const release = await openWithoutScript(page, '/');
  for (const invite of await button(page, 'Play with a friend').all()) await invite.tap();
  await release();
  await page.waitForURL(/\/m\//);
  expect(created).toEqual(['carrom/create']);
});
