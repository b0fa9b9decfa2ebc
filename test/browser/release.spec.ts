// What a browser stored or downloaded with each release opens in the present site.
// See test/release/README.md.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { writeIndexedDB } from '../release/support/indexed-db';
import { json } from '../release/support/http';
import { button, chatSwitch, choice, download, moves, playMove } from '../release/support/pages';
import { openOptions } from './site-helpers';
import { readFixture, RELEASES } from '../release/support/releases';
import { startSite } from '../release/support/site';
import { withAge } from '../release/support/times';
import { expect, test } from './fixtures';

/** Fills the storage of an origin from a page that runs none of the site's code. */
async function loadStorage(page: Page, origin: string, folder: string) {
  await page.goto(`${origin}/games`);
  if (existsSync(join(folder, 'browser-databases.json'))) {
    await writeIndexedDB(page, readFixture(folder, 'browser-databases.json'));
  }
  const storage = readFixture(folder, 'browser-storage.json');
  await page.evaluate((entries) => Object.assign(localStorage, entries) && null, storage);
}

/** The record is how the site gives out a whole game, wherever it has come to keep it. */
async function expectRecord(page: Page, { version: _version, ...record }) {
  expect(JSON.parse(await download(page, 'Download the record'))).toMatchObject(record);
}

async function openFile(page: Page, file: string) {
  await page.goto('/open');
  await page.getByLabel('Choose a file').setInputFiles(file);
  // If the rules or the physics have been retuned, the site says so before it shows the record.
  const asSaved = button(page, 'Show it as it was saved');
  await expect(moves(page).first().or(asSaved)).toBeVisible();
  if (await asSaved.isVisible()) await asSaved.click();
}

for (const { version, folder } of RELEASES) {
  const storage = readFixture(folder, 'browser-storage.json');
  const contents = readFixture(folder, 'browser-contents.json');
  const savedRecord = (id: string) =>
    contents.games.find((game) => game.id === id).record ??
    JSON.parse(storage[`tavolo:game:${id}`]).value.record;

  test.describe(`a browser’s storage from ${version}`, () => {
    // These pages are in English only because the storage says so.
    test.use({ locale: 'it-IT' });

    test('keeps its settings, preferences, progress, list of matches and seats', async ({
      page,
    }) => {
      const site = await startSite(withAge(contents).databases);
      try {
        await loadStorage(page, site.url, folder);
        await page.goto(site.url);

        await test.step('the list of matches', async () => {
          await page.getByRole('link', { name: 'History' }).click();
          const list = page.getByRole('main');
          const addresses = () =>
            list
              .getByRole('link')
              .evaluateAll((links) => links.map((link) => link.getAttribute('href')));
          await expect
            .poll(addresses)
            .toEqual(
              expect.arrayContaining([
                ...contents.games.map(({ id }) => expect.stringContaining(id)),
                ...contents.seats.map(({ matchID }) => expect.stringContaining(matchID)),
              ]),
            );
          await page.goBack();
        });

        await test.step('the preferences and settings', async () => {
          for (const [title, { level, options }] of Object.entries(contents.preferences)) {
            await openOptions(page, title);
            await expect(page.getByLabel('The bot’s level')).toHaveValue(level);
            for (const [group, label] of Object.entries(options)) {
              await expect(choice(page, group, label)).toBeChecked();
            }
            await page.keyboard.press('Escape');
          }
          await button(page, 'Settings').click();
          for (const [group, label] of Object.entries(contents.settings)) {
            await expect(choice(page, group, label)).toBeChecked();
          }
        });

        for (const { path, link, text } of contents.progress ?? []) {
          await test.step(`the progress at ${path}`, async () => {
            await page.goto(site.url + path);
            await expect(
              link ? page.getByRole('link', { name: link }) : page.getByText(text).first(),
            ).toBeVisible();
          });
        }

        await test.step('the name', async () => {
          const { matchID } = await json(`${site.url}/games/ringo/create`, { unlisted: true });
          await page.goto(`${site.url}/m/${matchID}`);
          await expect(page.getByLabel('Your name')).toHaveValue(contents.name);
        });

        for (const { game, matchID, over, moves: count } of contents.seats) {
          await test.step(`the seat in ${over ? 'a finished' : 'a running'} ${game}`, async () => {
            await page.goto(`${site.url}/m/${matchID}`);
            await expect(page.getByText(over ? 'You win' : 'Your turn').first()).toBeVisible();
            await expect(moves(page)).toHaveCount(count);
            if (over) return expect(await chatSwitch(page)).toHaveText('Unmute');
            await playMove(page, game);
            const steps = async () =>
              (await json(`${site.url}/api/matches/${matchID}/record`)).steps;
            await expect.poll(steps).toHaveLength(count + 2);
          });
        }
      } finally {
        await site.stop();
      }
    });

    for (const name of ['ringo', 'carrom']) {
      test(`keeps its games of ${name}, which play on`, async ({ page, baseURL }) => {
        await loadStorage(page, baseURL!, folder);
        for (const { title, game, id, next, moves: count } of contents.games) {
          if (game !== name) continue;
          await test.step(title, async () => {
            await page.goto(`/play/${game}?saved=${id}`);
            await expect(moves(page)).toHaveCount(count);
            await expectRecord(page, savedRecord(id));
            if (!next) return;
            await playMove(page, game);
            await expect(moves(page).nth(next === 'bot' ? count + 1 : count)).toBeVisible();
          });
        }
      });
    }
  });

  test(`files downloaded from ${version} open whole`, async ({ page }) => {
    for (const name of ['ringo-record.json', 'carrom-record.json']) {
      await openFile(page, join(folder, name));
      await expectRecord(page, readFixture(folder, name));
    }

    const list = join(folder, 'ringo-moves.txt');
    await openFile(page, list);
    await expect(moves(page)).toHaveText(readFileSync(list, 'utf8').match(/[a-h]\d[-x]\w+/g)!);
    const { id } = contents.games.find(({ title }) => title === 'Ringo on one device');
    const steps = savedRecord(id).steps.map(({ G }) => ({ G }));
    await expectRecord(page, { version: undefined, steps });
  });
}
