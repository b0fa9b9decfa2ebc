import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { PUZZLES } from '../../games/ringo/puzzles/list';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, PHONE } from './site-helpers';

test.use({ ...PHONE, serviceWorkers: 'allow' });

const DAY_MS = 86_400_000;

/** A day on which the puzzle is a win in two, and a wrong move's refutation is one reply. */
const index = PUZZLES.findIndex(({ goal, line, refutations = {} }) => {
  return goal === 'win' && line.length === 3 && Object.keys(refutations).length > 0;
});
const puzzle = PUZZLES[index];
const day = new Date((50 * PUZZLES.length + index) * DAY_MS);

function play(page: Page, written: string): Promise<void> {
  const [from, to] = written.split(/[-x]/);
  return playMove(page, from, to);
}

async function expectAccessible(page: Page): Promise<void> {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  expect((await axe.analyze()).violations).toEqual([]);
}

test('offline, the puzzle of the day refutes a move, is solved and shared, and leads on', async ({
  page,
  server,
}) => {
  const status = page.locator('.practice-status');
  const [[reply, answered]] = Object.entries(puzzle.refutations!);
  const [wrong] = answered.split(' ');
  await page.clock.setFixedTime(day);
  await page.goto('/');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await server.stop();

  await page.getByRole('link', { name: 'Learn' }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Learn Ringo');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Puzzle of the day' }).click();
  await play(page, wrong);
  await expect(status).toHaveText(`${wrong} is answered by ${reply}, and the win is gone.`);
  await page.keyboard.press('r');
  await play(page, puzzle.line[0]);
  await play(page, puzzle.line[2]);
  await expect(status).toContainText('Solved!');

  await button(page, 'Share').click();
  const link = `${server.url}/learn/ringo/daily?day=${day.toISOString().slice(0, 10)}`;
  expect(await page.getByRole('textbox').inputValue()).toContain(`\n🟨🟩\n${link}`);
  await page.goto(`${link}).`);
  await expect(status).toContainText('You have solved this one.');
  await button(page, 'Next').click();
  await expect(page).toHaveURL(/\/learn\/ringo\/puzzle\?id=\w{6}$/);
  await expect(page.locator('.ringo-grid :focus')).toHaveCount(1);

  await page.goto('/');
  await expect(page.getByRole('link', { name: 'Ringo puzzle Done' })).toBeVisible();
});
