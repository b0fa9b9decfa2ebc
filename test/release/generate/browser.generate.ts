// Plays the released site in Chromium, and saves its storage, its downloads and its matches.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { readDatabases } from '../support/databases';
import { readIndexedDB } from '../support/indexed-db';
import { json } from '../support/http';
import {
  button,
  chatSwitch,
  choice,
  chooseFromMenu,
  download,
  moves,
  playMove,
} from '../support/pages';
import { openOptions } from '../../browser/site-helpers';
import { RELEASE, withDataFolder, withServer, writeFixture, writeJsonFixture } from './release';

// English is then a stored choice, not the browser's own.
test.use({ locale: 'it-IT' });

const SETTINGS = { Sound: 'Off', Theme: 'Dark', Language: 'English' };

const PREFERENCES = {
  Ringo: {
    level: '3',
    options: {
      'Your side': 'Defenders',
      Match: 'Fair match',
      Attackers: '5',
      Rings: '6',
      Clock: '15 min + 10 s',
    },
  },
  Carrom: {
    level: '1',
    options: {
      Players: '4',
      Rules: 'International',
      Length: 'To 25 points',
      'Aiming guide': 'Off',
      'Who can join': 'Anyone',
      'Seat 3 · White': 'A person',
    },
  },
};

const FEW_COINS = 'q0_0w-150_60b-60_0';

/** Each has a title, an address, and the number of moves to play. */
const LOCAL_GAMES = [
  ['Ringo against a bot', '/play/ringo?mode=bot&level=1&seat=1', 3],
  ['Ringo on one device', '/play/ringo?mode=device&legs=2&neutralLeap=true', 3],
  [
    'Ringo from a position',
    '/play/ringo?position=......../..A.A.../......../......../.D...D.. 1 d',
    2,
  ],
  ['Carrom against a bot', `/play/carrom?mode=bot&level=1&position=${FEW_COINS}`, 2],
  ['Carrom on one device', '/play/carrom?mode=device&rules=icf', 2],
  ['Carrom doubles', '/play/carrom?mode=device&players=4&length=game', 2],
] as const;

/** Plays until the list has `count` moves and it is this screen's turn. */
async function playTo(page: Page, game: string, count: number) {
  for (;;) {
    await expect(page.getByRole('status').first()).toHaveText(/Your turn|to play/, {
      timeout: 60_000,
    });
    const played = await moves(page).count();
    if (played >= count) return;
    await playMove(page, game, { soft: played > 0 });
    await expect(moves(page).nth(played)).toBeVisible();
  }
}

/** The open game, for the test to find again. `next` says what follows a move, if one is due. */
async function describeGame(page: Page, title: string, next?: 'person' | 'bot') {
  const { pathname, searchParams } = new URL(page.url());
  const [game, id] = [pathname.split('/')[2], searchParams.get('saved')];
  const record = JSON.parse(await download(page, 'Download the record'));
  return { title, game, id, next, moves: await moves(page).count(), record };
}

async function playLocalGames(page: Page, server: string) {
  const games = [];
  for (const [title, path, count] of LOCAL_GAMES) {
    await page.goto(server + path);
    await playTo(page, path.includes('ringo') ? 'ringo' : 'carrom', count);
    games.push(await describeGame(page, title, path.includes('mode=bot') ? 'bot' : 'person'));
    if (title === 'Ringo on one device') {
      writeFixture('ringo-moves.txt', await download(page, 'Download the move list'));
    }
  }

  await page.goto(`${server}/play/ringo?position=......../......../......../......../..A...D. 1 a`);
  for (const name of [/^c1/, /^castle.*move here/])
    await page.getByRole('button', { name }).press('Enter');
  await expect(button(page, 'Play again')).toBeVisible();
  games.push(await describeGame(page, 'Ringo, finished'));

  await page.goto(`${server}/play/carrom?position=w318_350b-60_0*covered-w`);
  await button(page, 'Hint').click();
  await button(page, 'Play the hint').click();
  await expect(button(page, 'Play again')).toBeVisible();
  games.push(await describeGame(page, 'Carrom, finished'));
  return games;
}

/** Sits down as Red in a new match, which Blue has made. Each plays one move. */
async function playOnline(red: Page, blue: Page, server: string, game: string) {
  const { matchID } = await json(`${server}/games/${game}/create`, { unlisted: true });
  for (const [page, name] of [
    [red, 'Red'],
    [blue, 'Blue'],
  ] as const) {
    await page.goto(`${server}/m/${matchID}`);
    await page.getByLabel('Your name').fill(name);
    await page
      .getByRole('button', { name: /^Sit down/ })
      .first()
      .click();
    await expect(page.getByRole('button', { name: /^Sit down/ })).toHaveCount(0);
  }
  await playMove(red, game, { soft: false });
  await playMove(blue, game);
  await expect(moves(red)).toHaveCount(2);
  await expect(red.getByRole('status').first()).toContainText('Your turn');
  return { game, matchID, moves: 2 };
}

