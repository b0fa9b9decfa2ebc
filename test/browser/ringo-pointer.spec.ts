import type { Locator, Page } from '@playwright/test';
import { expect, test, WITH_MOTION } from './fixtures';
import { cell, centreOf, marked, openGame, piece, piecesShown, playMove } from './ringo-helpers';
import { PHONE } from './site-helpers';

test.use(WITH_MOTION);

const CAPTURES = '.....A../......A./ADA...../......../...D.D.. 0 d';

async function dragWithMouse(page: Page, from: string, to: string) {
  const [start, end] = [await centreOf(cell(page, from)), await centreOf(cell(page, to))];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
}

/** Real touches, which the browser itself turns into pointer events, clicks and scrolling. */
async function fingers(page: Page, board: Page | Locator = page) {
  const session = await page.context().newCDPSession(page);
  return async (
    type: 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel',
    ...cells: string[]
  ) => {
    const touchPoints = [];
    for (const [id, name] of cells.entries()) {
      touchPoints.push({ id, ...(await centreOf(cell(board, name))) });
    }
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
}

test('clicks show where a piece can go, say why it cannot, and capture', async ({ page }) => {
  await openGame(page, { position: CAPTURES });

  await cell(page, 'b3').click();
  await page.mouse.move(0, 0);
  await expect.poll(() => marked(page, 'open')).toEqual(['b2', 'b4', 'd3']);
  await expect(page.locator('[data-captures="true"] [data-at]')).toHaveAttribute('data-at', 'd3');

  await cell(page, 'd1').click();
  await expect.poll(() => marked(page, 'held')).toEqual(['d1']);
  await cell(page, 'd1').click();
  await expect.poll(() => marked(page, 'held')).toEqual([]);

  await cell(page, 'b3').click();
  await cell(page, 'h3').click();
  await expect(page.getByText('A piece in the neutral zone cannot be jumped.')).toBeVisible();

  await playMove(page, 'b3', 'd3');
  await expect
    .poll(() => piecesShown(page))
    .toEqual({ attackers: ['a3', 'f5', 'g4'], defenders: ['d1', 'd3', 'f1'] });
  expect(await marked(page, 'last')).toEqual(['b3', 'd3']);
  await expect(page.getByRole('img', { name: '1 captured' })).toBeVisible();
});

test('a drag moves a piece, unless it is illegal, off the board or cancelled', async ({ page }) => {
  await openGame(page);
  const start = await piecesShown(page);
  const dragged = page.locator('.ringo-dragged');

  await dragWithMouse(page, 'c5', 'c2');
  await expect(dragged).toBeVisible();
  await page.mouse.up();
  await expect(dragged).toBeHidden();

  await dragWithMouse(page, 'c5', 'c4');
  await page.mouse.move(1, 1);
  await page.mouse.up();
  await expect(dragged).toBeHidden();

  await dragWithMouse(page, 'c5', 'c4');
  await page.keyboard.press('Escape');
  await expect(dragged).toBeHidden();
  await page.mouse.up();
  expect(await piecesShown(page)).toEqual(start);

  await dragWithMouse(page, 'h5', 'a5');
  await expect.poll(() => marked(page, 'aimed')).toEqual(['a5']);
  await page.mouse.up();
  await expect.poll(() => marked(page, 'last')).toEqual(['a5', 'h5']);
  await expect(piece(page, 'c5')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('taps play on six rings, also when they just miss', async ({ page }) => {
    await openGame(page, { rings: '6', attackers: '4' });
    expect((await piecesShown(page)).attackers).toEqual(['b6', 'd6', 'f6', 'h6']);

    await cell(page, 'b6').tap();
    await cell(page, 'b5').tap();
    await expect(piece(page, 'b5')).toBeVisible();

    const [meant, beside] = [await centreOf(cell(page, 'd1')), await centreOf(cell(page, 'd2'))];
    await page.touchscreen.tap(meant.x * 0.3 + beside.x * 0.7, meant.y * 0.3 + beside.y * 0.7);
    await expect.poll(() => marked(page, 'held')).toEqual(['d1']);
  });

  test('a finger drags, and a cancelled touch or a second finger moves nothing', async ({
    page,
  }) => {
    await openGame(page);
    const touch = await fingers(page);
    const dragged = page.locator('.ringo-dragged');

    await touch('touchStart', 'e5');
    await touch('touchMove', 'e4');
    await expect(dragged).toBeVisible();
    await touch('touchCancel');
    await expect(dragged).toBeHidden();

    await touch('touchStart', 'e5');
    await touch('touchMove', 'e4');
    await expect(dragged).toBeVisible();
    await touch('touchStart', 'e4', 'b3');
    await expect(dragged).toBeHidden();
    await touch('touchEnd');
    expect(await marked(page, 'last')).toEqual([]);

    await touch('touchStart', 'd5');
    // What Android sends when a finger rests before it drags.
    await cell(page, 'd5').dispatchEvent('contextmenu');
    await touch('touchMove', 'd4');
    await touch('touchEnd');
    await expect.poll(() => marked(page, 'last')).toEqual(['d4', 'd5']);
  });

  test('on the rules page a finger drags a piece, and scrolls from anywhere else', async ({
    page,
  }) => {
    await page.goto('/rules/ringo');
    const lesson = page.locator('.lesson').first();
    const touch = await fingers(page, lesson);
    const scrolled = () => page.evaluate(() => scrollY);
    await lesson.locator('.ringo-board').scrollIntoViewIfNeeded();
    const before = await scrolled();

    await touch('touchStart', 'e5');
    await touch('touchMove', 'e4');
    await touch('touchEnd');
    await expect(piece(lesson, 'e4')).toBeVisible();
    expect(await scrolled()).toBe(before);

    await touch('touchStart', 'e2');
    await touch('touchMove', 'a1');
    await touch('touchMove', 'a4');
    await touch('touchEnd');
    await expect.poll(scrolled).toBeGreaterThan(before);
  });
});
