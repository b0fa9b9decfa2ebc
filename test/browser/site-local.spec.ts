import { createBot } from '../../games/bots';
import { expect, test } from './fixtures';
import { activeBoard, piecesShown, playMove } from './ringo-helpers';
import { button, chooseFromMenu, moveList, savedRecord, status } from './site-helpers';

test('a whole game against the bot', async ({ page }) => {
  await page.goto('/');
  const tile = page.getByRole('region', { name: 'Ringo' });
  await tile.getByLabel('The bot’s level').selectOption('1');
  await tile.getByRole('link', { name: 'Against a bot' }).click();
  await expect(page.locator('.side-far')).toContainText('Bot · level 1');

  const adviser = createBot('ringo', { level: 4, seed: 1 });
  const over = button(page, 'Play again');
  for (;;) {
    await expect(activeBoard(page).or(over)).toBeVisible();
    if (await over.isVisible()) break;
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

test('two tabs on one game follow each other', async ({ page, context }) => {
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  const second = await context.newPage();
  await second.goto(page.url());
  await playMove(second, 'b1', 'b2');
  await expect(moveList(page)).toHaveCount(2);
  await playMove(page, 'c5', 'c4');
  await expect(moveList(second)).toHaveText(['b5-b4', 'b1-b2', 'c5-c4']);
});

test('the bot thinks in a worker, which undo ends', async ({ page, context }) => {
  // A search that never returns: on the page's thread it would freeze everything below.
  await context.route(/bot\.worker/, (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'onmessage = () => { for (;;); }' }),
  );
  await page.goto('/play/ringo?mode=bot&level=5');
  const started = page.waitForEvent('worker');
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
});

test('a bad address names the cause', async ({ page }) => {
  for (const [query, cause] of [
    ['mode=bot&level=9', /“level” cannot be “9”.*1, 2, 3, 4, 5/],
    ['rings=7', /“rings” cannot be “7”/],
    ['position=AAA', /ring/i],
    ['saved=nothing', /stays in the browser where it was played/],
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
  await playMove(page, 'd1', 'd2');
  await expect(moveList(page)).toHaveText(['b5-b4', 'd1-d2', /./]);

  await page.goto('/');
  const games = page.getByRole('region', { name: 'Your matches' }).getByRole('link');
  await expect(games).toHaveText([/against a bot.*3 moves/, /on this device.*3 moves/]);

  await page.goto(link);
  await expect(status(page)).toContainText('Player 2 to play');
  expect((await piecesShown(page)).attackers).toContain('b4');
});

test('a damaged saved game is refused with its cause, and left in storage', async ({ page }) => {
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  const link = page.url();
  await page.goto('/');
  const damaged = await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.startsWith('tavolo:game:'))!;
    return (localStorage[key] = localStorage[key].replaceAll('"rings":5', '"rings":1e8'));
  });
  await page.goto(link);
  await expect(page.locator('.notice')).toContainText(/cannot be opened.*G\.options\.rings/);

  await page.goto('/play/ringo');
  await expect(activeBoard(page)).toBeVisible();
  await expect(moveList(page)).toHaveCount(0);
  expect(await page.evaluate(() => Object.values(localStorage))).toContain(damaged);
});

test('full storage does not stop play', async ({ page }) => {
  await page.goto('/');
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1;) {
      try {
        localStorage.setItem(`${key++}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await page.goto('/play/ringo?mode=bot&level=1');
  await expect(status(page)).toContainText('storage is blocked or full');
  await playMove(page, 'b5', 'b4');
  await expect(moveList(page)).toHaveCount(2);
});
