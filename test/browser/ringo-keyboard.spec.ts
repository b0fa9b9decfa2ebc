import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { cell, marked, openGame, piece } from './ringo-helpers';
import { status } from './site-helpers';

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

const focused = (page: Page) => page.locator(':focus');

async function tabToBoard(page: Page) {
  const onBoard = page.getByRole('grid').locator(':focus');
  for (let stop = 0; stop < 12 && (await onBoard.count()) === 0; stop++) await press(page, 'Tab');
  await expect(onBoard).toBeVisible();
}

test('the board is one tab stop, and keys go round and across its rings', async ({ page }) => {
  await openGame(page);
  await tabToBoard(page);
  await expect(cell(page, 'b5')).toBeFocused();

  for (const [keys, place] of [
    [['ArrowUp'], 'b5'],
    [['ArrowLeft', 'ArrowLeft'], 'h5'],
    [['ArrowRight', 'ArrowDown'], 'a4'],
    [['F', '1'], 'f1'],
    [['6', 'ArrowDown', 'ArrowDown', 'ArrowLeft'], 'o'],
    [['ArrowUp'], 'f1'],
    [['o', '3'], 'f3'],
  ] as const) {
    await press(page, ...keys);
    await expect(cell(page, place)).toBeFocused();
  }

  await press(page, 'Tab');
  await expect(page.getByRole('grid').locator(':focus')).toHaveCount(0);
  await press(page, 'Shift+Tab');
  await expect(cell(page, 'f3')).toBeFocused();
});

test('a game is won by keyboard alone, with every step spoken', async ({ page }) => {
  await openGame(page, { position: '......../......../......../..A...../.D..A.A. 1 d' });
  await tabToBoard(page);
  await expect(page.getByRole('grid', { name: 'Ringo board' })).toHaveAccessibleDescription(
    /^Attackers: c2, e1, g1\. Defenders: b1\. Castle: one attacker\./,
  );
  await expect(focused(page)).toHaveAccessibleName('b1, defender, can move');

  await press(page, 'Enter');
  await expect(focused(page)).toHaveAccessibleName('b1, defender, picked up');
  await expect(page.locator('.ringo-board [aria-live]').first()).toHaveText(
    'b1 picked up. It can go to: f1, capturing the attacker in the castle; b2; c1; a1.',
  );
  await press(page, 'ArrowLeft');
  await expect(focused(page)).toHaveAccessibleName('a1, empty, neutral zone, move here');
  await press(page, 'Escape');
  await expect(focused(page)).toHaveAccessibleName('a1, empty, neutral zone');

  await press(page, 'b', 'Space', 'f', 'Space');
  await expect(focused(page)).toHaveAccessibleName('f1, defender, moved last');
  await expect(status(page)).toContainText('capturing in the castle');

  // Left and right also step through the replay, but not from inside the board.
  await press(page, 'ArrowLeft', 'Enter', 'ArrowDown');
  await expect(focused(page)).toHaveAccessibleName('castle, empty, move here');
  await press(page, 'Enter', 'f', 'Enter', 'ArrowUp', 'Enter', 'g', '1', 'Enter', 'o', 'Enter');
  await expect(focused(page)).toHaveAccessibleName('castle, two attackers, moved last');
  await expect(piece(page, 'o')).toHaveCount(2);
  await expect(status(page)).toContainText('Two attackers are in the castle');
});

test.describe('in Italian', () => {
  test.use({ locale: 'it-IT' });

  test('a screen reader plays by activating the cells that it names', async ({ page }) => {
    await openGame(page);
    for (const name of ['h5, attaccante, può muovere', 'a5, vuota, zona neutrale, muovi qui']) {
      await page.getByRole('button', { name, exact: true }).dispatchEvent('click');
    }
    await expect.poll(() => marked(page, 'last')).toEqual(['a5', 'h5']);
    await expect(status(page)).toContainText('Attaccante da h5 in a5');
  });
});
