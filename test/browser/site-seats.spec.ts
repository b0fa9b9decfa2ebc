import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { openingMoves, playMove } from './ringo-helpers';
import { button, chooseFromMenu, inviteTo, moveList, PHONE, sitDown, status } from './site-helpers';

/** Lets requests reach the host, and loses this many of their replies. */
async function loseReplies(page: Page, path: RegExp, times: number) {
  const replies = [];
  await page.route(path, async (route) => {
    const response = await route.fetch();
    replies.push(await response.json());
    await (replies.length <= times ? route.abort() : route.fulfill({ response }));
  });
  return replies;
}

async function seatLinkOf(page: Page) {
  await chooseFromMenu(page, 'Move your seat to another device');
  await expect(page.getByRole('dialog')).toContainText('This device keeps the seat too');
  const link = await page.getByRole('dialog').getByRole('textbox').inputValue();
  await page.keyboard.press('Escape');
  return link;
}

test('before the first move a guest can stand up, and the maker can remove a bot', async ({
  page: ada,
  newPerson,
}) => {
  const link = await inviteTo(ada, 'Ringo', { Clock: '15 s a move' });
  const ben = await newPerson(PHONE);
  await sitDown(ben, link, 'Ben');
  await chooseFromMenu(ben, 'Stand up');
  await button(ben, 'Stand up').click();
  await expect(ben).toHaveURL('/');
  await expect(status(ada)).toContainText('Waiting for players');

  await button(ada, 'Seat a bot').click();
  await expect(status(ada)).toContainText('Your turn');
  await chooseFromMenu(ada, 'Remove the bot');
  await sitDown(ben, link, 'Ben again');
  await expect(ada.locator('.side-far')).toContainText('Ben again');
  await openingMoves({ ada, ben });
});

test('a lost reply to a create or to "Sit down" strands nothing, even over a reload', async ({
  page: ada,
  newPerson,
}) => {
  const created = await loseReplies(ada, /\/create$/, 1);
  await loseReplies(ada, /\/join$/, 1);
  const link = await inviteTo(ada, 'Ringo');
  expect(created).toEqual([created[0], created[0]]);

  const ben = await newPerson(PHONE);
  const joined = await loseReplies(ben, /\/join$/, Infinity);
  await ben.goto(link);
  await button(ben, 'Sit down').click();
  await expect.poll(() => joined.length).toBeGreaterThan(0);
  await expect(status(ada)).toContainText('Your turn');
  await expect(status(ben)).toContainText('The seat may already be yours');
  await expect(button(ben, 'Try now')).toBeVisible();
  await expect.poll(() => joined.length).toBeGreaterThan(4);
  await ben.goto('/');
  await ben.unrouteAll({ behavior: 'ignoreErrors' });
  await ben.getByRole('link', { name: /Your seat is not confirmed yet/ }).click();
  await openingMoves({ ada, ben });
});

test('a seat link asks before it replaces another seat, also one that only the cookie holds', async ({
  page: ada,
  newPerson,
}) => {
  const link = await inviteTo(ada, 'Ringo');
  const ben = await newPerson();
  const linked = ben.waitForResponse(
    (reply) =>
      reply.url().includes('/api/device') &&
      reply.request().method() === 'POST' &&
      reply.request().postData()?.includes('credentials'),
  );
  await sitDown(ben, link, 'Ben');
  await linked;
  await playMove(ada, 'b5', 'b4');
  const adasLink = await seatLinkOf(ada);

  await ben.evaluate(() => localStorage.clear());
  await ben.goto('about:blank');
  await ben.goto(adasLink);
  await expect(ben.getByRole('dialog')).toContainText('this device gives up the seat of Ben');
  await button(ben, 'Keep my seat').click();
  await playMove(ben, 'b1', 'b2');

  await ben.goto(adasLink);
  await button(ben, 'Switch seats').click();
  await playMove(ben, 'c5', 'c4');
  await expect(moveList(ada)).toHaveCount(3);
});
