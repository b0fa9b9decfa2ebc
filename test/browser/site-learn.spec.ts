import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { LESSONS, PUZZLES } from '../../games/ringo/puzzles/list';
import { expect, test } from './fixtures';
import { activeBoard, playMove } from './ringo-helpers';
import { button, chooseFromMenu, PHONE } from './site-helpers';

test.use({ ...PHONE, serviceWorkers: 'allow', timezoneId: 'America/Los_Angeles' });

const DAY_MS = 86_400_000;

/** A day on which the puzzle is a win in two, and a wrong move's refutation is one reply. */
const index = PUZZLES.findIndex(({ goal, line, refutations = {} }) => {
  return goal === 'win' && line.length === 3 && Object.keys(refutations).length > 0;
});
const puzzle = PUZZLES[index];
const day = new Date((48 * 428 + index) * DAY_MS).toJSON().slice(0, 10);
/** In UTC it is the next day already. */
const evening = Date.parse(`${day}T18:00-08:00`);

function play(page: Locator | Page, written: string): Promise<void> {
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
  const [answered] = Object.values(puzzle.refutations!);
  const [wrong] = answered.split(' ');
  await page.clock.setFixedTime(evening);
  await page.goto('/');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await server.stop();

  await page.getByRole('link', { name: 'Learn' }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Learn Ringo');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Puzzle of the day' }).click();
  await play(page, wrong);
  await expect(status).toContainText(`${wrong} lets the win go.`);
  const idea = await page.locator('.ringo-idea').getAttribute('data-idea');
  const lesson = status.getByRole('link', { name: 'Lesson' });
  await expect(lesson).toHaveAttribute('href', `/learn/ringo/strategy#${idea}`);
  await page.keyboard.press('r');
  await play(page, puzzle.line[0]);
  await play(page, puzzle.line[2]);
  await expect(status).toContainText('Solved!');

  await expect(page.getByRole('dialog')).toContainText('1 day in a row');
  await expectAccessible(page);
  const link = `${server.url}/learn/ringo/daily?day=${day}`;
  expect(await page.getByRole('textbox').inputValue()).toContain(`\n🟨🟩\n${link}`);
  await page.goto(`${link}).`);
  await expect(status).toContainText('You have solved this one.');
  await button(page, 'Next').click();
  await expect(page).toHaveURL(/\/learn\/ringo\/puzzle\?id=\w{6}$/);
  await expect(page.locator('.ringo-grid :focus')).toHaveCount(1);

  await page.goto('/');
  await expect(page.getByRole('link', { name: 'Ringo puzzle Done 1 day in a row' })).toBeVisible();
  await page.clock.setFixedTime(evening + DAY_MS);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(page.getByRole('link', { name: 'Ringo puzzle 1 day in a row' })).toBeVisible();
});

test.describe(() => {
  test.use({ serviceWorkers: 'block' });

  test('a lesson stays marked, and leads to its puzzles, which can be skipped', async ({
    page,
  }) => {
    const [{ line, themes }] = LESSONS;
    await page.goto(`/learn/ringo/strategy#${themes![0]}`);
    const lesson = page.locator('.lesson').first();
    await play(lesson, line[0]);
    await play(lesson, line[2]);
    await expect(lesson.getByRole('heading')).toContainText('✓');
    await page.reload();
    await expect(page.getByRole('listitem').getByRole('img', { name: 'Done' })).toHaveCount(1);

    await lesson.getByRole('link').click();
    await expect(page).toHaveURL(/id=/);
    const first = page.url();
    await button(page, 'Skip').click();
    await expect(page).not.toHaveURL(first);
    await expect(page).toHaveURL(new RegExp(`theme=${themes![0]}`));
  });

  test('an earlier day’s puzzle shows its date, and can be taken up again', async ({ page }) => {
    await page.goto('/learn/ringo/daily?day=2025-01-31');
    await expect(page.getByRole('heading', { level: 1 })).toContainText('Jan 31, 2025');
    await button(page, 'Show me').click();
    await expect(page.locator('.ringo-hint')).toBeAttached();
    await page.getByRole('link', { name: 'Back to Learn' }).click();
    await page.getByRole('link', { name: 'Jan 31, 2025' }).click();
    await expect(page).toHaveURL(/day=2025-01-31$/);
  });

  test('the ladder counts only an unaided game with the usual options', async ({ page }) => {
    for (const way of ['usual', 'hint', 'attackers=6', 'debug']) {
      await page.goto(
        `/play/ringo?level=1${way === 'attackers=6' || way === 'debug' ? `&${way}` : ''}`,
      );
      if (way === 'debug') await page.locator('.debug-dock > .icon-button').click();
      await playMove(page, 'b5', 'b4');
      await expect(activeBoard(page)).toBeVisible();
      if (way === 'hint') await button(page, 'Hint').click();
      await chooseFromMenu(page, 'Resign');
      await button(page.getByRole('dialog'), 'Resign').click();
      await expect(button(page, 'Play again')).toBeVisible();
    }
    await page.goto('/learn/ringo');
    await expect(page.getByRole('link', { name: 'Step 1: 1 lost (Aldo, bot)' })).toBeVisible();
  });
});
