import { boardIn, FAR_LEFT, FAR_RIGHT, mouseOf, openBoard, shootAt } from './carrom-helpers';
import { expect, test } from './fixtures';
import { button, chooseFromMenu, moveList, status } from './site-helpers';

test('the Quick preset seats three, and Classic then goes back to two', async ({ page }) => {
  await page.goto('/');
  const link = page.getByRole('region', { name: 'Carrom' }).locator('a[href*="mode=device"]');
  await button(page.getByRole('region', { name: 'Carrom' }), 'Options').click();
  await page.getByRole('radio', { name: /^Quick/ }).check();
  await page.getByRole('radio', { name: '3', exact: true }).check();
  await page.getByText('More options').click();
  await expect(page.getByRole('radio', { name: 'Best of three' })).toBeHidden();
  await expect(link).toHaveAttribute('href', /device&players=3&rules=points&target=100$/);
  await page.getByRole('radio', { name: /^Classic/ }).check();
  await expect(link).toHaveAttribute('href', /mode=device$/);
});

test('three play for points on one device, and two go on when the leader resigns', async ({
  page,
}) => {
  const position = 'w318_350b-318_350w0_0w40_0b-40_0q0_60*won-1w*turn-0';
  const board = await openBoard(page, `players=3&position=${position}`);
  const scores = boardIn(page).locator('.carrom-score');
  await shootAt(board, mouseOf(page), FAR_RIGHT);
  await expect(status(page)).toContainText('White coin pocketed: 20 points');
  await shootAt(board, mouseOf(page), FAR_LEFT);
  await expect(scores).toHaveText(['30', '20', '0']);

  for (const next of ['Player 2', 'Player 3 wins']) {
    await chooseFromMenu(page, 'Resign');
    await button(page.getByRole('dialog'), 'Resign').click();
    await expect(status(page)).toContainText(next);
  }
  await page.reload();
  await expect(moveList(page).nth(2)).toHaveText('Player 1: out');
  await page.getByRole('link', { name: 'Review' }).click();
  await expect(page.locator('.review-board .carrom-score')).toHaveCount(3);
});
