import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { activeBoard, piecesShown, playMove } from './ringo-helpers';
import { button, chooseFromMenu, inviteTo, moveList, sitDown, status } from './site-helpers';

test.use({ viewport: { width: 1440, height: 900 } });

const panel = (page: Page) => page.getByRole('region', { name: 'boardgame.io Debug Panel' });
const attackers = async (page: Page) => (await piecesShown(page)).attackers;

async function typeMove(page: Page, args: string) {
  await panel(page).locator('.move').first().click();
  await expect(panel(page).locator('.arg-field').first()).toBeFocused();
  await page.keyboard.type(args);
  await page.keyboard.press('Enter');
}

test('the panel loads on demand, beside the board, and closes again', async ({ page }) => {
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  await page.goto('/play/ringo');
  await playMove(page, 'b5', 'b4');
  expect(scripts.join()).not.toContain('debug');

  await chooseFromMenu(page, 'Debug panel');
  await expect(panel(page)).toContainText('"b4"');
  await expect(panel(page)).toHaveCSS('font-family', 'monospace');
  const [view, docked] = [
    await page.locator('.match-view').boundingBox(),
    await panel(page).boundingBox(),
  ];
  expect(docked!.x).toBeGreaterThanOrEqual(view!.x + view!.width);

  await button(page, 'Close the debug panel').click();
  await expect(panel(page)).toHaveCount(0);
  await playMove(page, 'b1', 'b2');
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);

  await chooseFromMenu(page, 'Debug panel');
  await button(panel(page), /hide/).click();
  await expect(page.getByRole('complementary', { name: 'Debug panel' })).toHaveCount(0);
});

test('the board follows the panel’s moves, log, save, restore and reset', async ({ page }) => {
  await page.goto('/play/ringo?debug&attackers=6');
  await typeMove(page, "'b5', 'b4'");
  await playMove(page, 'b1', 'b2');
  await playMove(page, 'c5', 'c4');
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2', 'c5-c4']);

  await page.reload();
  await button(panel(page), 'Log').click();
  await panel(page).locator('.log-event').first().click();
  await expect(status(page)).toContainText('debug panel’s log');
  await expect.poll(() => attackers(page)).toEqual(['b4', 'c5', 'd5', 'f5', 'g5', 'h5']);
  await expect(activeBoard(page)).toHaveCount(0);
  await button(panel(page), 'Main').click();
  await expect.poll(() => attackers(page)).toContain('c4');

  await button(panel(page), /^save/).click();
  await page.waitForFunction(() => localStorage.getItem('gamestate'));
  await button(panel(page), /^reset/).click();
  await expect.poll(() => attackers(page)).toEqual(['b5', 'c5', 'd5', 'f5', 'g5', 'h5']);
  await button(panel(page), /^restore/).click();
  await expect.poll(() => attackers(page)).toContain('c4');
  // The seat that the panel picks is for its own moves, not the board's.
  await button(panel(page), /^Player 0/).click();
  await playMove(page, 'd1', 'd2');
  await expect(moveList(page)).toHaveText(['d1-d2']);

  // What was saved in Ringo is not restored into Carrom.
  await page.goto('/play/carrom?debug');
  await button(panel(page), /^restore/).click();
  await typeMove(page, '{ x: 0, vx: 0, vy: 300 }');
  await expect(moveList(page)).toHaveCount(1);
});

test('the AI tab plays a move, and simulates a game to its end', async ({ page }) => {
  const position = '......../......../......../..A.A.../.D...... 0 a';
  await page.goto(`/play/ringo?debug&position=${encodeURIComponent(position)}`);
  await button(panel(page), 'AI').click();
  await panel(page).getByLabel('iterations').fill('20');
  await button(panel(page), /^play/).click();
  await expect(moveList(page)).toHaveCount(1);

  await panel(page).getByRole('combobox').selectOption('Random');
  await button(panel(page), /^simulate/).click();
  await expect(status(page)).toContainText(/wins|Draw/, { timeout: 120_000 });
});

test('in an online match the panel inspects and breaks nothing', async ({ page, newPerson }) => {
  const friend = await newPerson();
  const link = await inviteTo(page, 'Ringo');
  await sitDown(friend, link);
  await page.goto(`${link}?debug`);
  await expect(panel(page)).toContainText('"b5"');
  await button(panel(page), /^save/).click();
  await page.waitForFunction(() => localStorage.getItem('gamestate'));
  await playMove(page, 'b5', 'b4');
  await expect(panel(page)).toContainText('"b4"');

  await button(panel(page), /^reset/).click();
  await button(panel(page), /^restore/).click();
  await button(panel(page), /^Player 1/).click();
  await typeMove(page, "'b1', 'b2'");
  await page.getByLabel('Message').pressSequentially('1 2 3 mail.');
  await expect(page.getByLabel('Message')).toHaveValue('1 2 3 mail.');

  await playMove(friend, 'd1', 'd2');
  await playMove(page, 'c5', 'c4');
  for (const player of [page, friend])
    await expect(moveList(player)).toHaveText(['b5-b4', 'd1-d2', 'c5-c4']);

  // A reported bug is reproduced from its position, in a local game.
  await moveList(page).first().click();
  await button(page, 'Play on in a copy').click();
  await expect(page).toHaveURL(/\/play\/ringo.*debug/);
  await typeMove(page, "'b1', 'b2'");
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);
});
