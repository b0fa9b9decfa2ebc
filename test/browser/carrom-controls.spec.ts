import type { Locator } from '@playwright/test';
import {
  bearingOf,
  drag,
  drawn,
  FAR_RIGHT,
  Finger,
  mouseOf,
  openBoard,
  pixelOf,
  shootAt,
  sliderOf,
  strokesPlayed,
  tap,
  waitForInput,
} from './carrom-helpers';
import { expect, test } from './fixtures';
import { button, PHONE, status } from './site-helpers';

const boxOf = async (part: Locator) => (await part.boundingBox())!;

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the aim stays set, from the first tap to the win', async ({ page }) => {
    const board = await openBoard(page, 'position=w318_350b60_60b-60_60*covered-w');
    const finger = await Finger.on(page);
    const readout = page.locator('.carrom-readout');

    await test.step('it fits the smallest screens, with large targets off the table', async () => {
      for (const [width, height] of [
        [568, 320],
        [320, 568],
      ]) {
        await page.setViewportSize({ width, height });
        const table = await boxOf(board);
        expect(table.width).toBeGreaterThan(260);
        const parts = await page.locator('.carrom-slider, .carrom-mode').all();
        expect(parts).toHaveLength(4);
        for (const part of parts) {
          const box = await boxOf(part);
          expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44);
          expect(box.x >= table.x + table.width || box.y >= table.y + table.height).toBe(true);
        }
        for (const part of [...parts, board, status(page), page.locator('.replay')]) {
          await expect(part).toBeInViewport({ ratio: 0.99 });
        }
      }
    });

    await test.step('a tap aims and the wheel refines', async () => {
      await tap(finger, await pixelOf(board, { x: 0, y: 100 }));
      await expect(readout).toHaveText('0.0°');
      await drag(finger, (await sliderOf(board, 'wheel')).at(20), { x: 50, y: 9 });
      finger.rest(200);
      await finger.up();
      await expect(readout).toHaveText('2.0°');
    });

    await test.step('the power slider is cancelled in three ways', async () => {
      const start = (await sliderOf(board, 'power')).at(22);
      for (const cancel of [
        () => finger.move(start).then(finger.up),
        () => finger.addSecond({ x: 160, y: 20 }).then(finger.up),
        finger.interrupt,
      ]) {
        await drag(finger, start, { x: 90, y: 0 });
        await expect(page.getByText('Slide back to cancel')).toBeVisible();
        await cancel();
        await expect(page.getByText('Slide to shoot', { exact: true })).toBeVisible();
      }
      await expect(readout).toHaveText('2.0°');
      expect(await strokesPlayed(page)).toEqual([]);
    });

    await test.step('the last coin joins its stack, and the winner is named', async () => {
      const stacked = () => drawn(board, '.carrom-stack > [data-kind="white"]');
      expect(await stacked()).toHaveLength(8);
      await shootAt(board, finger, FAR_RIGHT);
      await expect(page.locator('.banner p')).toHaveText('Player 1 wins');
      expect(await stacked()).toHaveLength(9);
      await expect
        .poll(async () => (await strokesPlayed(page)).map(bearingOf))
        .toEqual([expect.closeTo(27.8, 1)]);
    });
  });
});

test('the controls serve a keyboard, and a double click places one coin', async ({ page }) => {
  await page.clock.install();
  const board = await openBoard(page, 'rules=icf&position=q0_0w290_248w-50_50b-100_50');

  await test.step('the legend covers neither the table nor the hint’s button', async () => {
    await button(page, 'Hint').click();
    const play = await boxOf(button(page, 'Play the hint'));
    await board.press('Shift+ArrowLeft');
    const legend = await boxOf(page.locator('.carrom-keys'));
    const table = await boxOf(board);
    expect(legend.y).toBeGreaterThanOrEqual(play.y + play.height);
    expect(legend.x).toBeGreaterThanOrEqual(table.x + table.width);
  });

  await test.step('each slider is a range, and a button shoots', async () => {
    await page.getByRole('button', { name: /^Aim/ }).click();
    const slider = (name: string) => page.getByRole('slider', { name });
    await slider('Striker').fill('0');
    await slider('Fine aim').fill('30');
    await slider('Fine aim').press('ArrowRight');
    await expect(slider('Fine aim')).toHaveAttribute('aria-valuetext', '30.1° right');
    await slider('Power').fill('80');
    await button(page, 'Shoot').press('Enter');
    await expect(board).toBeFocused();
  });

  await test.step('of two returning coins, the second waits', async () => {
    const place = button(page, 'Place it here');
    await expect(place).toBeVisible();
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 10_000));
    const { x, y } = await boxOf(place);
    for (let taps = 0; taps < 2; taps++) {
      await tap(mouseOf(page), { x: x + 20, y: y + 20 });
      await page.clock.runFor(200);
      await waitForInput(board);
    }
    await expect.poll(() => strokesPlayed(page)).toHaveLength(2);
    await page.clock.resume();
    await place.click();
    await expect.poll(() => strokesPlayed(page)).toHaveLength(3);
  });
});
