// Follows docs/making-games/add-a-game.md, outside the checkout, and adds puzzles and a second game.
import { cpSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { chromium, expect as expectPage } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import config from '../../playwright.config';
import { button, inviteTo, openOptions, status } from '../browser/site-helpers';
import { Project } from './support/project';

const guide = readFileSync('docs/making-games/add-a-game.md', 'utf8');
/** A paragraph that starts with a file's name, and the code block after it. */
const FILE_BLOCKS = /^`([\w/.]+\.tsx?)` (?:.+\n)+\n```\w+\n([^]+?)```/gm;

const MORE_PARTS = `learning: './nim/learning.tsx' },
  { game: './race/game.js', board: './race/Board.js' }]`;

test('a game outside the checkout gets its own board, bot, lesson, puzzles and review', async () => {
  const project = await Project.with();
  for (const [, name, code] of guide.matchAll(FILE_BLOCKS)) {
    project.write(name, name.includes('config') ? code.replace(/\},\s+\]/, MORE_PARTS) : code);
  }
  cpSync('test/author/nim-puzzles', join(project.folder, 'nim'), { recursive: true });
  cpSync('test/author/race', join(project.folder, 'race'), { recursive: true });
  const options =
    '--noEmit --strict --skipLibCheck --module preserve --jsx react-jsx --jsxImportSource preact';
  await project.shell(`"${resolve('node_modules/.bin/tsc')}" ${options} tavolo.config.ts nim/*`);

  const [check, build, serve] = /```sh\n([^]+?)\n```/.exec(guide)![1].split('\n');
  expect(await project.shell(`${check} --matches 3`)).toMatch(/Checking nim[^]*Checking StepRace/);
  expect(await project.shell(build)).toContain('Wrote Parlour to site');
  expect(await project.shell('grep -rilE "\\bringo|carrom" site || true')).toBe('');
  const { url: baseURL } = await project.serve(serve);

  const browser = await chromium.launch(config.use?.launchOptions);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ baseURL, locale: 'en-GB', serviceWorkers: 'block' });
  const shows = expectPage.configure({ timeout: 60_000 });
  page.setDefaultTimeout(60_000);

  // At level 5, the game's own bot always leaves a multiple of four.
  async function loseToTheBot() {
    await button(page, 'Take 2').click();
    for (const left of [8, 4]) {
      await shows(status(page)).toHaveText(`Your turn Sticks left: ${left}.`);
      await button(page, 'Take 1').click();
    }
    await shows(status(page)).toHaveText('The bot wins The last stick is taken.');
  }
  await page.goto('/');
  await openOptions(page, 'Nim');
  await page.getByRole('combobox').selectOption('5');
  await inviteTo(page, 'Nim');
  await button(page, 'Seat a bot').click();
  await loseToTheBot();
  await page.goto('/play/nim?mode=bot&level=5&seat=0');
  await loseToTheBot();

  await page.getByRole('link', { name: 'Review' }).click();
  const note = page.locator('.review-note');
  await shows(note).toContainText('There is one turning point.');
  await button(page, 'First turning point').click();
  await shows(note).toContainText('Take 1!');
  await button(page, 'Try again from here').click();
  await button(page, 'Take 1').click();
  await shows(note).toContainText('Yes, that is the best move');

  await page.goto('/');
  await page.getByRole('link', { name: 'Learn' }).click();
  await page.getByRole('link', { name: 'Puzzle of the day' }).click();
  await button(page, 'Take 1').click();
  await shows(page.locator('.practice-status')).toContainText('Solved!');
  await page.goto('/rules/nim');
  await button(page, 'Take 2').click();
  await shows(page.locator('.lesson-task')).toHaveAttribute('data-solved', 'true');

  await page.goto('/play/StepRace?mode=device');
  await page.frameLocator('iframe').getByText('Walk').click();
  await shows(page).toHaveTitle(/Parlour$/);
});
