// Fast play and slow play: premoves, low time, confirming, and coming back to waiting matches.

import type { Page } from '@playwright/test';
import { FAR_RIGHT } from './carrom-helpers';
import { expect, test, WITH_MOTION } from './fixtures';
import { activeBoard, cell, centreOf, marked, piece, playMove } from './ringo-helpers';
import { button, createMatch, moveList, PHONE, setHidden, sitDown, status } from './site-helpers';

const DAY = { kind: 'move', seconds: 86_400 };

/** Notes each vibration, and counts the wake locks that are held. */
function watchDevice(page: Page) {
  return page.addInitScript(() => {
    const seen = Object.assign(window, { vibrations: 0, locks: 0 });
    navigator.vibrate = () => Boolean(++seen.vibrations);
    navigator.wakeLock.request = async () => {
      seen.locks++;
      return { release: async () => seen.locks-- };
    };
  });
}

const device = (page: Page) => page.evaluate('({ vibrations, locks })');

test('premoves by tap, drag and key under a live clock, which keeps the screen on', async ({
  page: ada,
  newPerson,
}) => {
  const link = await createMatch(ada, 'ringo', { clock: { kind: 'bank', seconds: 600 } });
  const ben = await newPerson();
  await watchDevice(ben);
  await sitDown(ada, link, 'Ada');
  await sitDown(ben, link, 'Ben');
  await expect(cell(ben, 'b1')).toHaveAccessibleName('b1, defender, can premove');

  const tapPremove = async () => {
    for (const place of ['b1', 'b2']) await cell(ben, place).click();
    await expect.poll(() => marked(ben, 'pending')).toEqual(['b1', 'b2']);
  };
  for (const cancel of [
    () => cell(ben, 'f3').click(),
    () => cell(ben, 'f3').click({ button: 'right' }),
    () => ben.keyboard.press('Escape'),
    () => button(ben, 'Cancel').click(),
  ]) {
    await tapPremove();
    await cancel();
    await expect.poll(() => marked(ben, 'pending')).toEqual([]);
  }
  await tapPremove();
  await playMove(ada, 'b5', 'b4');
  await expect(moveList(ada)).toHaveText(['b5-b4', 'b1-b2']);

  await cell(ben, 'b2').press('Enter');
  await cell(ben, 'b3').press('Enter');
  await expect(status(ben)).toContainText('Your premove is ready');
  await playMove(ada, 'b4', 'b3');
  await expect(status(ben)).toContainText('Premove cancelled');

  // One drag ends before the turn comes, and the next goes on through its coming.
  const drag = async (from: string, to: string) => {
    await cell(ada, from).hover();
    await ada.mouse.down();
    const { x, y } = await centreOf(cell(ada, to));
    await ada.mouse.move(x, y, { steps: 2 });
  };
  await drag('c5', 'c4');
  await ada.mouse.up();
  await playMove(ben, 'd1', 'd2');
  await expect(piece(ben, 'c4')).toBeVisible();
  await drag('e5', 'e4');
  await playMove(ben, 'f1', 'f2');
  await expect(activeBoard(ada)).toBeVisible();
  await ada.mouse.up();
  await playMove(ben, 'h1', 'h2');
  await expect(moveList(ada)).toHaveCount(8);

  expect(await device(ben)).toEqual({ vibrations: 0, locks: 1 });
  await setHidden(ben, true);
  await expect.poll(() => device(ben)).toEqual({ vibrations: 0, locks: 0 });
  await setHidden(ben, false);
  await expect.poll(() => device(ben)).toEqual({ vibrations: 0, locks: 1 });
});

test('only the player whose time is low is warned, once, and the end frees the screen', async ({
  page: ada,
  newPerson,
}) => {
  const link = await createMatch(ada, 'ringo', { clock: { kind: 'move', seconds: 3 } });
  const ben = await newPerson();
  for (const page of [ada, ben]) {
    await watchDevice(page);
    await sitDown(page, link);
  }
  await playMove(ada, 'b5', 'b4');
  await playMove(ben, 'b1', 'b2');
  await expect(status(ben)).toContainText('You win');
  await expect.poll(() => device(ada)).toEqual({ vibrations: 1, locks: 0 });
  await expect.poll(() => device(ben)).toEqual({ vibrations: 0, locks: 0 });
});

test.describe('at a day a move', () => {
  test.use(WITH_MOTION);

  test('a phone confirms moves, goes from match to match, and plays out a missed capture', async ({
    page: ada,
    newPerson,
  }) => {
    const position = '......../.A...DA./......../.D....../...D.... 0 d';
    const ringo = await createMatch(ada, 'ringo', { clock: DAY, setupData: { position } });
    const pieces = [
      { kind: 'white', ...FAR_RIGHT },
      { kind: 'black', x: 300, y: 0 },
    ];
    const carrom = await createMatch(ada, 'carrom', {
      clock: DAY,
      setupData: { pieces, queen: 'white' },
    });
    const ben = await newPerson({ ...PHONE, reducedMotion: 'no-preference' });
    // Each number of defenders that Ben has seen, and each piece that has glided.
    await ben.addInitScript(() => {
      const seen = Object.assign(window, { seen: [] }).seen;
      const note = (what) => document.hidden || what === seen.at(-1) || seen.push(what);
      new MutationObserver(() => {
        const { length } = document.querySelectorAll('.ringo-board [data-side="defenders"]');
        const gliding = document.querySelector('.ringo-pieces > :last-child > g')?.getAnimations();
        if (length > 0) note(`${length}${gliding?.length ? ' gliding' : ''}`);
      }).observe(document, { childList: true, subtree: true });
    });
    await sitDown(ben, carrom, 'Ben');
    await sitDown(ada, carrom);
    await sitDown(ada, ringo);
    await sitDown(ben, ringo);

    await expect(activeBoard(ben)).toBeVisible();
    for (const place of ['b2', 'b3']) await cell(ben, place).press('Enter');
    await expect(status(ben)).toContainText('Play this move?');
    await expect(button(ben, 'Confirm')).toBeFocused();
    expect(await marked(ben, 'pending')).toEqual(['b2', 'b3']);
    await expect(moveList(ada)).toHaveCount(0);
    await button(ben, 'Confirm').tap();
    await expect(moveList(ada)).toHaveText(['b2-b3']);

    const next = ben.getByRole('link', { name: 'Next match (1 waiting for you)' });
    await next.tap();
    await expect(ben).toHaveURL(carrom);
    // With a mouse, nothing is asked.
    await playMove(ada, 'b4', 'b2');
    await expect(moveList(ada)).toHaveCount(2);

    await button(ben, 'Shoot').press('Enter');
    await button(ben, 'Cancel').tap();
    await button(ben, 'Shoot').press('Enter');
    await expect(moveList(ben)).toHaveCount(0);
    await button(ben, 'Confirm').tap();
    await expect(moveList(ben)).toHaveCount(1);

    await ben.evaluate('seen.length = 0');
    await next.tap();
    await expect(activeBoard(ben)).toBeVisible();
    expect((await ben.evaluate('seen')).slice(0, 2)).toEqual(['3', '2 gliding']);

    await playMove(ben, 'd1', 'c1');
    await button(ben, 'Confirm').tap();
    await expect(moveList(ada)).toHaveCount(3);
    await setHidden(ben, true);
    await playMove(ada, 'g4', 'e4');
    await expect(moveList(ben)).toHaveCount(4);
    await ben.evaluate('seen.length = 0');
    await setHidden(ben, false);
    await expect.poll(() => ben.evaluate('seen.join()')).toMatch(/^2.*,1 gliding/);
  });
});
