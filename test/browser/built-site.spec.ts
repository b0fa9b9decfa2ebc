// Sites that `tavolo build` wrote, played as their visitors would.
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FrameLocator, Locator, Page } from '@playwright/test';
import { siteWorker, startWorkerd, type Workerd } from '../../cli/serve/workerd';
import { expect, test as base } from './fixtures';
import {
  button,
  inviteTo,
  moveList,
  openMenu,
  openWithoutScript,
  PHONE,
  sitDown,
  status,
} from './site-helpers';

/** Tests of the site of this game and board, in place of Tavolo's own. */
function testOf(game: string, board: string) {
  return base.extend<{ site: Workerd }>({
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern.
    site: async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'tavolo-'));
      const args = ['build', game, '--board', board, '--out', folder];
      execFileSync(process.execPath, ['dist/command/tavolo.js', ...args]);
      const server = await startWorkerd({ data: join(folder, 'data'), worker: siteWorker(folder) });
      let stopping: Promise<void> | undefined;
      const stop = () => (stopping ??= server.stop());
      await use({ ...server, stop });
      await stop();
      await rm(folder, { recursive: true });
    },
    baseURL: ({ site }, use) => use(site.url),
  });
}

const cardsTest = testOf('test/author/cards/game.ts', 'test/author/cards/Board.tsx');
const raceTest = testOf('test/author/race/game.js', 'test/author/race/Board.js');

const potTest = testOf('test/author/pot/game.js', 'test/author/pot/Board.jsx');

function board(page: Page): FrameLocator {
  return page.frameLocator('iframe');
}

function hand(page: Page): Locator {
  return board(page).getByRole('region', { name: 'Your hand' }).getByRole('button');
}

/** Plays the first card of whoever is to move, until the match is over. */
async function playOut(...pages: Page[]): Promise<void> {
  const [first] = pages;
  const stateOf = (page: Page) => page.locator('.status').getAttribute('data-kind');
  while ((await stateOf(first)) !== 'over') {
    for (const page of pages) {
      if ((await stateOf(page)) !== 'mine') continue;
      const played = await moveList(page).count();
      await hand(page).first().click();
      await expect(moveList(page).nth(played)).toBeVisible();
    }
  }
}

cardsTest.describe(() => {
  cardsTest.use({ serviceWorkers: 'allow' });

  cardsTest(
    'a card game is played online, against a bot and on one device',
    async ({ page, site, newPerson }) => {
      await cardsTest.step('online', async () => {
        const guest = await newPerson({ ...PHONE, serviceWorkers: 'block' });
        await sitDown(guest, await inviteTo(page, 'High Card'), 'Otter');
        await expect(page).toHaveTitle('● Your turn · High Card');
        await expect(hand(page).first()).toHaveCSS('width', '48px');
        const led = await hand(page).first().innerText();
        await hand(page).first().click();
        await expect(status(guest)).toContainText('Your turn');
        await expect(board(guest).getByRole('region', { name: 'This trick' })).toContainText(led);
        await playOut(page, guest);
        await button(page, 'Rematch').click();
        await button(guest, 'Accept rematch').click();
        await expect(moveList(guest)).toHaveCount(0);
        await expect(hand(guest)).toHaveCount(3);
      });

      await cardsTest.step('before the script, with the deal that is then played', async () => {
        const early = await newPerson({ ...PHONE, serviceWorkers: 'block' });
        const release = await openWithoutScript(early, '/play/high-card?mode=bot');
        await expect.poll(() => early.frames()).toHaveLength(2);
        const cards = early.frames()[1].getByRole('button');
        await expect(cards.last()).toHaveCSS('width', '48px');
        const [kept, , led] = await cards.allInnerTexts();
        // The second tap was meant for a position that the first one ends.
        await cards.last().tap();
        await cards.first().tap();
        await release();
        await expect(moveList(early).first()).toContainText(`lead ${led}`);
        await expect(hand(early).first()).toHaveText(kept);
      });

      await cardsTest.step('on one device', async () => {
        await page.goto('/play/high-card?mode=device');
        await button(page, /I am Player 1/).click();
        await expect(hand(page)).toHaveCount(3);
        const firstHand = await hand(page).allInnerTexts();
        await hand(page).first().click();
        await button(page, /I am Player 2/).click();
        await expect(hand(page).first()).toBeEnabled();
        for (const card of await hand(page).allInnerTexts()) expect(firstHand).not.toContain(card);
        await openMenu(page, 'More');
        await expect(button(page, 'Download the record')).toBeVisible();
        await expect(button(page, 'Debug panel')).toHaveCount(0);
        await page.goto(`${page.url()}&debug`);
        await expect(page.locator('.debug-panel').getByText('tricksWon')).toBeVisible();
      });

      await cardsTest.step('against a bot, offline', async () => {
        await page.goto('/');
        await page.waitForFunction(() => navigator.serviceWorker.controller);
        await site.stop();
        await page.getByRole('link', { name: 'Against a bot' }).click();
        await page.waitForURL(/saved=/);
        await page.reload();
        await playOut(page);
        await expect(status(page)).toContainText(/You win|The bot wins/);
      });
    },
  );
});

