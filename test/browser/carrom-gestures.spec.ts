import { MAX_SPEED } from '../../games/carrom/striker';
import {
  bearingOf,
  drag,
  drawn,
  FAR_RIGHT,
  FAR_RIGHT_POCKET,
  Finger,
  mouseOf,
  openBoard,
  pixelOf,
  shootAt,
  sliderOf,
  speedOf,
  STRIKER,
  strikerOn,
  strokesPlayed,
  waitForInput,
} from './carrom-helpers';
import { expect, test } from './fixtures';
import { button, PHONE, status } from './site-helpers';

const OPEN_BOARD = 'position=q0_0w318_350w-60_60b60_60';

// Steps share a browser context, which costs more to open than a gesture does to make.
test.describe('on a desk', () => {
  test.use({ viewport: { width: 900, height: 600 } });

  test('the mouse slides, aims, cancels and places', async ({ page }) => {
    await test.step('the striker slides, snaps onto a base circle, and keeps off a coin', async () => {
      const board = await openBoard(page, 'position=q0_0w-100_-252.6b60_60');
      const mouse = mouseOf(page);
      await mouse.down(await pixelOf(board, STRIKER));
      for (const [wanted, rests] of [
        [80, 80],
        [192, 183],
        [205, 219],
        [330, 219],
        [-90, -63],
        [-110, -137],
      ]) {
        await mouse.move(await pixelOf(board, { x: wanted, y: STRIKER.y }));
        await expect.poll(async () => (await strikerOn(board)).x).toBe(rests);
      }
      await mouse.up();
      expect(await strokesPlayed(page)).toEqual([]);
    });

    await test.step('a pull shows the guide, and Escape, a right click or a tiny pull cancels it', async () => {
      const board = await openBoard(page, OPEN_BOARD);
      const mouse = mouseOf(page);
      const from = await pixelOf(board, STRIKER);
      await expect(page.getByText('Pull back, then let go')).toBeVisible();
      const cancels = [
        () => page.keyboard.press('Escape'),
        () => page.mouse.click(from.x, from.y + 60, { button: 'right' }),
        () => mouse.move({ x: from.x + 3, y: from.y + 5 }),
      ];
      for (const cancel of cancels) {
        await drag(mouse, from, { x: 0, y: 60 });
        await expect(board.locator('.carrom-struck')).toHaveAttribute(
          'transform',
          /^translate\(0 0\) rotate\(-(90|89\.9)/,
        );
        await cancel();
        await expect(board.locator('.carrom-gauge')).toHaveCount(0);
        await mouse.up();
      }
      expect(await strokesPlayed(page)).toEqual([]);
    });

    await test.step('a pull outside the window keeps its aim, also with the guide off', async () => {
      const board = await openBoard(page, `${OPEN_BOARD}&guide=false`);
      const mouse = mouseOf(page);
      await drag(mouse, await pixelOf(board, STRIKER), { x: -300, y: 300 });
      await expect(board.locator('.carrom-gauge')).toHaveCount(1);
      await expect(board.locator('.carrom-guide')).toHaveCount(0);
      expect(await strokesPlayed(page)).toEqual([]);
      await mouse.up();
      await expect
        .poll(async () => (await strokesPlayed(page)).map(bearingOf))
        .toEqual([expect.closeTo(45, 1)]);
    });

    await test.step('a shallow pull from the striker shoots, where a wavering slide only slides', async () => {
      const board = await openBoard(page, OPEN_BOARD);
      const mouse = mouseOf(page);
      const end = await drag(mouse, await pixelOf(board, STRIKER), { x: -60, y: 2 });
      await mouse.move({ x: end.x - 30, y: end.y + 50 });
      await mouse.up();
      await expect.poll(async () => (await strikerOn(board)).x).toBeLessThan(-100);

      const striker = await strikerOn(board);
      await drag(mouse, await pixelOf(board, striker), { x: 150, y: -60 });
      await mouse.up();
      await expect
        .poll(async () => (await strokesPlayed(page)).map(bearingOf))
        .toEqual([expect.closeTo(-111.8, 0)]);
      expect((await strokesPlayed(page))[0].x).toBeCloseTo(striker.x, 0);
    });

    await test.step('a due is placed inside the ring, off the other pieces', async () => {
      const board = await openBoard(page, 'rules=icf&position=q0_0w-150_60b-60_0');
      await shootAt(board, mouseOf(page), FAR_RIGHT_POCKET, 0.2);
      await expect(status(page)).toContainText(
        'Player 2 to play Player 1 — Striker pocketed: place one coin',
      );
      const outside = await pixelOf(board, { x: 0, y: 200 });
      await page.mouse.click(outside.x, outside.y);
      await button(page, 'Place it here').click();
      await expect(status(page)).toContainText('White coin put back on the table');
      expect(await drawn(board)).toContainEqual({ kind: 'white', x: 0, y: 69 });
    });
  });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a thumb that has chosen the pull slides, aims, cancels and shoots', async ({ page }) => {
    await test.step('the handle slides the striker, and a pull pockets a coin', async () => {
      const board = await openBoard(page, OPEN_BOARD);
      const finger = await Finger.on(page);
      // The choice holds for the pages that the later steps open.
      await page.getByRole('button', { name: /^Pull/ }).click();
      const { width, at } = await sliderOf(board, 'place');
      await drag(finger, at(width / 2), { x: 45, y: 20 });
      await finger.up();
      await expect.poll(async () => (await strikerOn(board)).x).toBeGreaterThan(95);
      await shootAt(board, finger, FAR_RIGHT);
      await expect(status(page)).toContainText('White coin pocketed: shoot again');
      await expect(page.locator('.side-near')).toContainText('8 of 9 down');
    });

    await test.step('a second finger or an interrupted touch never shoots', async () => {
      const board = await openBoard(page, OPEN_BOARD);
      const finger = await Finger.on(page);
      const from = await pixelOf(board, STRIKER);
      const offTheBoard = { x: 180, y: 20 };
      for (const cancel of [
        () => finger.addSecond(offTheBoard).then(finger.up),
        finger.interrupt,
      ]) {
        await drag(finger, from, { x: 10, y: 90 });
        await expect(board.locator('.carrom-gauge')).toHaveCount(1);
        await cancel();
        await expect(board.locator('.carrom-gauge')).toHaveCount(0);
      }
      expect(await strokesPlayed(page)).toEqual([]);
    });

    await test.step('a pull may start anywhere, and its aim outlasts the roll of the lifting finger', async () => {
      const board = await openBoard(page, OPEN_BOARD);
      const finger = await Finger.on(page);
      const end = await drag(finger, await pixelOf(board, { x: 200, y: 200 }), { x: 0, y: 60 });
      finger.rest(400);
      await finger.move({ x: end.x + 6, y: end.y - 2 });
      await finger.up();
      await expect
        .poll(async () => (await strokesPlayed(page)).map(bearingOf))
        .toEqual([expect.closeTo(0, 1)]);
    });

    await test.step('full power is within reach behind the striker on a phone held sideways', async () => {
      await page.setViewportSize({ width: 640, height: 360 });
      const board = await openBoard(page, OPEN_BOARD);
      const finger = await Finger.on(page);
      const from = await pixelOf(board, STRIKER);
      await drag(finger, from, { x: 0, y: 352 - from.y });
      await finger.up();
      await expect
        .poll(async () => (await strokesPlayed(page)).map(speedOf))
        .toEqual([expect.closeTo(MAX_SPEED, 0)]);
    });
  });
});

