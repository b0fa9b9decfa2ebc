import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { activeBoard, playMove } from './ringo-helpers';
import {
  button,
  chooseFromMenu,
  inviteTo,
  moveList,
  openMenu,
  sitDown,
  status,
} from './site-helpers';

async function download(page: Page, item: string) {
  const started = page.waitForEvent('download');
  await chooseFromMenu(page, item);
  return (await started).path();
}

async function paste(page: Page, written: string) {
  await page.goto('/open');
  await page.getByLabel('Or paste it here').fill(written);
  await button(page, 'Open').click();
}

test('a match is downloaded and opened again, without its credentials', async ({
  page,
  newPerson,
}) => {
  const friend = await newPerson();
  await sitDown(friend, await inviteTo(page, 'Ringo', { Attackers: '5' }), 'Ben');
  await playMove(page, 'b5', 'b4');
  await playMove(friend, 'b1', 'b2');
  await expect(moveList(page)).toHaveCount(2);

  // While it runs, neither its page nor its record leads to an engine.
  const running = await readFile(await download(page, 'Download the record'), 'utf8');
  const other = await page.context().newPage();
  await paste(other, running);
  await expect(status(other)).toContainText('From your online match');
  for (const tab of [page, other]) {
    await openMenu(tab, 'More');
    await expect(button(tab, 'Download the record')).toBeVisible();
    await expect(button(tab, /Continue against a bot|Link to this position/)).toHaveCount(0);
  }
  await page.keyboard.press('Escape');
  await chooseFromMenu(page, 'Resign');
  await button(page, 'Resign').click();
  await expect(status(page)).toContainText('Ben wins');
  await expect(button(other, 'Continue against a bot')).toBeVisible();

  const record = await download(page, 'Download the record');
  const moves = await readFile(await download(page, 'Download the move list'), 'utf8');
  const [{ credentials }] = await page.evaluate(
    () => JSON.parse(localStorage['tavolo:seats']).value,
  );
  expect(await readFile(record, 'utf8')).not.toContain(credentials);

  await page.goto('/');
  await page.getByRole('link', { name: 'History' }).click();
  await page.getByRole('link', { name: 'Open a saved record' }).click();
  await page.getByLabel('Choose a file').setInputFiles(record);
  await expect(status(page)).toHaveText(/^Ben wins .+ resigned\.$/);
  await page.reload();
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);

  await paste(page, moves);
  await expect(status(page)).toHaveText(/^Player 2 wins Player 1 resigned\.$/);
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2']);
  await expect(page.locator('[data-side="attackers"][data-place]')).toHaveCount(5);
  await expect(activeBoard(page)).toHaveCount(0);
});

test('a file reads the same in each of Notepad’s encodings', async ({ page }) => {
  const list = 'Caffè\r\n1. b5–b4 b1—b2\r\n';
  const record = await readFile('test/client/fixtures/ringo-v1.json', 'utf8');
  const utf16 = (written: string) => Buffer.from(`\uFEFF${written}`, 'utf16le');
  const ansi = Buffer.from(list.replace('–', '\x96').replace('—', '\x97'), 'latin1');
  for (const [buffer, firstMoves] of [
    [Buffer.from(list), ['b5-b4', 'b1-b2']],
    [Buffer.from(`\uFEFF${list}`), ['b5-b4', 'b1-b2']],
    [utf16(list), ['b5-b4', 'b1-b2']],
    [utf16(list).swap16(), ['b5-b4', 'b1-b2']],
    [ansi, ['b5-b4', 'b1-b2']],
    [utf16(record), ['e5-e4']],
  ] as const) {
    await page.goto('/open');
    const file = { name: 'game.txt', mimeType: 'text/plain', buffer };
    await page.getByLabel('Choose a file').setInputFiles(file);
    await expect(moveList(page)).toContainText(firstMoves);
  }
});

test('a typed move list is forgiven its looks, and an illegal move is named', async ({ page }) => {
  await paste(page, 'Sunday’s game\r\n\r\n1. B5–B4, B1 - B2\r\n2. c5-c4');
  await expect(moveList(page)).toHaveText(['b5-b4', 'b1-b2', 'c5-c4']);

  await paste(page, 'b5-b4 b1-b2\nb4-b5');
  await expect(page.getByRole('alert')).toContainText(/line 2.*b4-b5/i);
  await expect(page.getByLabel('Or paste it here')).toHaveValue('b5-b4 b1-b2\nb4-b5');
});
