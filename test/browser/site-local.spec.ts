import { createBot } from '../../games/bots';
import { expect, test } from './fixtures';
import { activeBoard, piecesShown, playMove } from './ringo-helpers';
import { button, chooseFromMenu, moveList, savedRecord, status } from './site-helpers';

test('a whole game against the bot', async ({ page }) => {
  await page.goto('/');
  const tile = page.getByRole('region', { name: 'Ringo' });
  await tile.getByRole('link', { name: 'Against a bot' }).click();
  await expect(page.locator('.side-far')).toContainText('Bot · step 1');

  const adviser = createBot('ringo', { level: 4, seed: 1 });
  const over = button(page, 'Play again');
  for (;;) {
    await expect(activeBoard(page).or(over)).toBeVisible();
    if (await over.isVisible()) break;
    const length = (await moveList(page).count()) + 1;
    await expect.poll(() => savedRecord(page)).toHaveProperty('steps.length', length);
    const { steps } = await savedRecord(page);
    const [from, to] = (await adviser.play(steps.at(-1), '0')).action.payload.args;
    await playMove(page, from, to);
    await expect(moveList(page).nth(steps.length - 1)).toBeVisible();
  }
  await expect(status(page)).toContainText(/You win|The bot wins|Draw/);
  expect(await moveList(page).count()).toBeGreaterThanOrEqual(19);

  await over.click();
  await expect(moveList(page)).toHaveCount(0);
  await expect(activeBoard(page)).toBeVisible();
});

test('the bot attacks too; undo takes back a pair of moves, and a reload resumes', async ({
  page,
}) => {
  await page.goto('/play/ringo?mode=bot&level=1&seat=1');
  await expect(moveList(page)).toHaveCount(1);
  await expect(button(page, 'Undo')).toHaveAttribute('aria-disabled', 'true');
  await playMove(page, 'b1', 'b2');
  await expect(moveList(page)).toHaveCount(3);
  const before = await piecesShown(page);

  await page.reload();
  await expect(moveList(page)).toHaveCount(3);
  expect(await piecesShown(page)).toEqual(before);
  await button(page, 'Undo').click();
  await expect(moveList(page)).toHaveCount(1);
  await playMove(page, 'd1', 'd2');
  await expect(moveList(page)).toHaveCount(3);
});

test('two tabs on one game follow each other, until a third deletes it', async ({
  page,
  context,
}) => {
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  const second = await context.newPage();
  await second.goto(page.url());
  await playMove(second, 'b1', 'b2');
  await expect(moveList(page)).toHaveCount(2);
  await playMove(page, 'c5', 'c4');
  await expect(moveList(second)).toHaveText(['b5-b4', 'b1-b2', 'c5-c4']);

  // This one hears nothing from the others, like a tab that the browser has put to sleep.
  const asleep = await context.newPage();
  await asleep.addInitScript(() => (BroadcastChannel.prototype.addEventListener = () => {}));
  await asleep.goto(page.url());
  await expect(moveList(asleep)).toHaveCount(3);
  await second.goto('/history');
  await button(second, 'Delete').click();
  await button(second.getByRole('dialog'), 'Delete').click();
  await expect(page.locator('.notice')).toContainText('deleted in another tab');
  await button(asleep, 'Undo').click();
  await expect(asleep.locator('.notice')).toContainText('deleted in another tab');
  await second.reload();
  await expect(second.getByText('No games yet')).toBeVisible();
});

test('the bot thinks in a worker, which undo ends', async ({ page, context }) => {
  // A search that never returns: on the page's thread it would freeze everything below.
  await context.route(/bot\.worker/, (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'onmessage = () => { for (;;); }' }),
  );
  const started = page.waitForEvent('worker');
  await page.goto('/play/ringo?mode=bot&level=5');
  await playMove(page, 'b5', 'b4');
  const ended = (await started).waitForEvent('close');
  await expect(status(page)).toContainText('The bot is thinking');

  await button(page, 'Undo').click();
  await ended;
  await expect(moveList(page)).toHaveCount(0);
  await context.unroute(/bot\.worker/);
  await playMove(page, 'c5', 'c4');
  await expect(moveList(page)).toHaveCount(2);
});

test('a bot that cannot load says so, and can be tried again', async ({ page, context }) => {
  await context.route(/bot\.worker/, (route) => route.abort());
  await page.goto('/play/ringo?mode=bot&level=1&seat=1');
  await expect(status(page)).toContainText('The bot could not start');
  await context.unroute(/bot\.worker/);
  await button(page, 'Try again').click();
  await expect(moveList(page)).toHaveCount(1);
});

test('an address starts from any position, and the hint finds the win', async ({ page }) => {
  const position = '......../......../...A..../......../..A...D. 1 a';
  await page.goto(`/play/ringo?position=${encodeURIComponent(position)}`);
  await expect(activeBoard(page)).toBeVisible();
  expect(await piecesShown(page)).toEqual({ attackers: ['c1', 'd3', 'o'], defenders: ['g1'] });
  await button(page, 'Hint').click();
  await expect(page.getByText(/^Hint: c1 to .*castle/)).toBeAttached();
  await playMove(page, 'c1', 'o');
  await expect(status(page)).toContainText('Player 1 wins');

  await button(page, 'Undo').click();
  await button(page, 'Play on').click();
  await expect(activeBoard(page)).toBeVisible();
  await page.goBack();
  await expect(status(page)).toContainText('Player 1 wins');
});

