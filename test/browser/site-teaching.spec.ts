import type { Page } from '@playwright/test';
import { boardIn, mouseOf, shootAt, strikerOn, waitForInput } from './carrom-helpers';
import { expect, test } from './fixtures';
import { cell, openGame, playMove } from './ringo-helpers';
import { button, chooseFromMenu, createMatch, moveList, sitDown, status } from './site-helpers';

const TALL_PHONE = { viewport: { width: 390, height: 844 } };
test.use(TALL_PHONE);

const goal = (page: Page) => page.locator('.coach-goal');
const tip = (page: Page) => page.locator('.coach-tip');

test('a guest is shown the game, their goal and a rule, and the winner a banner', async ({
  page: ada,
  newPerson,
}) => {
  const link = await createMatch(ada, 'ringo');
  const ben = await newPerson(TALL_PHONE);
  await sitDown(ada, link, 'Ada');
  await ben.goto(link);
  await expect(ben.locator('.game-intro li')).toHaveText([/attackers/, /defenders/, /jump/]);
  await expect(ben.locator('.game-intro img')).toBeInViewport();
  await button(ben, 'Sit down').click();

  await expect(goal(ada)).toContainText('Get two attackers into the castle');
  const board = await ben.locator('.board-box').boundingBox();
  await playMove(ada, 'b5', 'a5');
  await expect(tip(ben)).toContainText('neutral zone');
  await expect(goal(ben)).toContainText('Guard the castle');
  await expect(goal(ben)).toBeVisible();
  expect(await ben.locator('.board-box').boundingBox()).toEqual(board);
  await playMove(ben, 'b1', 'b2');

  await button(ben, 'Menu').click();
  const actions = ['', 'Ask for a takeback', 'Offer a draw', 'Resign', 'How to play'];
  await expect(ben.getByRole('dialog').getByRole('button')).toHaveText(actions);
  await button(ben, 'Resign').click();
  await button(ben.getByRole('dialog'), 'Resign').click();
  await expect(ada.locator('.banner')).toHaveText('You win');
  await expect(status(ben)).toContainText('Ada wins');
  await expect(ben.locator('.banner')).toBeEmpty();

  // He has been told of the neutral zone, but has yet to play for the attackers' goal.
  await openGame(ben);
  await expect(goal(ben)).toContainText('Get two attackers');
  await playMove(ben, 'b5', 'a5');
  await expect(status(ben)).toContainText('into the neutral zone');
  await expect(tip(ben)).toHaveCount(0);
  await expect(goal(ben)).toContainText('Guard the castle');
});

test('a rule is told when it matters, and goes with the next move', async ({ page }) => {
  await openGame(page, { position: '.A.A..../......../......../......../..A..D.. 0 a' });
  await expect(tip(page)).toContainText('step into the castle');
  await playMove(page, 'c1', 'o');
  await expect(tip(page)).toContainText('jump over the castle');
  await playMove(page, 'f1', 'f2');
  await expect(tip(page)).toHaveCount(0);
});

test('the goal goes after the first moves, and stays away', async ({ page }) => {
  await openGame(page);
  for (const move of 'b5-b4 h1-h2 c5-c4 h2-h1 d5-d4 h1-h2 e5-e4 h2-h1'.split(' ')) {
    await expect(goal(page)).toBeVisible();
    await playMove(page, move.slice(0, 2), move.slice(3));
  }
  await expect(goal(page)).toHaveCount(0);
  await chooseFromMenu(page, 'New game');
  await expect(moveList(page)).toHaveCount(0);

  // A cell is named under a Russian layout too.
  await cell(page, 'b5').focus();
  await cell(page, 'b5').dispatchEvent('keydown', { key: 'в', code: 'KeyD' });
  await expect(cell(page, 'd5')).toBeFocused();
  await expect(goal(page)).toHaveCount(0);
});

test('in Carrom the arrows aim after Undo and Hint, and a ruling goes at the next stroke', async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto('/play/carrom?mode=device&length=match&position=q0_0w318_350w-50_50b-100_50');
  const board = boardIn(page);
  await shootAt(board, mouseOf(page), { x: 100, y: 0 }, 0.09);
  await expect(status(page)).toContainText('Player 1 — Nothing pocketed');
  await expect(moveList(page)).toBeInViewport({ ratio: 0.99 });
  await expect(goal(page)).toBeVisible();
  await page.locator('.standing-button').click({ trial: true });
  await button(page, 'Hide the tip').click();
  await waitForInput(board);
  await board.press('ArrowUp');
  await board.press('Enter');
  await expect(status(page)).toHaveText('In play…');

  await waitForInput(board);
  await button(page, 'Undo').click();
  await expect(moveList(page)).toHaveCount(1);
  await page.keyboard.press('ArrowLeft');
  await expect.poll(async () => (await strikerOn(board)).x).toBe(-15);

  await button(page, 'Hint').click();
  await expect(button(page, 'Play the hint')).toBeVisible();
  const aim = page.locator('.carrom-keys strong');
  const hinted = await aim.textContent();
  await page.keyboard.press('ArrowLeft');
  await expect(aim).not.toHaveText(hinted!);
  await expect(status(page)).toContainText('Player 2 to play');
});
