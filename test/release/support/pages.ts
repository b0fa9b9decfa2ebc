// What a person does on the site, by roles, labels and visible text alone.
import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';

export function button(scope: Page | Locator, name: string) {
  return scope.getByRole('button', { name, exact: true });
}

export function moves(page: Page) {
  return page.getByRole('list', { name: 'Moves', exact: true }).getByRole('listitem');
}

/** A label may have gained a remark since the release, as in "5 (even)". */
export function choice(page: Page, group: string, label: string) {
  const choices = page.getByRole('group', { name: group, exact: true });
  return choices.getByLabel(label, { exact: true }).or(choices.getByLabel(`${label} (`));
}

export async function chooseFromMenu(page: Page, item: string) {
  await button(page, 'Menu').click();
  // Not every release folds a part of its menu away.
  const folded = page.locator('dialog details', { hasText: item }).locator('summary');
  await expect(page.getByRole('dialog')).toBeVisible();
  if (await folded.isVisible()) await folded.click();
  await button(page.getByRole('dialog'), item).click();
}

/** Returns the chat's button for muting or unmuting. A small window has the chat in a dialog. */
export async function chatSwitch(page: Page) {
  const mute = page.getByRole('button', { name: /^(Mute|Unmute)$/ });
  await expect(mute.or(button(page, 'Chat')).first()).toBeVisible();
  if (!(await mute.isVisible())) await button(page, 'Chat').click();
  return mute;
}

/** The text of the file that a menu item downloads. */
export async function download(page: Page, item: string) {
  const started = page.waitForEvent('download');
  await chooseFromMenu(page, item);
  return readFile(await (await started).path(), 'utf8');
}

async function movePiece(page: Page) {
  for (const name of [/can move/, /move here/]) {
    await page.getByRole('grid').getByRole('button', { name }).first().press('Enter');
  }
}

/** A stroke straight ahead. A soft one reaches no coin, so it passes the turn and ends soon. */
async function strike(page: Page, soft: boolean) {
  const board = page.getByRole('application');
  // The board ignores keys until it is this screen's turn.
  await expect(async () => {
    await board.press('ArrowUp');
    await expect(page.getByText(/power \d+%/).first()).toBeAttached({ timeout: 300 });
  }).toPass({ intervals: [0], timeout: 60_000 });
  for (let presses = soft ? 20 : 0; presses > 0; presses--) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
}

/** Waits for this screen's turn and plays some legal move with the keyboard. */
export function playMove(page: Page, game: string, { soft = true } = {}) {
  return game === 'ringo' ? movePiece(page) : strike(page, soft);
}