test('a bad address names the cause', async ({ page }) => {
  for (const [query, cause] of [
    ['mode=bot&level=9', /“level” cannot be “9”.*from 1 to 5/],
    ['rings=7', /“rings” cannot be “7”/],
    ['position=AAA', /ring/i],
    ['saved=nothing', /stays in the browser where it was played/],
    ['level=2&saved=nothing', /not in this browser.*Start a new game like it/],
  ] as const) {
    await page.goto(`/play/ringo?${query}`);
    await expect(page.locator('.notice')).toContainText(cause);
  }
});

test('from an earlier position: continue against a bot, keeping the first game', async ({
  page,
}) => {
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  await playMove(page, 'b1', 'b2');
  await playMove(page, 'c5', 'c4');
  await moveList(page).first().click();
  await expect(activeBoard(page)).toHaveCount(0);

  await chooseFromMenu(page, 'Link to this position');
  const link = await page.getByRole('dialog').getByRole('textbox').inputValue();
  await page.keyboard.press('Escape');
  await chooseFromMenu(page, 'Continue against a bot');
  await expect(page.getByLabel('Defenders', { exact: true })).toBeChecked();
  await page.getByLabel('The bot’s level').selectOption('Step 2');
  await button(page, 'Continue').click();
  await playMove(page, 'd1', 'd2');
  await expect(moveList(page)).toHaveText(['b5-b4', 'd1-d2', /./]);

  await page.goto('/');
  const games = page.getByRole('region', { name: 'Your matches' }).getByRole('link');
  await expect(games).toHaveText([/a bot \(step\s2\).*Defenders/, /on this device/, 'History']);

  await page.goto(link);
  await expect(status(page)).toContainText('Player 2 to play');
  expect((await piecesShown(page)).attackers).toContain('b4');
});

test('a damaged saved game is refused with its cause, and left in storage', async ({ page }) => {
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  const record = JSON.stringify(await savedRecord(page)).replaceAll('"rings":5', '"rings":1e8');
  const damaged = { record: JSON.parse(record) };
  const address = page.url();
  await page.evaluate(async (game) => {
    const opening = indexedDB.open('tavolo');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('games', 'readwrite');
    transaction.objectStore('games').put(game, new URLSearchParams(location.search).get('saved'));
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, damaged);
  await page.reload();
  await expect(page.locator('.notice')).toContainText(/cannot be opened.*G\.options\.rings/);

  await page.goto('/play/ringo');
  await expect(activeBoard(page)).toBeVisible();
  await expect(moveList(page)).toHaveCount(0);
  await page.goto(address);
  expect(await savedRecord(page)).toEqual(damaged.record);
});

test('storage that fills in mid-game is told at once, and takes the game when it has room', async ({
  page,
}) => {
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  const makeRoom = await page.evaluateHandle(() => {
    const put = Reflect.get(IDBObjectStore.prototype, 'put');
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    return () => void (IDBObjectStore.prototype.put = put);
  });
  await playMove(page, 'b1', 'b2');
  await expect(status(page)).toContainText('storage is blocked or full');
  await expect(button(page, 'Not saved')).toBeVisible();

  await makeRoom.evaluate((restore) => restore());
  await playMove(page, 'c5', 'c4');
  await expect(button(page, 'Not saved')).toHaveCount(0);
  await page.reload();
  await expect(moveList(page)).toHaveCount(3);
});

test('a win leads up the ladder, and the history resigns and deletes', async ({ page }) => {
  const position = encodeURIComponent('......../......../...A..../......../..A...D. 1 a');
  await page.goto(`/play/ringo?level=2.25&position=${position}`);
  await playMove(page, 'c1', 'o');
  await expect(page.getByRole('link', { name: 'Review' })).toHaveAttribute('href', /saved=/);
  await button(page, 'Next step').press('Enter');
  await expect(page.locator('.side-far')).toContainText('Bot · step 7');
  await expect(page.locator('.board-box :focus')).toHaveCount(1);
  await playMove(page, 'b5', 'b4');

  await page.getByRole('link', { name: 'All games' }).click();
  const tile = page.getByRole('region', { name: 'Ringo' });
  await expect(tile).toContainText('Bot: step 7');
  await expect(tile.getByRole('link', { name: 'Against a bot' })).toHaveAttribute(
    'href',
    /level=2\.5/,
  );
  await page.getByRole('link', { name: 'History' }).click();
  const rows = page.getByRole('listitem');
  await expect(rows).toHaveText([/step\s7.*Continue/, /step\s6.*Attackers.*Won.*Review/]);
  for (const [action, left] of [
    ['Resign', [/Lost/, /Won/]],
    ['Delete', [/Won/]],
  ] as const) {
    await button(rows.first(), action).click();
    await button(page.getByRole('dialog'), action).click();
    await expect(rows).toHaveText(left);
    await expect(rows.first().getByRole('link').first()).toBeFocused();
  }
});
