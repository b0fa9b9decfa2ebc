import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { FrameLocator, Page } from '@playwright/test';
import { siteWorker, startWorkerd } from '../../cli/serve/workerd';
import { makeMatchLink } from '../../protocol/links';
import { CARDS, TestWorkbench } from '../tools/workbench-support';
import { expect, test as base } from './fixtures';

const test = base.extend<{ bench: TestWorkbench }>({
  // The site's own server is not needed.
  baseURL: undefined,
  // oxlint-disable-next-line no-empty-pattern
  bench: async ({}, use) => {
    const bench = new TestWorkbench();
    await use(bench);
    await bench.stop();
  },
});

const cardOf = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const viewOf = (page: Page, name: string) => cardOf(page, name).frameLocator('iframe');
/** An author's board has a frame of its own inside the seat's page. */
const boardOf = (page: Page, name: string) => viewOf(page, name).frameLocator('iframe');

test('an author plays on the generic board, steps back, saves and opens a file', async ({
  page,
  bench,
}) => {
  // The seat's page tries this move itself, and throws before the host does.
  const game = CARDS.replace('moves: { lead:', 'moves: { crash: ({ G }) => G.no.such,\n lead:');
  await bench.start(game, ['--seed', 'a']);
  await page.goto(bench.server.url);
  const [first, second] = [viewOf(page, 'Seat 0'), viewOf(page, 'Seat 1')];

  await first.getByLabel('Arguments of crash').press('Enter');
  await expect(cardOf(page, 'Seat 0').getByRole('alert')).toContainText(
    /crash\(\) threw.*game\.ts:\d+.*G\.no\.such/,
  );
  await first
    .getByRole('button', { name: /^lead\(/ })
    .first()
    .click();
  await second
    .getByRole('button', { name: /^answer\(/ })
    .first()
    .click();
  await expect(cardOf(page, 'Whole state')).toContainText('changed by step 2');
  expect((await new AxeBuilder({ page }).exclude('iframe').analyze()).violations).toEqual([]);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Export').click(),
  ]);

  await page.getByLabel('Step back').click();
  await expect(second.getByRole('button', { name: /^answer\(/ })).toHaveCount(3);

  await bench.edit(game.replace('[Number(winner)]++', '[Number(winner)] += 2'));
  await expect(page.getByText('Step 2 is the first that differs')).toBeVisible();
  await expect(cardOf(page, 'Whole state').locator('.tree mark')).toHaveText('2');

  await page.getByRole('button', { name: 'New match' }).click();
  await page.getByLabel('Players').fill('3');
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(viewOf(page, 'Seat 2').getByText('tricksWon')).toBeVisible();
  await page.locator('[type=file]').setInputFiles(await download.path());
  await expect(page.getByText('Step 2 is the first that differs')).toBeVisible();
  await expect(cardOf(page, 'Seat 2')).toBeHidden();
});

test('an author edits G, restores it by the panel, and looks through the log', async ({
  page,
  bench,
}) => {
  bench.save(readFileSync('test/author/cards/Board.tsx', 'utf8'), 'Board.tsx');
  await bench.start(CARDS, ['--board', join(bench.folder, 'Board.tsx')]);
  await page.goto(bench.server.url);
  const handOf = (seat: string) => boardOf(page, seat).getByRole('region', { name: 'Your hand' });

  await page.getByRole('button', { name: 'Edit' }).click();
  const hands = '[[41, 42], [43, 44]]';
  await page
    .getByLabel('G', { exact: true })
    .fill(`{ hands: ${hands}, deck: [1, 2], trick: {}, lastTrick: {}, tricksWon: [0, 0] }`);
  await page.getByRole('button', { name: 'Play on from this position' }).click();
  await expect(handOf('Seat 0')).toHaveText('4142');

  await cardOf(page, 'Seat 0').getByLabel('Debug panel').click();
  await cardOf(page, 'Seat 0').getByLabel('Fill the window').click();
  await expect(cardOf(page, 'Seat 1')).toBeHidden();
  const panel = viewOf(page, 'Seat 0').locator('.debug-panel');
  await panel.getByRole('button', { name: /^save/ }).click();
  await handOf('Seat 0').getByText('41').click();
  await expect(handOf('Seat 0')).toHaveText('242');
  await cardOf(page, 'Seat 0').getByLabel('Fill the window').click();
  await handOf('Seat 1').getByText('43').click();
  await expect(boardOf(page, 'Seat 0').getByText('Tricks won: 0 – 1')).toBeVisible();

  await panel.getByRole('button', { name: 'Log' }).click();
  await panel.locator('.log-event').first().click();
  await expect(boardOf(page, 'Seat 0').getByRole('region', { name: 'This trick' })).toContainText(
    '41',
  );
  await expect(handOf('Seat 0')).toHaveText('242');

  await cardOf(page, 'Seat 1').getByLabel('Drop the connection').click();
  await panel.getByRole('button', { name: 'Main' }).click();
  await panel.getByRole('button', { name: /^restore/ }).click();
  await expect(handOf('Seat 0')).toHaveText('4142');
  await expect(handOf('Seat 1')).toHaveText('144');
  await cardOf(page, 'Seat 1').getByLabel('Restore the connection').click();
  await expect(handOf('Seat 1')).toHaveText('4344');
});

test('a React board runs beside the debug panel, and on a phone', async ({
  page,
  bench,
  newPerson,
}) => {
  const board = `import './board.css';\n${readFileSync(resolve('test/author/cards/Board.tsx'), 'utf8')}`;
  bench.save('body { text-align: center }', 'board.css');
  bench.save(board, 'Board.tsx');
  await bench.start(CARDS, ['--board', join(bench.folder, 'Board.tsx'), '--host', '127.0.0.1']);
  await page.goto(bench.server.url);

  await cardOf(page, 'Seat 1').getByLabel('Open on a phone').click();
  const phone = await newPerson({ viewport: { width: 390, height: 700 } });
  await phone.goto(await page.getByLabel('The link', { exact: true }).inputValue());
  await page.keyboard.press('Escape');
  await boardOf(page, 'Seat 0').locator('button:enabled').first().click();
  const onPhone = phone.frameLocator('iframe');
  // React adds the unit to a number in a style.
  await expect(onPhone.getByRole('button').first()).toHaveCSS('width', '48px');
  await onPhone.getByRole('button').first().click();
  await expect(boardOf(page, 'Spectator').getByLabel('Last trick')).toContainText(/\d/);

  await cardOf(page, 'Seat 0').getByLabel('Debug panel').click();
  const panel = viewOf(page, 'Seat 0').locator('.debug-panel');
  await expect(onPhone.locator('body')).toHaveCSS('text-align', 'center');
  await expect(panel).toHaveCSS('text-align', 'start');
  await panel.getByRole('button', { name: 'Log' }).click();
  await panel.getByText('lead(').click();
  await expect(boardOf(page, 'Seat 0').getByText('Tricks won: 0 – 0')).toBeVisible();
  await viewOf(page, 'Seat 0').getByLabel('Close the debug panel').click();
  await expect(page.locator('[data-debugged]')).toHaveCount(0);
  await expect(boardOf(page, 'Seat 0').getByText(/Tricks won: (0 – 1|1 – 0)/)).toBeVisible();

  await bench.edit(board.replace('Tricks won', 'Score'), 'Board.tsx');
  await expect(onPhone.getByText(/Score: (0 – 1|1 – 0)/)).toBeVisible();

  await bench.edit(board.replace('G.tricksWon.join', 'G.nothing.join'), 'Board.tsx');
  await expect(cardOf(page, 'Seat 0').getByRole('alert')).toContainText(
    /The board threw.*Board\.tsx:\d+.*G\.nothing/,
  );
});

test('dev and build give a board the same props, and refuse the same things', async ({
  page,
  bench,
  newPerson,
  pageErrors,
}) => {
  const refusals: unknown[] = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      if (payload.includes('"type":"refusal"')) refusals.push(JSON.parse(payload.toString()));
    }),
  );

  /** Plays seat 0, whose page is `seat`, and tells all that came of it. */
  async function probe(seat: Page | FrameLocator) {
    const board = seat.frameLocator('iframe');
    const props = async () => JSON.parse((await board.locator('pre').textContent())!);
    const matchData = [{ isConnected: true }, { isConnected: true }];
    await expect.poll(props).toMatchObject({ isActive: true, matchData });
    const atStart = await props();
    await board.getByText('Roll', { exact: true }).click();
    await expect.poll(props).toMatchObject({ _stateID: 1, isActive: true });
    await board.getByRole('button', { name: 'Undo' }).click();
    await expect.poll(() => refusals).toMatchObject([{ problem: { code: 'undo-chance' } }]);
    for (const name of ['Quit', 'Script', 'Eval'])
      await board.getByRole('button', { name }).click();
    await expect.poll(() => pageErrors).toHaveLength(3);
    await expect.poll(props).toMatchObject({ _stateID: 1, isActive: true });
    return {
      props: [atStart, await props()].map((each) => ({ ...each, matchID: typeof each.matchID })),
      refusals: refusals.splice(0),
      closedEvent: await seat.locator('.author-board > .error').textContent(),
      blocked: pageErrors
        .splice(0)
        .map((error) => error.split('\n')[0])
        .toSorted(),
      title: await board.locator('title').textContent(),
    };
  }

  const [game, board] = ['game.js', 'Board.js'].map((name) => resolve('test/author/probe', name));
  await bench.start(`export { default } from ${JSON.stringify(game)};`, ['--board', board]);
  await page.goto(bench.server.url);
  const inDev = await probe(viewOf(page, 'Seat 0'));
  expect(inDev).toMatchObject({
    props: [{ playerID: '0', G: { hands: ['a'] } }, { G: { rolled: expect.any(Number) } }],
    closedEvent: expect.stringContaining('events: { endGame: true }'),
    blocked: ['refused eval', 'refused inline', 'EvalError'].map((text) =>
      expect.stringContaining(text),
    ),
    title: 'Board',
  });

  // The page has guessed this move's result, and takes that back.
  await page.getByLabel('Step back').click();
  await expect(boardOf(page, 'Seat 0').locator('pre')).toContainText('"rolled":null');
  await boardOf(page, 'Seat 0').getByRole('button', { name: 'Clear' }).click();
  await expect(viewOf(page, 'Seat 0').getByText('This is an earlier step')).toBeVisible();
  expect(refusals.splice(0)).toMatchObject([{ code: 'not-started' }]);

  const out = join(bench.folder, 'site');
  execFileSync(process.execPath, [
    'dist/command/tavolo.js',
    'build',
    game,
    '--board',
    board,
    '--out',
    out,
  ]);
  const site = await startWorkerd({ data: join(out, 'data'), worker: siteWorker(out) });
  try {
    const post = async (path: string, data: object) =>
      (await page.request.post(`${site.url}/games/probe/${path}`, { data })).json();
    const { matchID } = await post('create', { numPlayers: 2 });
    for (const [index, person] of [page, await newPerson()].entries()) {
      const joined = await post(`${matchID}/join`, { playerName: `Seat ${index}` });
      const seat = { playerID: joined.playerID, credentials: joined.playerCredentials };
      await person.goto(site.url + makeMatchLink({ matchID, seat }));
    }
    expect(await probe(page)).toEqual(inDev);
  } finally {
    await site.stop();
  }
});
