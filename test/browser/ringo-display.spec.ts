import type { Page } from '@playwright/test';
import { expect, test, WITH_MOTION } from './fixtures';
import { activeBoard, cell, centreOf, marked, openGame, piece, playMove } from './ringo-helpers';
import { status } from './site-helpers';

test.use(WITH_MOTION);

/** Holds every animation at its start, until the test moves it on. */
async function freezeAnimations(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Animation.setPlaybackRate', { playbackRate: 0 });
}

/** Sets each glide to a share of its length, and counts them. */
function seekGlides(page: Page, share: number) {
  return page.locator('.ringo-pieces').evaluate((pieces, progress) => {
    const glides = pieces
      .getAnimations({ subtree: true })
      .filter((animation) => animation.constructor === Animation);
    for (const glide of glides) {
      if (progress === 1) glide.cancel();
      else glide.currentTime = Number(glide.effect?.getTiming().duration) * progress;
    }
    return glides.length;
  }, share);
}

async function expectOver(page: Page, drawn: string, place: string) {
  const at = await centreOf(piece(page, drawn));
  const target = await centreOf(cell(page, place));
  expect(Math.hypot(at.x - target.x, at.y - target.y)).toBeLessThan(6);
}

test('a jump follows its ring, forward and back, and skipping several moves does not animate', async ({
  page,
}) => {
  await openGame(page, { position: '.DA..A.A/......../......../......../...D.... 0 d' });
  await freezeAnimations(page);

  await playMove(page, 'b5', 'd5');
  await expect(piece(page, 'd5')).toBeAttached();
  await expectOver(page, 'd5', 'b5');
  await seekGlides(page, 0.5);
  await expectOver(page, 'd5', 'c5');
  await expect(page.locator('.ringo-fallen')).toHaveCSS('opacity', '1');
  await seekGlides(page, 1);
  await expect(page.locator('.ringo-fallen')).toHaveCSS('opacity', '0');

  await page.keyboard.press('ArrowLeft');
  await expect(piece(page, 'c5')).toBeAttached();
  await expectOver(page, 'b5', 'd5');
  await seekGlides(page, 1);

  await page.keyboard.press('ArrowRight');
  await playMove(page, 'h5', 'a5');
  await expect(piece(page, 'a5')).toBeAttached();
  await seekGlides(page, 1);
  await page.keyboard.press('Home');
  await expect(piece(page, 'b5')).toBeAttached();
  expect(await seekGlides(page, 0)).toBe(0);
});

test('with reduced motion a move shows at once', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openGame(page);
  await freezeAnimations(page);
  await playMove(page, 'b5', 'b4');
  await expect(piece(page, 'b4')).toBeAttached();
  await expectOver(page, 'b4', 'b4');
});

test('a fair match shows how leg one ended, swaps sides and keeps the count', async ({ page }) => {
  await page.clock.install({ time: 0 });
  await openGame(page, { legs: '2', position: '......../......../...D..../..A...../......A. 1 a' });
  await expect(page.locator('.ringo-standing')).toContainText('Leg 1');
  await playMove(page, 'c2', 'c1');
  await playMove(page, 'd3', 'd4');

  await page.clock.pauseAt(3_600_000);
  await playMove(page, 'g1', 'o');
  await expect(page.locator('.ringo-note')).toContainText('Leg 1 to the attackers, in 2 moves.');
  await expect(piece(page, 'o')).toHaveCount(2);
  await expect(activeBoard(page)).toHaveCount(0);

  await page.clock.resume();
  await expect(page.locator('.ringo-standing')).toHaveText(/Leg 2.*Moves: 0.*To beat: 2/);
  await expect(piece(page, 'o')).toHaveCount(1);
  expect(await marked(page, 'last')).toEqual([]);
  await expect(page.locator('.ringo-badge')).toHaveText(['Attackers', 'Defenders']);

  await playMove(page, 'g1', 'o');
  await expect(status(page)).toContainText('1 move against 2');
  await expect(page.locator('.ringo-sheet td')).toHaveText(
    [
      ['1 (2 moves)', '0', '1'],
      ['0', '1 (1 move)', '1'],
    ].flat(),
  );
});

test('the hint is drawn and spoken', async ({ page }) => {
  await openGame(page, { position: '......../......../...D..../..A...../......A. 1 a' });
  await page.getByRole('button', { name: 'Hint' }).click();
  await expect(page.locator('.ringo-hint')).toBeVisible();
  await expect(page.locator('.ringo-board [aria-live]').first()).toHaveText('Hint: g1 to castle.');
});
