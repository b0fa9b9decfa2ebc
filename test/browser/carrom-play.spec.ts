import type { Locator, Page } from '@playwright/test';
import { type Edge, toView } from '../../games/carrom/seats';
import { fromShorthand } from '../../protocol/shorthand';
import {
  boardIn,
  drawn,
  FAR_LEFT,
  FAR_RIGHT,
  Finger,
  mouseOf,
  openBoard,
  shootAt,
  STRIKER,
  strikerOn,
  waitForInput,
} from './carrom-helpers';
import { expect, test, WITH_MOTION } from './fixtures';
import { button, createMatch, moveList, PHONE, setHidden, sitDown, status } from './site-helpers';

test.use({ ...WITH_MOTION, viewport: { width: 900, height: 600 } });

const GENTLY = 0.12;
const THREE_COINS = {
  pieces: ['queen', 'white', 'black'].map((kind, index) => ({ kind, x: 50 * index, y: 20 })),
};

/** From here on the page's time moves only when the test moves it. */
const stopTime = (page: Page) => page.clock.pauseAt(Date.now() + 3_600_000);

/** Moves stopped time on, in small steps, until exactly one element matches. */
async function runUntil(one: Locator) {
  await expect(async () => {
    await one.page().clock.runFor(100);
    expect(await one.count()).toBe(1);
  }).toPass({ intervals: [0], timeout: 60_000 });
}

/** The pieces as a page shows them, turned to look as they do from `edge` of that page's screen. */
async function piecesFrom(page: Page, edge: Edge) {
  return (await drawn(boardIn(page))).map((piece) => ({ ...piece, ...toView(edge, piece) }));
}

/** Rounding to whole millimetres may fall either way on a turned board. */
function roughly(pieces: Awaited<ReturnType<typeof drawn>>) {
  const near = (mm: number) => expect.closeTo(mm, -0.5);
  return pieces.map(({ kind, x, y }) => ({ kind, x: near(x), y: near(y) }));
}

test('a board is finished by link, with the same pieces on both sides', async ({
  page,
  newPerson,
}) => {
  const pieces = [
    { kind: 'queen', x: -FAR_LEFT.x, y: -FAR_LEFT.y },
    { kind: 'black', x: -FAR_RIGHT.x, y: -FAR_RIGHT.y },
    { kind: 'white', x: 0, y: -150 },
  ];
  const link = await createMatch(page, 'carrom', { setupData: { pieces } });
  const phone = await newPerson(PHONE);
  await sitDown(page, link, 'Ada');
  await sitDown(phone, link, 'Bruno');

  await shootAt(boardIn(page), mouseOf(page), { x: 20, y: -150 }, GENTLY);
  await expect(status(phone)).toHaveText(/^Your turn .+ — Nothing pocketed: the turn passes$/);
  await expect(status(page)).toContainText('Bruno to play');
  expect(await piecesFrom(page, 0)).not.toContainEqual(pieces[2]);
  expect(await piecesFrom(phone, 2)).toEqual(roughly(await piecesFrom(page, 0)));

  const finger = await Finger.on(phone);
  await shootAt(boardIn(phone), finger, FAR_LEFT);
  await expect(status(phone)).toContainText('Queen pocketed: cover her now');
  await expect(page.locator('.standing')).toContainText('Queen to cover');
  await shootAt(boardIn(phone), finger, FAR_RIGHT);
  await expect(status(phone)).toHaveText('You win Last coin pocketed: 4–0');
  await expect(status(page)).toContainText('Bruno wins');
  await expect(page.getByRole('row', { name: /Bruno/ }).getByRole('cell').last()).toHaveText('4');
  expect(await piecesFrom(phone, 2)).toEqual(roughly(await piecesFrom(page, 0)));
});

test('the turn goes round the four seats of doubles, with everyone at the bottom', async ({
  page,
  newPerson,
}) => {
  const link = await createMatch(page, 'carrom', { numPlayers: 4, setupData: THREE_COINS });
  const pages = [page, await newPerson(PHONE), await newPerson(PHONE), await newPerson(PHONE)];
  for (const [seat, player] of pages.entries()) await sitDown(player, link, `Seat ${seat}`);

  for (const [seat, player] of pages.entries()) {
    await waitForInput(boardIn(player));
    expect(await strikerOn(boardIn(player))).toEqual({ x: 0, y: -253 });
    expect(await piecesFrom(player, 0)).toEqual(await piecesFrom(page, seat as Edge));
    const pointer = seat === 0 ? mouseOf(player) : await Finger.on(player);
    await shootAt(boardIn(player), pointer, { x: -200, y: 0 }, 0.07);
    await expect(moveList(page)).toHaveCount(seat + 1);
  }
  await expect(status(page)).toContainText('Your turn');
});

