import { expect, test } from './fixtures';
import { activeBoard, piecesShown, playMove } from './ringo-helpers';
import { button, chooseFromMenu, inviteTo, moveList, PHONE, sitDown, status } from './site-helpers';

const WHOLE_GAME = `c5-c4 h1-h2 c4-c3 h2-h3 c3-c2 h3-g3 c2-c1 g3-g2 c1xe1 g2-g3 e1-o
  g3-f3 d5-d4 f3-f2 d4-d3 f2-g2 d3-d2 g2-h2 d2-d1 h2-h3 d1-o`.split(/\s+/);

test('two people play a whole game by link while a third watches', async ({
  page: ada,
  newPerson,
}) => {
  const link = await inviteTo(ada, 'Ringo');
  await expect(ada.getByRole('img', { name: 'QR code of the link' })).toBeVisible();
  await ada.getByLabel('Your name').fill('Ada');
  await ada.getByLabel('Your name').blur();

  const ben = await newPerson(PHONE);
  await ben.goto(link);
  await expect(ben.getByRole('heading', { name: 'Ada invites you to play' })).toBeVisible();
  await expect(ben.getByLabel('Your name')).toHaveValue(/^\w+ \w+$/);
  await button(ben, 'Sit down').click();
  await expect(status(ben)).toContainText('Ada to play');

  const watcher = await newPerson();
  await watcher.goto(link);
  await expect(ada.getByRole('img', { name: '1 watching' })).toBeVisible();
  await expect(button(watcher, 'Sit down')).toHaveCount(0);

  for (const [index, move] of WHOLE_GAME.entries()) {
    const player = index % 2 === 0 ? ada : ben;
    if (index === 9) await player.reload();
    await expect(player).toHaveTitle(/Your turn/);
    const [from, to] = move.split(/[-x]/);
    await playMove(player, from, to);
  }

  await expect(status(ada)).toContainText(/You win .*castle/);
  for (const page of [ben, watcher]) await expect(status(page)).toContainText(/Ada wins .*castle/);
  for (const page of [ada, ben, watcher]) {
    await expect(moveList(page)).toHaveText(WHOLE_GAME);
    await expect(activeBoard(page)).toHaveCount(0);
    expect((await piecesShown(page)).defenders).toEqual(['b1', 'f1', 'h3']);
  }
  const overflow = () => document.documentElement.scrollHeight - innerHeight;
  expect(await ben.evaluate(overflow), 'a phone does not scroll').toBe(0);

  // The link of a finished match is its replay.
  await watcher.reload();
  await moveList(watcher).nth(8).click();
  await expect(status(watcher)).toContainText('Replay: move 5 of 11');
  await watcher.keyboard.press('ArrowLeft');
  await expect.poll(async () => (await piecesShown(watcher)).defenders).toContain('d1');
  await button(watcher, 'Next move').click();
  await expect.poll(async () => (await piecesShown(watcher)).defenders).not.toContain('d1');
});

test('a match is unlisted, and fetching or opening its link takes no seat', async ({
  page,
  newPerson,
  request,
}) => {
  const link = await inviteTo(page, 'Ringo');
  const matchID = link.split('/').at(-1);
  const name = await page.getByLabel('Your name').inputValue();

  const preview = await (await request.get(link)).text();
  expect(preview).toMatch(new RegExp(`property="og:title" content="[^"]*${name}`));
  const visitor = await newPerson();
  await visitor.goto(link);
  await expect(button(visitor, 'Sit down')).toBeVisible();

  const { players } = await (await request.get(`/games/ringo/${matchID}`)).json();
  expect(players.map((player) => player.name)).toEqual([name, undefined]);
  expect(await (await request.get('/games/ringo')).text()).not.toContain(matchID);
});

test('everything works over plain http, and the name is remembered', async ({
  page,
  newPerson,
  server,
  baseURL,
}) => {
  const link = await inviteTo(page, 'Ringo', {}, server.insecureUrl);
  expect(link).not.toContain(baseURL);
  expect(await page.evaluate(() => 'clipboard' in navigator || 'randomUUID' in crypto)).toBe(false);
  await button(page, 'Copy').click();
  await expect(button(page, 'Copied')).toBeVisible();

  const friend = await newPerson();
  await sitDown(friend, link, 'Zoë 🦊');
  await playMove(page, 'b5', 'b4');
  await playMove(friend, 'b1', 'b2');
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);

  await inviteTo(friend, 'Ringo', {}, server.insecureUrl);
  await expect(friend.getByLabel('Your name')).toHaveValue('Zoë 🦊');
});

test('an unknown link gets a page that says so', async ({ page }) => {
  await page.goto('/m/nothing-here');
  await expect(page.getByRole('heading', { name: 'There is no match at this link' })).toBeVisible();
  await page.goto('/play/chess');
  await expect(page.getByRole('heading', { name: 'There is no such page' })).toBeVisible();
});

