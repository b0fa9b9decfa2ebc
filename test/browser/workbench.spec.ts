import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { CARDS, TestWorkbench } from '../tools/workbench-support';
import { expect, test as base } from './fixtures';

const test = base.extend<{ bench: TestWorkbench }>({
  // The site's own server is not needed.
  baseURL: undefined,
  // oxlint-disable-next-line no-empty-pattern
  bench: async ({}, use) => {
    const bench = new TestWorkbench();
    await use(bench);
    await bench.stop();
  },
});

const cardOf = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const viewOf = (page: Page, name: string) => cardOf(page, name).frameLocator('iframe');

test('an author plays on the generic board, steps back, saves and opens a file', async ({
  page,
  bench,
}) => {
  // The seat's page tries this move itself, and throws before the host does.
  const game = CARDS.replace('moves: { lead:', 'moves: { crash: ({ G }) => G.no.such,\n lead:');
  await bench.start(game, ['--seed', 'a']);
  await page.goto(bench.server.url);
  const [first, second] = [viewOf(page, 'Seat 0'), viewOf(page, 'Seat 1')];

  await first.getByLabel('Arguments of crash').press('Enter');
  await expect(cardOf(page, 'Seat 0').getByRole('alert')).toContainText(
    /crash\(\) threw.*game\.ts:\d+.*G\.no\.such/,
  );
  await first
    .getByRole('button', { name: /^lead\(/ })
    .first()
    .click();
  await second
    .getByRole('button', { name: /^answer\(/ })
    .first()
    .click();
  await expect(cardOf(page, 'Whole state')).toContainText('changed by step 2');
  expect((await new AxeBuilder({ page }).exclude('iframe').analyze()).violations).toEqual([]);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Export').click(),
  ]);

  await page.getByLabel('Step back').click();
  await expect(second.getByRole('button', { name: /^answer\(/ })).toHaveCount(3);

  bench.save(game.replace('[Number(winner)]++', '[Number(winner)] += 2'));
  await expect(page.getByText('Step 2 is the first that differs')).toBeVisible();
  await expect(cardOf(page, 'Whole state').locator('.tree mark')).toHaveText('2');

  await page.getByRole('button', { name: 'New match' }).click();
  await page.getByLabel('Players').fill('3');
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(viewOf(page, 'Seat 2').getByText('tricksWon')).toBeVisible();
  await page.locator('[type=file]').setInputFiles(await download.path());
  await expect(page.getByText('Step 2 is the first that differs')).toBeVisible();
  await expect(cardOf(page, 'Seat 2')).toBeHidden();
});

test('a React board runs beside the debug panel, and on a phone', async ({
  page,
  bench,
  newPerson,
}) => {
  const board = `import './board.css';\n${readFileSync(resolve('test/author/cards/Board.tsx'), 'utf8')}`;
  bench.save('body { text-align: center }', 'board.css');
  bench.save(board, 'Board.tsx');
  await bench.start(CARDS, ['--board', join(bench.folder, 'Board.tsx'), '--host', '127.0.0.1']);
  await page.goto(bench.server.url);

  await cardOf(page, 'Seat 1').getByLabel('Open on a phone').click();
  const phone = await newPerson({ viewport: { width: 390, height: 700 } });
  await phone.goto(await page.getByLabel('The link', { exact: true }).inputValue());
  await page.keyboard.press('Escape');
  await viewOf(page, 'Seat 0').getByRole('button').first().click();
  // React adds the unit to a number in a style.
  await expect(phone.getByRole('button').first()).toHaveCSS('width', '48px');
  await phone.getByRole('button').first().click();
  await expect(viewOf(page, 'Spectator').getByLabel('Last trick')).toContainText(/\d/);

  await cardOf(page, 'Seat 0').getByLabel('Debug panel').click();
  const panel = viewOf(page, 'Debug panel');
  await expect(phone.locator('body')).toHaveCSS('text-align', 'center');
  await expect(panel.locator('.debug-panel')).toHaveCSS('text-align', 'start');
  await panel.getByRole('button', { name: 'Log' }).click();
  await panel.getByText('lead(').click();
  await expect(viewOf(page, 'Seat 0').getByText('Tricks won: 0 – 0')).toBeVisible();
  await page.getByLabel('Close the debug panel').click();
  await expect(viewOf(page, 'Seat 0').getByText('Tricks won: 0 – 0')).toBeHidden();

  bench.save(board.replace('Tricks won', 'Score'), 'Board.tsx');
  await expect(phone.getByText(/Score: (0 – 1|1 – 0)/)).toBeVisible();
});
