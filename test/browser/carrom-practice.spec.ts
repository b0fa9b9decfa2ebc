import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import {
  boardIn,
  drag,
  drawn,
  FAR_RIGHT,
  Finger,
  mouseOf,
  pixelOf,
  shootAt,
  strikerOn,
  waitForInput,
} from './carrom-helpers';
import { expect, test } from './fixtures';
import { PHONE } from './site-helpers';

const status = (page: Page) => page.locator('.practice-status');
const action = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function expectAccessible(page: Page) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  expect((await axe.analyze()).violations).toEqual([]);
}

test.describe('on a phone', () => {
  test.use({ ...PHONE, viewport: { width: 320, height: 568 } });

  test('coins are dragged, added and removed, and the link brings them back', async ({ page }) => {
    await page.goto('/practice/carrom/free?layout=w0_0b10_0');
    await expect(page.getByText('overlaps the one at (0, 0)')).toBeVisible();
    await page.goto('/practice/carrom/free?layout=w0_100b100_0.');
    const board = boardIn(page);
    await action(page, 'Arrange').tap();

    const finger = await Finger.on(page);
    await drag(finger, await pixelOf(board, { x: 20, y: 100 }), { x: -150, y: 0 });
    // A finger that lifts while moving starts a fling, and the browser drops the next tap.
    finger.rest(500);
    await finger.up();
    await action(page, 'Add the queen').tap();
    await expect(action(page, 'Add the queen')).toBeDisabled();
    await press(page, 'ArrowUp', 'Shift+ArrowRight');
    await finger.down(await pixelOf(board, { x: 100, y: 0 }));
    await finger.up();
    await action(page, 'Remove the selected piece').tap();
    await expectAccessible(page);
    await action(page, 'Done').tap();

    await expect(page).toHaveURL(/\?layout=w-354.1_100q1_10$/);
    await action(page, 'Link to this layout').tap();
    await expect(page.getByRole('textbox')).toHaveValue(page.url());
    await page.goto('/practice/carrom/free');
    await expect
      .poll(() => drawn(board))
      .toEqual([
        { kind: 'queen', x: 1, y: 10 },
        { kind: 'white', x: -354, y: 100 },
      ]);
  });
});

test('Retry brings back the coins, the place and the aim, and leaves the paths', async ({
  page,
}) => {
  await page.goto('/practice/carrom/free?layout=w20_-150');
  const board = boardIn(page);
  await waitForInput(board);
  await board.focus();
  await press(page, 'ArrowRight', 'Enter', 'ArrowRight', ...Array(9).fill('ArrowDown'), 'Enter');
  await expect(status(page)).toHaveText('Nothing dropped.');
  const result = await drawn(board);
  expect(result).not.toEqual([{ kind: 'white', x: 20, y: -150 }]);

  // R, under a Russian layout.
  await page.locator('body').dispatchEvent('keydown', { key: 'к', code: 'KeyR' });
  await expect.poll(() => drawn(board)).toEqual([{ kind: 'white', x: 20, y: -150 }]);
  expect((await strikerOn(board)).x).toBe(15);
  await expect(board.locator('.carrom-trails')).toBeAttached();
  await expect(page.getByRole('slider', { name: 'Fine aim' })).toBeAttached();
  await page.getByRole('button', { name: 'Shoot' }).click();
  await expect(status(page)).toHaveText('Nothing dropped.');
  expect(await drawn(board)).toEqual(result);
});

test('Retry after the bot has shown a cover gives the bot’s stroke', async ({ page }) => {
  await page.goto('/practice/carrom/queen-1');
  await action(page, 'Show me').click();
  await expect(status(page)).toContainText('The queen is down');
  await action(page, 'Show me').click();
  await expect(status(page)).toContainText('That is the bot’s stroke');
  await action(page, 'Retry').click();
  await waitForInput(boardIn(page));
  await boardIn(page).press('Enter');
  await expect(status(page)).toContainText('Solved, with help');
});

test('the table says when the striker has no room, or the bot does not load', async ({ page }) => {
  const row = [-210, -140, -70, 0, 70, 140, 210].map((x) => `w${x}_-253`).join('');
  await page.context().route('**/show.worker-*', (route) => route.abort());
  await page.goto(`/practice/carrom/free?layout=${row}`);
  await expect(status(page)).toContainText('no room for the striker');
  await expect(action(page, 'Show me')).toBeDisabled();

  await press(page, 'a', 'Delete', 'a', 's');
  await expect(status(page)).toContainText('The bot did not load');
  await waitForInput(boardIn(page));
  await expect(boardIn(page)).toBeFocused();
});

test.describe('with no connection', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the bot shows a drill, and copying it earns one star', async ({ page, server }) => {
    await page.goto('/learn/carrom');
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.stop();
    await page.getByRole('link', { name: 'Practice table' }).click();
    await page.getByRole('link', { name: 'Straight 1, 0 of 3 stars' }).click();
    await action(page, 'Show me').click();
    await expect(status(page)).toContainText('That is the bot’s stroke');
    await action(page, 'Retry').click();
    await waitForInput(boardIn(page));
    await boardIn(page).press('Enter');
    await expect(status(page)).toContainText('Solved, with help');

    await page.goto('/practice/carrom');
    await expect(page.getByRole('link', { name: 'Straight 1, 1 of 3 stars' })).toBeVisible();
    await expectAccessible(page);
  });
});

test('a run survives a reload in mid-stroke, and its result is shared', async ({ page }) => {
  await page.goto('/practice/carrom/daily?day=2999-01-01');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('There is nothing for that day');
  await page.evaluate(({ x, y }) => {
    const value = [{ day: '2025-03-14', pieces: `w${x}_${y}`, strokes: [{ pots: 6, foul: true }] }];
    localStorage.setItem('tavolo:carrom-practice-runs', JSON.stringify({ version: 1, value }));
  }, FAR_RIGHT);
  await page.goto('/practice/carrom/daily?day=2025-03-14');
  await expect(status(page)).toHaveText(/^1 left. Par is \d+.$/);
  await shootAt(boardIn(page), mouseOf(page), FAR_RIGHT, 0.14);
  await page.reload();
  await expect(status(page)).toHaveText(
    'Cleared in 3 strokes! Best on this board: 3. Personal best: 3.',
  );

  await action(page, 'Share').click();
  await expect(page.getByRole('textbox')).toHaveValue(
    /\n3 strokes · par \d+ ❌🟢\n.*\?day=2025-03-14$/,
  );
  await press(page, 'Escape');
  await action(page, 'Start over').click();
  await expect.poll(() => drawn(boardIn(page))).toHaveLength(7);
  await action(page, 'Share').click();
  await expect(page.getByRole('textbox')).toHaveValue(/\n3 strokes · par \d+ ❌🟢\n/);
});
