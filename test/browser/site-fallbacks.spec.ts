import { CODE_HEADER } from '../../protocol/refusals';
import { expect, ON_TEST_WORKER, test } from './fixtures';
import { button, chooseFromMenu, createMatch, PHONE, sitDown, status } from './site-helpers';

test.use(ON_TEST_WORKER);

test('a player who resigns watches a bot play on, at a table that offers no draw', async ({
  newPerson,
}) => {
  const ada = await newPerson(PHONE);
  const ben = await newPerson();
  const link = await createMatch(ada, 'carrom', { clock: { kind: 'bank', seconds: 900 } });
  await sitDown(ada, link, 'Ada');
  await sitDown(ben, link, 'Ben');

  await button(ben, 'Menu').click();
  await expect(button(ben, 'Resign')).toBeVisible();
  await expect(button(ben, /Offer a draw|Abort the match/)).toHaveCount(0);
  await ben.keyboard.press('Escape');

  await chooseFromMenu(ada, 'Resign');
  await expect(ada.getByRole('dialog')).toContainText('A bot takes over your seat');
  await button(ada.getByRole('dialog'), 'Resign').click();
  await expect(status(ada)).toHaveText('You are out You resigned. A bot plays the seat.');
  await expect(ben.locator('.side-far')).toContainText(/Bot · step 1.*was .?Ada/);
  await expect(ben.locator('.side-far').getByRole('timer')).toHaveCount(0);
  await expect(status(ben)).toContainText('Your turn', { timeout: 120_000 });
});

test('a join that is over the rate says so', async ({ page }) => {
  const link = await createMatch(page, 'ringo');
  await page.route('**/join', (route) =>
    route.fulfill({ status: 429, headers: { [CODE_HEADER]: 'too-many-requests' } }),
  );
  await page.goto(link);
  await page.locator('button[name="seat"]').first().click();
  await expect(status(page)).toContainText('too often');
});
