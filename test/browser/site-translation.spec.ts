import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { openGame, playMove } from './ringo-helpers';
import { button, chooseFromMenu, createMatch, moveList, sitDown, status } from './site-helpers';

/**
 * Translates the page into capitals as Chrome translates: each text node gives way to two `<font>`
 * elements. `how` picks the DOM calls, which differ between translators.
 */
function translate(page: Page, how: 'replace' | 'wrap' | 'merge' = 'replace'): Promise<void> {
  return page.evaluate((way) => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes: Text[] = [];
    while (walker.nextNode()) nodes.push(walker.currentNode as Text);
    for (const node of nodes) {
      const parent = node.parentElement;
      if (!parent?.translate || parent.closest('font') || !node.data.trim()) continue;
      let words = node.data;
      if (way === 'merge') {
        for (let next; (next = node.nextSibling) instanceof Text; next.remove()) words += next.data;
      }
      const font = document.createElement('font');
      const inner = font.appendChild(document.createElement('font'));
      font.dataset.original = words;
      node.replaceWith(font);
      if (way === 'wrap') inner.append(node);
      else inner.append(words.toUpperCase());
    }
  }, how);
}

function showOriginal(page: Page): Promise<void> {
  return page
    .locator('font[data-original]')
    .evaluateAll((fonts) => fonts.forEach((font) => font.replaceWith(font.dataset.original!)));
}

test('a translated match stays right, and keeps its names, moves and chat', async ({
  page: ada,
  newPerson,
}) => {
  const ben = await newPerson({ viewport: { width: 1280, height: 900 } });
  const clock = { kind: 'bank', seconds: 900, increment: 0 };
  const link = await createMatch(ada, 'ringo', { clock });
  await sitDown(ada, link, 'Ada');
  await sitDown(ben, link, 'Ben');
  await ben.getByRole('textbox', { name: 'Message' }).fill('hello');
  await button(ben, 'Send').click();
  await expect(ben.getByRole('log')).toHaveText('Ben hello');
  await translate(ben);
  await expect(status(ben)).toContainText('Ada TO PLAY');

  await playMove(ada, 'b5', 'b4');
  await expect(status(ben)).toContainText('Your turn');
  await playMove(ben, 'b1', 'b2');
  await expect(status(ben)).toContainText('Ada to play');
  await translate(ben);
  await expect(moveList(ben)).toHaveText(['b5-b4', 'b1-b2']);
  await expect(ben.getByRole('log')).toHaveText('Ben hello');
  const running = ben.locator('.side-far').getByRole('timer');
  await expect(running).not.toHaveText((await running.textContent())!);
  await expect(running).toHaveText(/^1\d:\d\d$/);

  await chooseFromMenu(ada, 'Resign');
  await translate(ada);
  await button(ada.getByRole('dialog'), 'RESIGN').click();
  await expect(status(ada)).toHaveText('Ben wins You resigned.');
  await expect(status(ben)).toHaveText('You win Ada resigned.');
  await translate(ben);
  await button(ada, 'Rematch').click();
  await expect(button(ben, 'Accept rematch')).toBeVisible();
});

test('translated pages end with the same text as untranslated ones', async ({ page }) => {
  const wholeText = async () => (await page.locator('body').textContent())!.toLowerCase();
  async function visit(meddle: () => Promise<void>): Promise<string[]> {
    const seen: string[] = [];
    await openGame(page, { legs: '2' });
    await meddle();
    await playMove(page, 'b5', 'b4');
    await expect(status(page)).toContainText('Player 2 to play');
    seen.push(await wholeText());
    await meddle();
    await page.evaluate(async () => {
      localStorage.clear();
      await new Promise((resolve) => (indexedDB.deleteDatabase('tavolo').onsuccess = resolve));
    });
    await page.goto('/');
    await page.getByRole('button', { name: 'Settings' }).click();
    await meddle();
    await page.getByRole('dialog').getByLabel('Italiano').check();
    await expect(page.getByRole('dialog')).toContainText('Impostazioni');
    await meddle();
    await showOriginal(page);
    await page.getByRole('dialog').getByLabel('English').check();
    await expect(page.getByRole('dialog')).toContainText('Settings');
    return [...seen, await wholeText()];
  }
  await page.route('**/api/tables', (route) => route.fulfill({ json: { tables: [] } }));
  const untranslated = await visit(async () => {});
  for (const how of ['replace', 'wrap', 'merge'] as const) {
    expect(await visit(() => translate(page, how)), how).toEqual(untranslated);
  }
});