test('the keyboard alone slides, aims, shoots and places', async ({ page }) => {
  const board = await openBoard(page, 'rules=icf&position=q0_0w-150_60b-60_0');
  const spoken = page.locator('.carrom-keys strong[aria-live]');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const times = (count: number, key: string) => Array<string>(count).fill(key);
  await expect(async () => {
    await press('Tab');
    await expect(board).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0] });

  await press(...times(13, 'ArrowRight'));
  await expect(spoken).toHaveText('Striker 183 mm right of the middle');
  await press('Shift+ArrowRight');
  await expect(spoken).toHaveText('Striker 219 mm right of the middle');
  await press('ArrowDown');
  await expect(spoken).toContainText('180° right');
  await press(
    'Escape',
    'ArrowUp',
    ...times(6, 'ArrowRight'),
    'Shift+ArrowRight',
    'ArrowDown',
    'Shift+ArrowUp',
  );
  await expect(spoken).toHaveText('12.1° right, power 56%, the striker drops');
  await press('Enter');

  await expect(status(page)).toContainText('Striker pocketed: place one coin');
  await waitForInput(board);
  await press('ArrowRight', 'ArrowUp', 'Shift+ArrowUp');
  await expect(spoken).toHaveText('Coin 42 mm right and 11 mm up from the centre');
  await press('Enter');
  // The arrows stayed with the board: the replay would have left the present.
  await expect(status(page)).toHaveText(
    'Player 2 to play White coin put back on the table: Black shoots',
  );
  expect(await drawn(board)).toContainEqual({ kind: 'white', x: 42, y: 11 });
});
