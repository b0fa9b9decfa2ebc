import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, createMatch, PHONE, sitDown, status } from './site-helpers';

test.use(PHONE);

test('an online match is reviewed only once it is over, and a turning point can be retried', async ({
  page,
  newPerson,
}) => {
  const position = '....D.../......../......../......../A....... 1 a';
  const link = await createMatch(page, 'ringo', { setupData: { position } });
  const address = `/review/ringo?match=${link.split('/').at(-1)}`;
  const friend = await newPerson();
  await sitDown(page, link, 'Ada');
  await sitDown(friend, link, 'Ben');
  await playMove(page, 'a1', 'b1');
  await playMove(friend, 'e5', 'e4');

  await friend.goto(new URL(address, link).href);
  await expect(friend.getByText('This game is not over.')).toBeVisible();
  await playMove(page, 'b1', 'o');
  await expect(status(page)).toContainText('You win');

  await page.goto(address);
  const note = page.locator('.review-note');
  await expect(note).toContainText('There is one turning point.');
  await button(page, 'First turning point').click();
  await expect(note).toContainText('Attackers win in 1');
  await expect(note).toContainText('a1-o wins at once.');
  await expect(page.locator('[data-arrow]')).toHaveCount(2);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  // On a small phone on its side, no label takes a third line.
  await page.setViewportSize({ width: 568, height: 320 });
  for (const action of await page.locator('.review-actions .button').all())
    expect((await action.boundingBox())!.height).toBe(44);

  await button(page, 'Try again from here').click();
  await expect(page.locator('[data-arrow]')).toHaveCount(0);
  await playMove(page, 'a1', 'o');
  await expect(note).toContainText('Yes, that is the best move');
});
