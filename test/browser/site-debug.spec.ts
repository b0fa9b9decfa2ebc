import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { activeBoard, piecesShown, playMove } from './ringo-helpers';
import {
  button,
  chooseFromMenu,
  inviteTo,
  moveList,
  PHONE,
  savedRecord,
  sitDown,
  status,
} from './site-helpers';

test.use({ viewport: { width: 1440, height: 900 } });

const panel = (page: Page) => page.getByRole('region', { name: 'boardgame.io Debug Panel' });
const dock = (page: Page) => page.getByRole('complementary', { name: 'Debug panel' });
const notice = (page: Page) => dock(page).getByRole('alert');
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

  // The move list of a restored game says where it starts.
  const downloading = page.waitForEvent('download');
  await chooseFromMenu(page, 'Download the move list');
  const written = await readFile(await (await downloading).path(), 'utf8');
  const pieces = await piecesShown(page);
  await page.goto('/open');
  await page.getByLabel('Or paste it here').fill(written);
  await button(page, 'Open').click();
  await expect.poll(() => piecesShown(page)).toEqual(pieces);

  // What was saved in Ringo is not restored into Carrom.
  await page.goto('/play/carrom?debug');
  await button(panel(page), /^restore/).click();
  await expect(notice(page)).toHaveText('The saved position is not one of this game.');
  await typeMove(page, '{ x: 0, vx: 0, vy: 300 }');
  await expect(moveList(page)).toHaveCount(1);
});

test('hotkeys need the panel’s focus, and a reset leaves the game as it was', async ({ page }) => {
  await page.goto('/play/ringo?debug');
  await typeMove(page, 'b5, b4');
  await expect(notice(page)).toContainText('“b5, b4” cannot be read');
  await typeMove(page, "'b5', 'b3'");
  await expect(notice(page)).toHaveText('That move is not allowed: there is no enemy to jump');
  await typeMove(page, "'b5', 'b4'");
  await expect(notice(page)).toBeEmpty();
  const address = page.url();

  await page.getByRole('heading', { name: 'Ringo' }).click();
  await page.keyboard.type('f1.l');
  await playMove(page, 'b1', 'b2');
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);
  await expect(panel(page).getByRole('region', { name: 'main' })).toBeVisible();

  await panel(page).getByRole('heading', { name: 'Controls' }).click();
  await page.keyboard.press('1');
  await expect(moveList(page)).toHaveCount(0);
  await page.goBack();
  await expect(page).toHaveURL(address);
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);
});

test('the menu, Undo and the replay go by the log entry that is pinned', async ({ page }) => {
  async function positionLink() {
    await chooseFromMenu(page, 'Link to this position');
    const link = await page.getByRole('dialog').getByRole('textbox').inputValue();
    await button(page.getByRole('dialog'), 'Close').click();
    return link;
  }
  await page.goto('/play/ringo?debug');
  await playMove(page, 'b5', 'b4');
  const afterFirst = await positionLink();
  await playMove(page, 'b1', 'b2');
  await playMove(page, 'c5', 'c4');

  await button(page, 'Previous move').click();
  await typeMove(page, "'d1', 'd2'");
  await expect(notice(page)).toContainText('earlier position');
  await button(page, 'Back to the game').click();

  await button(panel(page), 'Log').click();
  const entries = panel(page).locator('.log-event');
  await entries.first().click();
  await expect(moveList(page).first()).toHaveAttribute('aria-current', 'true');
  await expect(button(page, 'Undo')).toHaveAttribute('aria-disabled', 'true');
  expect(await positionLink()).toBe(afterFirst);
  await button(page, 'Next move').click();
  await expect(status(page)).toContainText('Replay: move 1 of 2');
  await expect(panel(page).locator('.log-event.pinned')).toHaveCount(0);

  await entries.first().click();
  await chooseFromMenu(page, 'Continue against a bot');
  await button(page, 'Continue').click();
  await expect(moveList(page)).toHaveText(['b5-b4']);
});

test('Simulate ends when it is stopped, and when the panel is closed', async ({ page }) => {
  async function simulate() {
    const before = await moveList(page).count();
    await button(panel(page), 'AI').click();
    await panel(page).getByRole('combobox').selectOption('Random');
    await button(panel(page), /^simulate/).click();
    await expect(moveList(page).nth(before + 1)).toBeAttached();
  }
  /** The bot moves every 100 ms of the page's time, so one that still ran would have moved. */
  async function expectNoMoreMoves() {
    const { steps } = await savedRecord(page);
    await page.clock.runFor(1000);
    expect((await savedRecord(page)).steps).toHaveLength(steps.length);
    expect(steps.at(-1).ctx.gameover).toBeUndefined();
  }
  await page.clock.install();
  await page.goto('/play/ringo?debug&legs=2');
  await simulate();
  await button(page, 'Stop the bot').click();
  await expectNoMoreMoves();
  await expect(button(page, 'Stop the bot')).toHaveCount(0);
  await simulate();
  await button(page, 'Close the debug panel').click();
  await expect(panel(page)).toHaveCount(0);
  await expectNoMoreMoves();
});

test('the tabs and the board are in view, with MCTS’s table and on a phone', async ({ page }) => {
  await page.goto('/play/ringo?debug');
  await button(panel(page), 'AI').click();
  await panel(page).getByLabel('iterations').fill('10');
  await panel(page).getByLabel('debug').check();
  await button(panel(page), /^play/).click();
  await expect(moveList(page)).toHaveCount(1);
  for (const viewport of [
    { width: 1440, height: 900 },
    PHONE.viewport,
    { width: 640, height: 360 },
  ]) {
    await page.setViewportSize(viewport);
    await expect(panel(page).getByRole('table').first()).toBeInViewport();
    for (const part of [
      button(panel(page), 'Main'),
      button(panel(page), 'AI'),
      page.locator('.board-box'),
    ]) {
      await expect(part).toBeInViewport({ ratio: 0.95 });
    }
  }
});

test('a newcomer’s goal leaves the board its room beside the panel', async ({ newPerson }) => {
  const page = await newPerson(PHONE);
  await page.goto('/play/ringo?debug');
  await expect(button(panel(page), 'Main')).toBeVisible();
  expect((await page.locator('.board-box').boundingBox())!.width).toBeGreaterThan(180);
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
  await expect(notice(page)).toContainText('only in a local game');
  await button(panel(page), /^Player 1/).click();
  await typeMove(page, "'b1', 'b2'");
  await expect(notice(page)).toContainText('Player 0 is not active');
  await page.getByLabel('Message').pressSequentially('1 2 3 mail.');
  await expect(page.getByLabel('Message')).toHaveValue('1 2 3 mail.');

  await playMove(friend, 'd1', 'd2');
  await playMove(page, 'c5', 'c4');
  for (const player of [page, friend])
    await expect(moveList(player)).toHaveText(['b5-b4', 'd1-d2', 'c5-c4']);

  // A reported bug is reproduced from its position, in a local game, once the match is over.
  await expect(button(page, 'Make a copy')).toHaveCount(0);
  await chooseFromMenu(friend, 'Resign');
  await button(friend.getByRole('dialog'), 'Resign').click();
  await expect(status(page)).toContainText('You win');
  await moveList(page).first().click();
  await button(page, 'Make a copy').click();
  await expect(page).toHaveURL(/\/play\/ringo.*debug/);
  await typeMove(page, "'b1', 'b2'");
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);
});
