import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures';
import { cell, playMove } from './ringo-helpers';

const LESSONS = [
  { title: 'Moving', other: ['b5', 'a5'], help: 'but sideways', answer: ['c5', 'c4'] },
  { title: 'Capturing', other: ['b1', 'b2'], help: 'from e2 over e3 to e4', answer: ['e2', 'e4'] },
  { title: 'The neutral zone', other: ['b3', 'b4'], help: 'b3 to d3', answer: ['b3', 'd3'] },
  { title: 'The castle', other: ['c1', 'd1'], help: 'attacker on c1', answer: ['c1', 'o'] },
  { title: 'The castle jump', other: ['g2', 'g1'], help: 'castle to f1', answer: ['b1', 'f1'] },
  { title: 'Winning', other: ['c3', 'c2'], help: 'attacker on g1', answer: ['g1', 'o'] },
];

test('each lesson helps after another move, and is solved by its own', async ({ page }) => {
  await page.goto('/rules/ringo');
  await expect(page.locator('.lesson h2')).toHaveText(LESSONS.map(({ title }) => title));

  for (const [index, { other, help, answer }] of LESSONS.entries()) {
    const lesson = page.locator('.lesson').nth(index);
    await playMove(lesson, other[0], other[1]);
    await expect(lesson.getByRole('status')).toContainText(help);
    await expect(lesson.getByRole('status')).not.toContainText('✓');

    await lesson.getByRole('button', { name: 'Try again' }).click();
    await expect(lesson.getByRole('grid').locator(':focus')).toBeAttached();
    await expect(lesson.locator('.ringo-hint')).toBeVisible();
    await playMove(lesson, answer[0], answer[1]);
    await expect(lesson.getByRole('status')).toContainText('✓');
  }

  const ids = await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id));
  expect(new Set(ids).size).toBe(ids.length);
});

test('a forbidden move is explained, on a page that axe passes', async ({ page }) => {
  await page.goto('/rules/ringo');
  const lesson = page.locator('.lesson').nth(2);
  await cell(lesson, 'b3').click();
  await cell(lesson, 'h3').click();
  await expect(lesson.getByRole('status')).toContainText('neutral zone cannot be jumped');

  await cell(lesson, 'b3').click();
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations).toEqual([]);
});
