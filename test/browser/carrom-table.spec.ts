// What surrounds Carrom's board: the others' aim, hurrying bots, the keys and the status line.

import type { Page } from '@playwright/test';
import {
  boardIn,
  FAR_RIGHT,
  mouseOf,
  openBoard,
  shootAt,
  strikerOn,
  waitForInput,
} from './carrom-helpers';
import { expect, test } from './fixtures';
import { button, chooseFromMenu, createMatch, moveList, sitDown, status } from './site-helpers';

test.use({ viewport: { width: 900, height: 600 } });

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Runs in the page, and presses "Faster" and "Skip" as each appears. No timer or frame comes between
 * a button's render and its press, so the bots' run cannot end first, however slow the machine.
 */
function hurryBots(): void {
  const labels = ['Faster', 'Skip'];
  new MutationObserver(() => {
    const offered = document.querySelector<HTMLElement>('.status button');
    if (!offered || offered.textContent !== labels[0]) return;
    document.body.dataset.pressed = labels.shift();
    offered.focus();
    offered.click();
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

test('the opponent and a spectator see the striker being placed', async ({ page, newPerson }) => {
  const link = await createMatch(page, 'carrom');
  const [opponent, spectator] = [await newPerson(), await newPerson()];
  await sitDown(page, link, 'Ada');
  await sitDown(opponent, link, 'Bruno');
  await spectator.goto(link);
  await expect(page.locator('.spectators')).toBeVisible();
  await waitForInput(boardIn(page));

  await boardIn(page).focus();
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight');
  await expect.poll(async () => (await strikerOn(boardIn(page))).x).toBeGreaterThan(0);
  const { x, y } = await strikerOn(boardIn(page));
  await expect.poll(() => strikerOn(boardIn(spectator))).toEqual({ x, y });
  await expect.poll(() => strikerOn(boardIn(opponent))).toEqual({ x: -x, y: -y });
});

for (const where of ['on this device', 'online']) {
  test(`three bots are told apart, and their run is skipped, ${where}`, async ({ page }) => {
    const sent: string[] = [];
    page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => sent.push(payload.toString())),
    );
    await page.addInitScript(hurryBots);
    const bots = { 0: 1, 1: 1, 2: 1 };
    if (where !== 'online') await page.goto('/play/carrom?level=1&players=4&seat=3');
    else await sitDown(page, await createMatch(page, 'carrom', { numPlayers: 4, bots }));
    await expect(page.locator('.side-near')).toContainText('Partner bot · step 1');
    await expect(page.locator('.side-far')).toContainText(/Bot 1 · step 1.*Bot 3 · step 1/);

    await expect(page.locator('body')).toHaveAttribute('data-pressed', 'Skip');
    await waitForInput(boardIn(page));
    // Online the seat was taken with the mouse, after which the focus is not handed on.
    if (where !== 'online') await expect(boardIn(page)).toBeFocused();
    await expect(moveList(page).first()).toContainText('White: break');
    const speeds = () => sent.flatMap((frame) => frame.match(/(?<="pace","speed":)\d+/) ?? []);
    // A host that has already played the whole run is not asked to skip it.
    await expect.poll(() => speeds().join()).toMatch(where === 'online' ? /^3,(100,)?1$/ : /^$/);
  });
}

test('the arrows belong to the board, the replay or a dialog, and never to two', async ({
  page,
}) => {
  const board = await openBoard(page, 'position=q0_0w318_350w-50_50b-100_50');
  await shootAt(board, mouseOf(page), { x: 100, y: 0 }, 0.07);
  await waitForInput(board);
  await board.focus();
  await press(page, 'ArrowUp', 'Enter', 'ArrowLeft');
  await expect(moveList(page)).toHaveCount(2);
  await waitForInput(board);
  const striker = await strikerOn(board);

  await press(page, 'Home');
  await expect(status(page)).toContainText('Starting position');
  await press(page, 'End');
  await waitForInput(board);
  await press(page, 'ArrowRight', 'ArrowRight');
  expect(await strikerOn(board)).toEqual(striker);
  await press(page, 'ArrowLeft', 'Escape');
  await waitForInput(board);
  await expect(board).toBeFocused();

  await button(page, 'Menu').click();
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await press(page, 'Home', 'Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(board).toHaveAttribute('data-active', 'true');
});

test.describe('in Italian at 320 px', () => {
  test.use({ locale: 'it-IT', viewport: { width: 320, height: 568 } });

  test('a long status is shown whole, also sideways', async ({ page }) => {
    const board = await openBoard(page, 'rules=icf&position=q290_248w-50_50b-100_50');
    await shootAt(board, mouseOf(page), { x: 290, y: 248 }, 0.22);
    await expect(status(page)).toContainText(
      'la regina rientra, rimetti una pedina, poi tira ancora il Bianco',
    );
    const overflow = (line: Element): number =>
      Math.max(...[line, ...line.children].map((part) => part.scrollHeight - part.clientHeight));
    expect(await status(page).evaluate(overflow)).toBeLessThanOrEqual(2);
    await expect(status(page)).not.toHaveAttribute('data-density', 'normal');
    await page.setViewportSize({ width: 568, height: 320 });
    await expect.poll(() => status(page).evaluate(overflow)).toBeLessThanOrEqual(2);
  });
});

test('the score shows a handicap, and asks for no cover once the match is over', async ({
  page,
}) => {
  const pieces = [
    { kind: 'queen', x: 318, y: 350 },
    { kind: 'white', x: -50, y: 50 },
    { kind: 'black', x: -100, y: 50 },
  ];
  const setupData = { pieces, handicap: '9-7' };
  await sitDown(page, await createMatch(page, 'carrom', { setupData, bots: { 1: 1 } }));
  await expect(page.locator('.side-far')).toContainText(/6 of 7 down.*handicap −2/);
  await shootAt(boardIn(page), mouseOf(page), FAR_RIGHT);
  await expect(page.locator('.standing')).toContainText('Queen to cover');
  await chooseFromMenu(page, 'Abort the match');
  await button(page.getByRole('dialog'), 'Abort the match').click();
  await expect(page.locator('.standing')).toContainText('Queen not covered');
});