raceTest(
  'a board keeps its styles, fits a phone, ends its turns, and may throw',
  async ({ page, newPerson }) => {
    const guest = await newPerson(PHONE);
    await sitDown(guest, await inviteTo(page, 'Hare & <Hound>'), 'Otter');
    await expect(board(guest).getByText(/^Otter is on 0/)).toHaveCSS('color', 'rgb(200, 0, 0)');
    await expect(board(guest).getByRole('img')).toHaveJSProperty('naturalWidth', 24);
    await expect(board(guest).getByRole('img')).toBeInViewport({ ratio: 0.9 });
    await expect(board(guest).locator('.status')).toBeInViewport({ ratio: 0.99 });
    await expect(status(page)).toHaveCSS('text-align', 'start');

    await board(page).getByText('Quit').click();
    await expect(page.getByRole('alert')).toContainText('events: { endGame: true }');
    await board(page).getByText('Walk').click();
    await expect(status(guest)).toContainText('Your turn');
    await board(guest).getByText('Run').tap();
    await expect(status(page)).toContainText('Your turn');
    await board(page).getByText('Run').click();
    await expect(guest.getByRole('alert')).toContainText('No picture for square 3');
    await expect(status(guest)).toContainText('Your turn');

    await button(guest, 'Previous move').click();
    await button(guest, 'Previous move').click();
    await expect(board(guest).getByText(/^Otter is on 2/)).toBeVisible();
    await expect(guest.getByRole('alert')).toHaveCount(0);

    // On one device, a double click ends only one turn.
    await page.goto('/play/StepRace?mode=device');
    await board(page).getByText('Walk').dblclick();
    await board(page).getByText('Run').click();
    await expect(board(page).locator('.row')).toHaveText([/is on 1$/, /is on 2$/]);
  },
);

potTest(
  'three of four start a game without spectators, and read who did what',
  async ({ page, site, newPerson }) => {
    const post = async (path: string, data: object) =>
      (await page.request.post(`${site.url}/games/pot/${path}`, { data })).json();
    const { matchID } = await post('create', { numPlayers: 4, unlisted: true });
    const guest = await newPerson(PHONE);
    await sitDown(page, `/m/${matchID}`, 'Ada');
    await post(`${matchID}/join`, { playerID: '3', playerName: 'Cy' });
    await sitDown(guest, `/m/${matchID}`, 'Ben');
    await button(page, 'Start with 3 players').click();

    await expect(board(page).getByText('die 4')).toBeVisible();
    await board(page).getByText('Add').click();
    await board(page).getByText('End turn').click();
    await expect(moveList(guest)).toHaveText([
      'Ada: rolls',
      'Ada: adds 4 to the pot',
      'Ada: end of turn',
      'Ben: rolls',
    ]);
    await guest.reload();
    await expect(status(guest)).toContainText('Your turn');
    await board(guest).getByText('Add').dblclick();
    await expect(status(page)).toContainText('Ben loses The pot holds 12.');
    await expect(status(guest)).toContainText('You lose');

    const late = await newPerson();
    await late.goto(`/m/${matchID}`);
    await expect(late.getByText('This game has no spectators')).toBeVisible();
  },
);
