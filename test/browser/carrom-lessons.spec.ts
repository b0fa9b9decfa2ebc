import { AxeBuilder } from '@axe-core/playwright';
import {
  boardIn,
  drag,
  FAR_LEFT,
  FAR_RIGHT,
  FAR_RIGHT_POCKET,
  Finger,
  mouseOf,
  openBoard,
  pixelOf,
  shootAt,
  slideTo,
  strikerOn,
} from './carrom-helpers';
import { expect, test } from './fixtures';
import { button, PHONE } from './site-helpers';

test.use(PHONE);

const LEFT_CIRCLE = { x: -219, y: -253 };
const BEHIND = { x: -298, y: -354 };
const BEFORE_POCKET = { x: 316, y: 336 };
const GENTLY = 0.16;
const SOLUTIONS = {
  'Pocket your coins': [FAR_RIGHT],
  'Shoot backward too': [BEHIND],
  'Cover the queen': [FAR_LEFT, FAR_RIGHT],
  'Mind the striker': [FAR_RIGHT_POCKET],
  'Pace matters': [BEFORE_POCKET],
  'Aim behind the coin': [{ x: 261, y: 283 }],
  'Take the easiest pot': [FAR_RIGHT],
  'Or play for points': [FAR_LEFT, FAR_RIGHT],
};

test('every lesson is solved by aiming straight at what it names', async ({ page }) => {
  await page.goto('/rules/carrom');
  const finger = await Finger.on(page);
  await expect(page.locator('.lesson h2')).toHaveText(Object.keys(SOLUTIONS));
  for (const [title, targets] of Object.entries(SOLUTIONS)) {
    const lesson = page.locator('.lesson', { hasText: title });
    await boardIn(lesson).evaluate((board) => board.scrollIntoView({ block: 'center' }));
    for (const [index, target] of targets.entries()) {
      if (index > 0) await expect(lesson.getByRole('status')).toContainText('cover her now');
      if (target === BEHIND) {
        await slideTo(boardIn(lesson), finger, LEFT_CIRCLE.x);
        await expect.poll(() => strikerOn(boardIn(lesson))).toEqual(LEFT_CIRCLE);
      }
      await shootAt(boardIn(lesson), finger, target, target === BEFORE_POCKET ? GENTLY : undefined);
    }
    await expect(lesson.locator('.lesson-task')).toHaveAttribute('data-solved', 'true');
  }

  await test.step('sideways, the task and the controls fit beside a large table', async () => {
    const lesson = page.locator('.lesson').first();
    const board = boardIn(lesson);
    await page.setViewportSize({ width: 568, height: 320 });
    await expect.poll(async () => (await board.boundingBox())!.width).toBeGreaterThan(260);
    await board.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    for (const part of [board, lesson.getByRole('status'), lesson.locator('.board-controls')]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
  });
});

test('a miss is explained and can be tried again, and a swipe scrolls the page', async ({
  page,
}) => {
  await page.goto('/rules/carrom');
  const finger = await Finger.on(page);
  const lesson = page.locator('.lesson').first();
  const board = boardIn(lesson);
  await board.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await shootAt(board, finger, { x: 0, y: 0 }, 0.07);
  await expect(lesson.getByRole('status')).toHaveText(
    'Nothing pocketed: the turn passes Pocket the white coin in the far right corner.',
  );
  await button(lesson, 'Try again').click();
  await expect(board).toBeFocused();

  const before = await page.evaluate(() => scrollY);
  await drag(finger, await pixelOf(board, { x: 150, y: 0 }), { x: 0, y: -120 });
  await finger.up();
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 50);
  await expect(board).toHaveAttribute('data-active', 'true');
});

test.describe('in Italian, in the dark, with less motion', () => {
  test.use({ locale: 'it-IT', colorScheme: 'dark' });

  test('the board stands still, speaks Italian and passes axe', async ({ page }) => {
    const violations = async () => (await new AxeBuilder({ page }).analyze()).violations;
    const board = await openBoard(page, 'rules=icf&length=match&position=q0_0w-150_60b-60_0');
    await expect(page.getByRole('group').getByText('Tocca il tavolo per mirare')).toBeVisible();
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    expect(await violations()).toEqual([]);

    await shootAt(board, mouseOf(page), FAR_RIGHT_POCKET);
    await expect(
      page.getByText('Striker in buca: rimetti una pedina, poi tira il Nero'),
    ).toBeVisible();
    await page.locator('.standing-button').click();
    await expect(page.getByRole('table')).toContainText('Partita 1');
    expect(await violations()).toEqual([]);
  });
});