/** Loses a game on the ladder, by resigning it. */
async function playLadder(page: Page, server: string) {
  await page.goto(`${server}/learn/ringo`);
  await page.getByRole('link', { name: /^Step 1:/ }).click();
  await playTo(page, 'ringo', 2);
  const { id } = await describeGame(page, '');
  await page.goto(`${server}/history`);
  await page
    .getByRole('listitem')
    .filter({ has: page.locator(`[href*="${id}"]`) })
    .getByRole('button', { name: /^Resign/ })
    .click();
  await button(page.getByRole('dialog'), 'Resign').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.goto(`${server}/play/ringo?saved=${id}`);
  await expect(button(page, 'Play again')).toBeVisible();
  return describeGame(page, 'Ringo, resigned on the ladder');
}

/** Solves a puzzle and a drill, and begins a day's board. Returns where each shows, and as what. */
async function makeProgress(page: Page, server: string) {
  const status = page.locator('.practice-status');
  const puzzles = JSON.parse(readFileSync(join(RELEASE, 'games/ringo/puzzles.json'), 'utf8'));
  const index = puzzles.findIndex(({ goal, line }) => goal === 'win' && line.length === 3);
  const day = new Date((47 * puzzles.length + index) * 86_400_000).toISOString().slice(0, 10);
  const puzzlePaths = [`daily?day=${day}`, `puzzle?id=${puzzles[index].id}`].map(
    (path) => `/learn/ringo/${path}`,
  );
  for (const path of puzzlePaths.toReversed()) {
    await page.goto(server + path);
    for (const move of [puzzles[index].line[0], puzzles[index].line[2]]) {
      const [from, to] = move.replace(/o$/, 'castle').split(/[-x]/);
      for (const name of [`^${from}.*can move`, `^${to}.*move here`]) {
        await page.getByRole('button', { name: new RegExp(name) }).press('Enter');
      }
    }
    await expect(status).toContainText('Solved!');
  }

  await page.goto(`${server}/practice/carrom/straight-1`);
  await button(page, 'Show me').click();
  await expect(status).toContainText('That is the bot’s stroke');
  await button(page, 'Retry').click();
  await expect(page.getByRole('application')).toHaveAttribute('data-active', 'true');
  await page.getByRole('application').press('Enter');
  await expect(status).toContainText('Solved, with help');

  const board = '/practice/carrom/daily?day=2025-03-14';
  await page.goto(server + board);
  await playMove(page, 'carrom');
  await expect(page.getByText('1 stroke')).toBeVisible();

  return [
    { path: '/learn/ringo', link: 'Step 1: 1 lost' },
    ...puzzlePaths.map((path) => ({ path, text: 'You have solved this one.' })),
    { path: '/practice/carrom', link: 'Straight 1, 1 of 3 stars' },
    { path: board, text: '1 stroke' },
  ];
}

async function choosePreferences(page: Page, server: string) {
  await page.goto(server);
  for (const [title, { level, options }] of Object.entries(PREFERENCES)) {
    await openOptions(page, title);
    await page.getByLabel('The bot’s level').selectOption(level);
    for (const [group, label] of Object.entries(options)) await choice(page, group, label).check();
    await button(page, 'Done').click();
  }
  await button(page, 'Settings').click();
  for (const [group, label] of Object.entries(SETTINGS)) await choice(page, group, label).check();
}

async function useSite(page: Page, blue: Page, server: string) {
  await page.goto(server);
  await button(page, 'English').click();
  const progress = await makeProgress(page, server);
  const games = [await playLadder(page, server), ...(await playLocalGames(page, server))];

  const seats = [];
  for (const game of ['ringo', 'carrom']) {
    seats.push({ ...(await playOnline(page, blue, server, game)), over: false });
    await chooseFromMenu(page, 'Continue against a bot');
    await button(page, 'Continue').click();
    await expect(page).toHaveURL(/saved=/);
    await playTo(page, game, 2);
    games.push(await describeGame(page, `${game}, branched from a match`, 'bot'));

    seats.push({ ...(await playOnline(page, blue, server, game)), over: true });
    await chooseFromMenu(blue, 'Resign');
    await button(blue, 'Resign').click();
    await expect(page.getByRole('status').first()).toContainText('You win');
    const record = await download(page, 'Download the record');
    writeFixture(`${game}-record.json`, record);

    await page.goto(`${server}/open`);
    await page.getByLabel('Or paste it here').fill(record);
    await button(page, 'Open').click();
    await expect(moves(page)).toHaveCount(2);
    games.push(await describeGame(page, `${game}, an opened record`));
  }

  await page.goto(`${server}/m/${seats[0].matchID}`);
  await (await chatSwitch(page)).click();
  await choosePreferences(page, server);
  return { name: 'Red', settings: SETTINGS, preferences: PREFERENCES, games, seats, progress };
}

test('a browser’s storage', ({ page, browser }) =>
  withDataFolder(async (data) => {
    const blue = await browser.newPage({ locale: 'en-GB' });
    const contents = await withServer(data, async (server) => {
      const made = await useSite(page, blue, server);
      await blue.close();
      writeJsonFixture('browser-databases.json', await readIndexedDB(page), 5);
      return made;
    });
    const storage = await page.evaluate(() => Object.entries(localStorage));
    storage.sort(([a], [b]) => a.localeCompare(b));
    writeJsonFixture('browser-storage.json', Object.fromEntries(storage), 1);

    const databases = await readDatabases(
      data,
      contents.seats.map(({ matchID }) => matchID),
    );
    writeJsonFixture('browser-contents.json', { savedAt: Date.now(), ...contents, databases });
  }));
