import { expect, ON_TEST_WORKER, test } from './fixtures';
import { openingMoves, playMove } from './ringo-helpers';
import { button, chooseFromMenu, inviteTo, sitDown, status } from './site-helpers';

test.use(ON_TEST_WORKER);

test('a minute after an opponent left a timed match, the win can be claimed, past one’s own offer', async ({
  page: ada,
  newPerson,
}) => {
  await ada.clock.install();
  const ben = await newPerson();
  const link = await inviteTo(ada, 'Ringo', { Clock: '15 min + 10 s' });
  await sitDown(ben, link);
  await openingMoves({ ada, ben });
  await expect(ada.locator('.side-far').getByRole('img', { name: 'connected' })).toBeVisible();
  await ben.close();
  await chooseFromMenu(ada, 'Offer a draw');
  await playMove(ada, 'c5', 'c4');
  await expect(ada.locator('.side-far')).toContainText('away');
  await expect(status(ada)).toContainText(/You offered a draw.+ claim the win in \d+ s/);
  await ada.request.get('/api/skip/60000');
  await ada.clock.fastForward(60_000);
  await expect(status(ada)).toContainText(/You offered a draw. The other side is away.$/);
  await button(ada, 'Claim the win').click();
  await expect(status(ada)).toContainText('You win');

  const back = await ben.context().newPage();
  await back.goto(link);
  await expect(status(back)).toContainText(/wins You /);
});