test('on one device the striker goes round to each player, who shoots from there', async ({
  page,
}) => {
  const board = await openBoard(page, 'players=4&position=q0_0w60_60b-350_318b-60_-60');
  await shootAt(board, mouseOf(page), { x: 200, y: 0 }, 0.05);
  await expect(status(page)).toContainText('Player 2 to play');
  expect(await strikerOn(board)).toEqual({ x: 253, y: 0 });
  await shootAt(board, mouseOf(page), { x: -350, y: 318 });
  await expect(status(page)).toContainText('Black coin pocketed: shoot again');
});

test('a stroke plays out with its sounds, and reveals nothing until the pieces stop', async ({
  page,
}) => {
  await page.clock.install();
  await page.addInitScript(() => {
    const tones: number[] = [];
    Object.assign(window, { tones });
    window.OscillatorNode = class extends OscillatorNode {
      override start(when?: number) {
        tones.push(this.frequency.value);
        super.start(when);
      }
    };
  });
  const board = await openBoard(page, 'position=w318_350b-60_-60*covered-w');
  await stopTime(page);
  await shootAt(board, mouseOf(page), { x: 305, y: 350 });

  await page.clock.runFor(150);
  expect((await strikerOn(board)).y).toBeGreaterThan(STRIKER.y + 100);
  await page.clock.runFor(600);
  expect((await drawn(board)).map(({ kind }) => kind)).toEqual(['black', 'striker']);
  await expect(status(page)).toHaveText('In play…');
  await expect(page.locator('.side-near')).toContainText('8 of 9 down');
  await expect(moveList(page)).toHaveCount(0);
  expect(await page.evaluate('new Set(tones).size')).toBeGreaterThan(3);

  await page.clock.fastForward(10_000);
  await expect(status(page)).toContainText('Player 1 wins');
  await expect(page.locator('.side-near')).toContainText('9 of 9 down');
});

test('strokes queue up behind the one being shown, and a hidden tab catches up', async ({
  page,
  newPerson,
}) => {
  const link = await createMatch(page, 'carrom', { setupData: THREE_COINS });
  const players = [page, await newPerson()];
  for (const player of players) await sitDown(player, link);
  const watcher = await newPerson();
  let strokesHeard = 0;
  watcher.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      if (/^{"type":"update".*"state"/.test(fromShorthand(String(payload)))) strokesHeard++;
    }),
  );
  await watcher.clock.install();
  // Stopped before the page opens: the leap would time out a socket that is still connecting.
  await stopTime(watcher);
  await watcher.goto(link);
  await runUntil(watcher.locator('.side-far').getByRole('img', { name: 'connected', exact: true }));

  for (const player of [...players, page]) {
    await shootAt(boardIn(player), mouseOf(player), { x: -200, y: 0 }, 0.07);
  }
  await expect.poll(() => strokesHeard).toBe(3);
  await expect(moveList(watcher)).toHaveCount(0);
  await runUntil(moveList(watcher));
  await expect(status(watcher)).toContainText('In play…');

  await setHidden(watcher, true);
  await watcher.clock.runFor(50);
  await expect(moveList(watcher)).toHaveCount(3);
});

test('a hint is shown and played, and the bot places, aims and replies', async ({ page }) => {
  // The game's random id seeds the hint, and a lucky one clears the whole board.
  await page.addInitScript(() => void (Math.random = () => 0.5));
  await page.clock.install();
  await page.goto('/play/carrom?mode=bot&level=1&seat=0&position=q0_0w318_350w-60_60b60_60b90_0');
  const board = boardIn(page);
  await waitForInput(board);
  await button(page, 'Hint').click();
  await expect(board.locator('.carrom-hint .carrom-struck')).toHaveCount(1);
  await button(page, 'Play the hint').click();
  await expect(status(page)).toContainText(/pocketed.*(again|cover)/);

  await stopTime(page);
  await shootAt(board, mouseOf(page), { x: 0, y: -370 }, 0.04);
  await expect(status(page)).toContainText('In play…');
  await runUntil(board.locator('.carrom-gauge'));
  expect((await strikerOn(board)).y).toBe(253);
  await expect(moveList(page)).toHaveCount(2);
  await page.clock.resume();
  await expect(moveList(page).nth(2)).toContainText('Black');
});

test('the AI tab of the debug panel plays a board to its end', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await openBoard(page, 'debug');
  const panel = page.getByRole('complementary', { name: 'Debug panel' });
  await panel.getByRole('button', { name: 'AI', exact: true }).click();
  await panel.getByRole('combobox').selectOption('Random');
  await panel.getByRole('button', { name: /simulate/ }).click();
  await expect(status(page)).toContainText(/wins|Draw/, { timeout: 150_000 });
});
