import { AxeBuilder } from '@axe-core/playwright';
import { boardIn, FAR_RIGHT, mouseOf, openBoard, shootAt, waitForInput } from './carrom-helpers';
import { expect, test } from './fixtures';
import { button } from './site-helpers';

test('a review names a broken rule, speaks only of what is drawn, and leads to the lesson', async ({
  page,
}) => {
  const board = await openBoard(page, 'rules=icf&pockets=forgiving&position=q-300_300w318_350b0_0');
  await shootAt(board, mouseOf(page), FAR_RIGHT);
  await page.getByRole('link', { name: 'Review' }).click();
  await button(page, 'First turning point').click();
  const note = page.locator('.review-note');
  const green = page.locator('g[data-kind="better"]');
  await expect(note).toContainText('The last coin fell before the queen, which loses the board.');
  await expect(note).toContainText('The best shot, in green, goes for the queen');
  await expect(green).toHaveCount(1);
  await expect(page.getByText('Pots 1/1')).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await button(page, 'Try again from here').click();
  await waitForInput(boardIn(page));
  await shootAt(boardIn(page), mouseOf(page), FAR_RIGHT);
  await expect(note).toContainText('The best shot goes for the queen');
  await expect(green).toHaveCount(0);

  await note.locator('a[href^="/rules/"]').click();
  await expect(page.getByRole('heading', { name: 'Cover the queen' })).toBeInViewport();
});
