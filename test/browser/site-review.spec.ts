import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures';
import { openGame, playMove } from './ringo-helpers';
import { button, chooseFromMenu, createMatch, PHONE, sitDown, status } from './site-helpers';

test.use(PHONE);

/** The attackers win with a1-o. */
const position = '....D.../......../......../......../A....... 1 a';

test('an online match is reviewed only once it is over, and a turning point can be retried', async ({
  page,
  newPerson,
}) => {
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

  await note.getByRole('link', { name: 'Lesson' }).click();
  await expect(page.locator('.lesson').first()).toBeVisible();
  await page.goBack();
  await expect(note).toContainText('a1-o wins at once.');

  await button(page, 'Try again from here').click();
  await expect(page.locator('[data-arrow]')).toHaveCount(0);
  await playMove(page, 'a1', 'o');
  await expect(note).toContainText('Yes, that is the best move');
});

test('a local game is reviewed before its end, and after three Learn sets their missed chances', async ({
  page,
}) => {
  const note = page.locator('.review-note');
  for (let game = 0; game < 3; game++) {
    await openGame(page, { position });
    await playMove(page, 'a1', 'b1');
    if (game === 0) {
      await chooseFromMenu(page, 'Review');
      await expect(note).toContainText('The game so far There is one turning point.');
      await page.getByRole('link', { name: 'Leave the review' }).click();
    }
    await playMove(page, 'e5', 'e4');
    await playMove(page, 'b1', 'o');
    await expect(page.getByRole('link', { name: 'Review' })).toBeVisible();
  }

  await page.getByRole('link', { name: 'Review' }).click();
  await expect(note).toContainText('There is one turning point.');
  await page.goto('/learn/ringo');
  await expect(page.locator('.commonest-mistake')).toContainText(/double threat.*3 of your 3/);
  await page.getByRole('link', { name: /3 puzzles from your own games/ }).click();
  await playMove(page, 'a1', 'h1');
  await expect(note).toContainText('There is a win in 1 move.');
  await expect(page.locator('[data-arrow]')).toHaveCount(1);
  await button(page, 'Try again from here').click();
  await playMove(page, 'a1', 'o');
  await button(page, 'Continue').click();
  // Those that are left unsolved do not stand in the way of the rest, and are kept.
  for (let left = 2; left > 0; left--) {
    await button(page, 'Show the answer').click();
    await button(page, 'Continue').click();
  }
  await expect(page.getByText('2 puzzles from your own games')).toBeVisible();
});