test('a move shows before the host answers, and goes if the host never got it', async ({
  page,
  newPerson,
}) => {
  let swallow: (() => Promise<void>) | undefined;
  let swallowing = true;
  await page.routeWebSocket(/socket$/, (socket) => {
    const host = socket.connectToServer();
    socket.onMessage((frame) => {
      if (swallowing && String(frame).includes('"move"')) swallow = () => socket.close();
      else host.send(frame);
    });
  });
  await sitDown(await newPerson(), await inviteTo(page, 'Ringo'));

  await playMove(page, 'b5', 'b4');
  await expect.poll(async () => (await piecesShown(page)).attackers).toContain('b4');
  await expect(activeBoard(page)).toHaveCount(0);
  await expect(status(page)).toContainText('In play');
  await expect.poll(() => swallow).toBeDefined();

  swallowing = false;
  await swallow?.();
  await expect.poll(async () => (await piecesShown(page)).attackers).toContain('b5');
  await playMove(page, 'c5', 'c4');
  await expect(moveList(page)).toHaveText(['c5-c4']);
});

test('a restart of the server is shown, holds input back and costs nothing', async ({
  page,
  newPerson,
  server,
}) => {
  const friend = await newPerson();
  await sitDown(friend, await inviteTo(page, 'Ringo', { Clock: '15 min + 10 s' }));
  await playMove(page, 'b5', 'b4');
  await expect(activeBoard(friend)).toBeVisible();

  await server.stop();
  await expect(status(friend)).toContainText('Connection lost');
  await expect(activeBoard(friend)).toHaveCount(0);

  const tried = friend.waitForEvent('websocket');
  await friend.getByRole('button', { name: 'Try now' }).click();
  await tried;

  await server.start();
  await playMove(friend, 'b1', 'b2');
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);
  await expect(status(page)).toContainText('Your turn');
});

test('a spectator who was cut off catches up on every move', async ({ page, newPerson }) => {
  const link = await inviteTo(page, 'Ringo');
  const friend = await newPerson();
  await sitDown(friend, link);

  const watcher = await newPerson();
  let cutOff = false;
  let hangUp = async () => {};
  await watcher.routeWebSocket(/socket$/, async (socket) => {
    hangUp = () => socket.close();
    if (cutOff) await hangUp();
    else socket.connectToServer();
  });
  await watcher.goto(link);
  await expect(status(watcher)).toContainText('to play');
  cutOff = true;
  await hangUp();

  await playMove(page, 'b5', 'b4');
  await playMove(friend, 'b1', 'b2');
  await playMove(page, 'c5', 'c4');
  await expect(activeBoard(friend)).toBeVisible();
  cutOff = false;
  await expect(moveList(watcher)).toHaveText(['b5-b4', 'b1-b2', 'c5-c4']);
});

test('a tab that no longer speaks the protocol asks to reload, and does not retry', async ({
  page,
}) => {
  let sockets = 0;
  await page.routeWebSocket(/socket$/, (socket) => {
    sockets++;
    const host = socket.connectToServer();
    socket.onMessage((frame) => host.send(String(frame).replace(/"protocol":\d+/, '"protocol":0')));
  });
  await page.clock.install();
  await inviteTo(page, 'Ringo');
  await expect(status(page)).toContainText('Tavolo has been updated');
  await page.clock.runFor(60_000);
  await expect(button(page, 'Reload')).toBeVisible();
  expect(sockets).toBe(1);
});

test('a private link moves a seat, and its key reaches no server and no shared link', async ({
  page,
  newPerson,
}) => {
  const link = await inviteTo(page, 'Ringo');
  await sitDown(await newPerson(), link);
  await chooseFromMenu(page, 'Move your seat to another device');
  const seatLink = await page.getByRole('dialog').getByRole('textbox').inputValue();
  const key = new URLSearchParams(new URL(seatLink).hash.slice(1)).get('key') ?? '';
  expect(key.length).toBeGreaterThan(20);
  expect(seatLink.split('#')[0]).toBe(link);

  const phone = await newPerson(PHONE);
  const requested: string[] = [];
  phone.on('request', (request) => requested.push(request.url()));
  phone.on('websocket', (socket) => requested.push(socket.url()));
  await phone.goto(seatLink);
  await playMove(phone, 'b5', 'b4');
  await expect(moveList(page)).toHaveText(['b5-b4']);
  expect(phone.url()).toBe(link);
  expect(requested.map((url) => url.split('#')[0]).join()).not.toContain(key);

  // A damaged seat link does not cost the seat that the browser holds.
  await phone.goto(seatLink.slice(0, -2));
  await expect(status(phone)).toContainText('That key no longer opens the seat');
  await phone.reload();
  await button(phone, 'Menu').click();
  await expect(button(phone, 'Resign')).toBeVisible();
});

test('with storage blocked, a seat survives a reload and the page says why to be careful', async ({
  page,
  newPerson,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
  });
  await sitDown(await newPerson(), await inviteTo(page, 'Ringo', { 'Your side': 'Attackers' }));
  await expect(status(page)).toContainText('Storage is blocked');
  await page.reload();
  await playMove(page, 'b5', 'b4');
  await expect(moveList(page)).toHaveText(['b5-b4']);
});

test('the maker seats a bot, which is labelled and replies', async ({ page }) => {
  await inviteTo(page, 'Ringo');
  await button(page, 'Seat a bot').click();
  await expect(page.locator('.side-far')).toContainText('Bot · step 1');
  await playMove(page, 'b5', 'b4');
  await expect(moveList(page)).toHaveCount(2);
  await expect(status(page)).toContainText('Your turn');
});
