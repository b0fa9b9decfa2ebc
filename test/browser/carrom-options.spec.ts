import { boardIn, drawn, waitForInput } from './carrom-helpers';
import { expect, test } from './fixtures';
import { openOptions } from './site-helpers';

test('the International rules pick real pockets, and a handicap racks fewer coins', async ({
  page,
}) => {
  await page.goto('/');
  const tile = page.getByRole('region', { name: 'Carrom' });
  await openOptions(page, 'Carrom');
  const choice = (name: string) => page.getByRole('radio', { name, exact: true });

  await choice('International').check();
  await expect(choice('Real')).toBeChecked();
  await choice('Simple').check();
  await expect(choice('Forgiving')).toBeChecked();
  await choice('Real').check();
  await expect(choice('Simple')).toBeChecked();
  await choice('Black 5 coins').check();
  await page.getByRole('button', { name: 'Done' }).click();

  const link = tile.locator('a[href*="mode=device"]');
  await expect(link).toHaveAttribute('href', /pockets=real/);
  await link.click();
  await waitForInput(boardIn(page));
  const kinds = (await drawn(boardIn(page))).map(({ kind }) => kind);
  expect(kinds.filter((kind) => kind === 'white')).toHaveLength(9);
  expect(kinds.filter((kind) => kind === 'black')).toHaveLength(5);
});
