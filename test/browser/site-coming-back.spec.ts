// A player whose page was hidden, closed or cut off.

import type { Page } from '@playwright/test';
import { boardIn, FAR_LEFT, FAR_RIGHT, mouseOf, shootAt } from './carrom-helpers';
import { expect, test } from './fixtures';
import { activeBoard, playMove } from './ringo-helpers';
import { createMatch, inviteTo, moveList, PHONE, setHidden, sitDown, status } from './site-helpers';

/** Returns a function that kills the page's present socket without a close event, as sleep does. */
async function interceptSockets(page: Page) {
  let current;
  await page.routeWebSocket(/socket$/, (client) => {
    const line = (current = { dead: false });
    const server = client.connectToServer();
    client.onMessage((message) => line.dead || server.send(message));
    server.onMessage((message) => line.dead || client.send(message));
  });
  return () => void (current.dead = true);
}

test('an inviter who is in another app when the friend sits down loses nothing', async ({
  page: ada,
  newPerson,
}) => {
  const link = await createMatch(ada, 'ringo', { clock: { kind: 'move', seconds: 0.5 } });
  await sitDown(ada, link, 'Ada');
  await ada.goto('about:blank');
  const ben = await newPerson(PHONE);
  await sitDown(ben, link, 'Ben');
  await expect(status(ben)).toContainText('have yet to make a first move');

  await ada.goto(link);
  await playMove(ada, 'b5', 'b4');
  await expect(status(ben)).toContainText('Your turn');
});

test('on waking, a dead socket is replaced at once, and the chat line in it is sent again', async ({
  page: ada,
  newPerson,
}) => {
  await ada.setViewportSize({ width: 1280, height: 800 });
  const killSocket = await interceptSockets(ada);
  // With no heartbeat, nothing but waking can find the socket dead.
  await ada.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
  const ben = await newPerson({ viewport: { width: 1280, height: 800 } });
  await sitDown(ben, await inviteTo(ada, 'Ringo'), 'Ben');
  await playMove(ada, 'b5', 'b4');
  await expect(activeBoard(ben)).toBeVisible();

  killSocket();
  await ada.getByLabel('Message').fill('Back in a moment');
  await ada.keyboard.press('Enter');
  await expect(ada.getByRole('log')).toContainText('Back in a moment · sending…');
  await setHidden(ada, true);
  await playMove(ben, 'b1', 'b2');
  await setHidden(ada, false);
  await expect(moveList(ada)).toHaveText(['b5-b4', 'b1-b2']);
  for (const page of [ada, ben]) {
    await expect(page.getByRole('log').locator('p')).toHaveText([/Back in a moment$/]);
  }

  for (const [event, move] of [
    ['online', 'c'],
    ['pageshow', 'd'],
  ]) {
    await playMove(ada, `${move}5`, `${move}4`);
    await expect(activeBoard(ben)).toBeVisible();
    killSocket();
    await playMove(ben, ...(event === 'online' ? ['f1', 'f2'] : ['h1', 'h2']));
    await ada.evaluate((type) => dispatchEvent(new Event(type)), event);
    await expect(activeBoard(ada)).toBeVisible();
  }
});

test('a Carrom player sees the strokes that they missed, hidden or closed, and only once', async ({
  page: ada,
  newPerson,
}) => {
  const pieces = [
    { kind: 'white', ...FAR_RIGHT },
    { kind: 'white', ...FAR_LEFT },
    { kind: 'white', x: -300, y: 0 },
    { kind: 'black', x: 300, y: 0 },
  ];
  const link = await createMatch(ada, 'carrom', { setupData: { pieces, queen: 'white' } });
  const ben = await newPerson(PHONE);
  // Every number of coins that Ben's board has shown, in order.
  await ben.addInitScript(() => {
    const counts = Object.assign(window, { counts: [] }).counts;
    new MutationObserver(() => {
      // The page comes with a visitor's board, which is blurred for a player.
      const count = document.querySelectorAll(
        ':root:not([data-seated]) .carrom-pieces > g[data-kind="white"]',
      ).length;
      if (count > 0 && count !== counts.at(-1) && !document.hidden) counts.push(count);
    }).observe(document, { childList: true, subtree: true });
  });
  await sitDown(ada, link, 'Ada');
  await sitDown(ben, link, 'Ben');
  await expect(status(ben)).toContainText('Ada to play');

  await setHidden(ben, true);
  await shootAt(boardIn(ada), mouseOf(ada), FAR_RIGHT);
  await expect(moveList(ben)).toHaveCount(1);
  await ben.evaluate('counts.length = 0');
  await setHidden(ben, false);
  await expect.poll(() => ben.evaluate('counts')).toEqual([3, 2]);
  await expect(status(ben)).toContainText('Ada to play');

  await ben.goto('about:blank');
  await shootAt(boardIn(ada), mouseOf(ada), FAR_LEFT);
  await expect(moveList(ada)).toHaveCount(2);
  await shootAt(boardIn(ada), mouseOf(ada), { x: 0, y: 0 }, 0.08);
  await expect(moveList(ada)).toHaveCount(3);
  await ben.goto(link);
  await expect(status(ben)).toContainText('Your turn');
  expect(await ben.evaluate('counts')).toEqual([2, 1]);
  await ben.reload();
  await expect(status(ben)).toContainText('Your turn');
  expect(await ben.evaluate('counts')).toEqual([1]);
});
