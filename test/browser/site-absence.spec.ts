import { expect, test } from './fixtures';
import { openingMoves } from './ringo-helpers';
import { button, inviteTo, sitDown, status } from './site-helpers';

// It waits out a real minute, so its file sorts early and the other tests run beside it.
test('a minute after an opponent left a timed match, the win can be claimed', async ({
  page: ada,
  newPerson,
}) => {
  const ben = await newPerson();
  await sitDown(ben, await inviteTo(ada, 'Ringo', { Clock: '15 min + 10 s' }));
  await openingMoves({ ada, ben });
  await expect(ada.locator('.side-far').getByRole('img', { name: 'connected' })).toBeVisible();
  await ben.close();
  await expect(ada.locator('.side-far')).toContainText('away');
  await expect(status(ada)).toContainText(/You can claim the win in \d+ s/);
  await button(ada, 'Claim the win').click({ timeout: 90_000 });
  await expect(status(ada)).toContainText('You win');
});
