import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { openingMoves } from './ringo-helpers';
import { button, chooseFromMenu, createMatch, sitDown, status } from './site-helpers';

const LONG_NAME = 'Alessandra Massimiliana Wolfeschlegelste';
const SCREENS = [
  { width: 568, height: 320 },
  { width: 360, height: 640 },
  { width: 320, height: 568 },
];

/** The texts among these that are cut off, or reach out of their parent's box or the screen. */
function clipped(page: Page, parent: string, parts: string): Promise<string[]> {
  return page.locator(parent).evaluate((outer, selector) => {
    const { top, bottom, right } = outer.getBoundingClientRect();
    return [...outer.querySelectorAll(selector)]
      .filter((part) => {
        const box = part.getBoundingClientRect();
        const cut =
          part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2;
        return (
          cut || box.top < top || box.bottom > Math.min(bottom, innerHeight) || box.right > right
        );
      })
      .map((part) => part.textContent);
  }, parts);
}

async function expectWhole(page: Page, parent = '.status', parts = 'p > *, .button') {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await expect.poll(() => clipped(page, parent, parts), `${screen.width} px wide`).toEqual([]);
  }
}

test('on a small phone prompts are whole, and the board stays where it is', async ({
  page: ada,
  newPerson,
}) => {
  const link = await createMatch(ada, 'ringo');
  const ben = await newPerson({ locale: 'it-IT' });
  await sitDown(ada, link, LONG_NAME);
  await sitDown(ben, link);
  await expect(status(ben)).toContainText('Tocca ad');
  await expectWhole(ben);
  await openingMoves({ ada, ben });
  const board = await ben.locator('.board-box').boundingBox();

  for (const offer of ['Ask for a takeback', 'Offer a draw']) {
    await chooseFromMenu(ada, offer);
    await expect(button(ben, 'Accetta')).toBeVisible();
    await expectWhole(ben);
    expect(await ben.locator('.board-box').boundingBox()).toEqual(board);
    await button(ben, 'Rifiuta').click();
    await expect(status(ada)).toContainText('declined');
  }

  await sitDown(ben, await createMatch(ben, 'carrom', { numPlayers: 4 }));
  await expect(button(ben, 'Compagno')).toBeVisible();
  await expectWhole(ben, '.overlay', '.button');
});
