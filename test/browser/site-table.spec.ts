import type { Page } from '@playwright/test';
import { expect, test as base } from './fixtures';
import { activeBoard, openingMoves, piecesShown, playMove } from './ringo-helpers';
import {
  button,
  chooseFromMenu,
  createMatch,
  inviteTo,
  moveList,
  PHONE,
  sitDown,
  status,
} from './site-helpers';

interface Seated {
  ada: Page;
  ben: Page;
  link: string;
}

const test = base.extend<{ seat: (body?: object) => Promise<Seated> }>({
  seat: ({ page: ada, newPerson }, use) =>
    use(async (body) => {
      const link = await createMatch(ada, 'ringo', body);
      const ben = await newPerson(PHONE);
      await sitDown(ada, link, 'Ada');
      await sitDown(ben, link, 'Ben');
      return { ada, ben, link };
    }),
});

async function expectNotInMenu(page: Page, item: string) {
  await button(page, 'Menu').click();
  await expect(button(page, 'Resign')).toBeVisible();
  await expect(button(page, item)).toHaveCount(0);
  await page.keyboard.press('Escape');
}

test('a match can be aborted, and its rematch finds a player who has left it', async ({ seat }) => {
  const { ada, ben } = await seat();
  await playMove(ada, 'b5', 'b4');
  await chooseFromMenu(ada, 'Resign');
  await chooseFromMenu(ben, 'Abort the match');
  await button(ben.getByRole('dialog'), 'Abort the match').click();
  for (const page of [ada, ben]) await expect(status(page)).toContainText('No result');
  await expect(ada.getByRole('dialog')).toHaveCount(0);

  await button(ben, 'Rematch').click();
  await expect(button(ada, 'Accept rematch')).toBeVisible();
  await button(ben, 'Withdraw').click();
  await expect(button(ada, 'Rematch')).toBeVisible();
  await button(ben, 'Rematch').click();
  await expect(ben.getByText('Rematch offered')).toBeVisible();
  await ben.goto('about:blank');
  await button(ada, 'Accept rematch').click();
  await expect(status(ada)).toContainText('Ben to play');
  await ben.goto('/');
  await ben.getByRole('link', { name: /against Ada.*Your turn/ }).click();
  await playMove(ben, 'b5', 'b4');
});

test('a resignation, then a rematch with sides swapped that spectators follow', async ({
  seat,
  newPerson,
}) => {
  const seated = await seat({ setupData: { attackers: 6 } });
  const { ada, ben, link } = seated;
  const watcher = await newPerson();
  await watcher.goto(link);
  await expect(status(watcher)).toContainText('you are watching');
  await openingMoves(seated);
  await expectNotInMenu(ada, 'Abort the match');

  await chooseFromMenu(ada, 'Resign');
  await button(ada, 'Resign').click();
  await expect(status(ben)).toHaveText(/^You win .+ resigned\.$/);
  await expect(status(watcher)).toHaveText(/^Ben wins .+ resigned\.$/);

  await button(ben, 'Chat').click();
  await button(ben, 'Good game').click();
  await ben.keyboard.press('Escape');
  await button(ada, 'Rematch').click();
  await button(ben, 'Accept rematch').click();
  await expect(status(ben)).toContainText('Your turn');
  await playMove(ben, 'c5', 'c4');
  for (const page of [ada, watcher]) {
    await expect(moveList(page)).toHaveText(['c5-c4']);
    expect(page.url()).toBe(ben.url());
    expect((await piecesShown(page)).attackers).toHaveLength(6);
  }
  await expect(ben.locator('.side-near .series')).toHaveText('Running score 1');
  await expect(ben.locator('.side-far .series')).toHaveText('Running score 0');
  await button(watcher, 'Chat (1)').click();
  await expect(watcher.getByRole('log').locator('p')).toHaveText(['Ben Good game']);

  await watcher.goto(link);
  await expect(watcher.getByRole('link', { name: 'Go to the rematch' })).toBeVisible();
});

test('an offer of a draw lapses unanswered, stands through one’s own move, and is accepted once', async ({
  seat,
}) => {
  const seated = await seat();
  const { ada, ben } = seated;
  await openingMoves(seated);
  await chooseFromMenu(ben, 'Offer a draw');
  await expect(status(ada)).toHaveText('A draw? Ben offers a draw.');
  await playMove(ada, 'c5', 'c4');
  await expect(button(ada, 'Accept')).toHaveCount(0);
  await expect(status(ben)).toHaveText('Your turn The offer of a draw has lapsed.');
  await expectNotInMenu(ben, 'Offer a draw');

  await playMove(ben, 'd1', 'd2');
  await chooseFromMenu(ada, 'Offer a draw');
  await playMove(ada, 'd5', 'd4');
  await expect(moveList(ben)).toHaveCount(5);
  await button(ben, 'Accept').dblclick({ delay: 60 });
  for (const page of [ada, ben]) await expect(status(page)).toHaveText('Draw By agreement.');
  await expect(button(ben, 'Rematch')).toBeVisible();
});

test('a takeback can be declined or granted', async ({ seat }) => {
  const seated = await seat();
  const { ada, ben } = seated;
  await openingMoves(seated);
  await chooseFromMenu(ada, 'Ask for a takeback');
  await expect(status(ada)).toContainText('You asked to take back b5-b4, b1-b2.');
  await expect(status(ben)).toContainText('b5-b4, b1-b2 would go. Ada asks.');
  await button(ben, 'Decline').click();
  await expect(status(ada)).toContainText('Ben declined the takeback.');

  await chooseFromMenu(ben, 'Ask for a takeback');
  await button(ada, 'Accept').click();
  for (const page of [ada, ben]) await expect(moveList(page)).toHaveText(['b5-b4']);
  await expect(status(ben)).toContainText('The takeback was granted.');
  await playMove(ben, 'd1', 'd2');
  await expect(moveList(ada)).toHaveText(['b5-b4', 'd1-d2']);
  await ada.reload();
  await expect(moveList(ada)).toHaveText(['b5-b4', 'd1-d2']);
});

test('clocks are right on a device whose own clock is wrong', async ({ page, newPerson }) => {
  const friend = await newPerson();
  await friend.clock.setSystemTime(Date.now() + 3 * 86_400_000);
  await sitDown(friend, await inviteTo(page, 'Ringo', { Clock: '15 min + 10 s' }));
  await expect(friend.locator('.clock[data-begun="false"]')).toHaveText(['15:00', '15:00']);
  await openingMoves({ ada: page, ben: friend });
  await expect(friend.locator('.side-far .clock[data-running="true"]')).toHaveText(/^1[2-4]:\d\d$/);
  await expect(friend.locator('.side-near .clock[data-running="false"]')).toHaveText('15:00');
  await playMove(page, 'c5', 'c4');
  await expect(friend.locator('.side-near .clock[data-running="true"]')).toHaveText(
    /^1[2-4]:\d\d$/,
  );
});

test('a flag falls', async ({ seat }) => {
  const { ada, ben } = await seat({ clock: { kind: 'move', seconds: 2 } });
  await playMove(ada, 'b5', 'b4');
  await playMove(ben, 'b1', 'b2');
  await expect(status(ben)).toHaveText(/^You win .+ ran out of time\.$/);
  await expect(ada.locator('.side-near .clock')).toHaveText('0:00.0');
});

test('chat stays text, speaks each reader’s language, survives a reload and can be muted', async ({
  page,
  newPerson,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const markup = '<img src=x onerror=alert(1)> שלום 你好 👩‍👩‍👧';
  const link = await inviteTo(page, 'Ringo');
  const italian = await newPerson({ ...PHONE, locale: 'it-IT' });
  await italian.goto(link);
  await italian.getByLabel('Il tuo nome').fill('<b>Bea</b>');
  await button(italian, 'Siediti').click();
  await expect(status(italian)).toContainText('Tocca a');

  await page.getByLabel('Message').fill(markup);
  await page.keyboard.press('Enter');
  await button(page, 'Good luck').click();
  await button(italian, 'Chat (2)').click();
  await expect(italian.getByRole('log').locator('p')).toContainText([markup, 'Buona partita']);
  await button(italian, 'Grazie').click();
  await expect(page.getByRole('log')).toContainText('<b>Bea</b> Thanks');

  await page.reload();
  await expect(page.getByRole('log').locator('p')).toContainText([markup, 'Good luck', 'Thanks']);
  await expect(page.getByRole('log').locator('p')).toHaveCount(3);
  await button(page, 'Mute').click();
  await expect(page.getByRole('log')).toHaveText('The chat is muted.');
});

test('the chat marks what was missed, and goes on into a rematch that is accepted in the review', async ({
  seat,
}) => {
  const seated = await seat();
  const { ada, ben, link } = seated;
  await ada.setViewportSize({ width: 1280, height: 800 });
  async function say(words: string) {
    await ada.getByRole('textbox', { name: 'Message' }).fill(words);
    await ada.keyboard.press('Enter');
  }
  const draft = ben.getByRole('textbox', { name: 'Message' });
  await openingMoves(seated);
  await ben.goto('about:blank');
  await say(`See ${new URL('/history', link)}, not https://other.example/history`);
  await ben.goto(link);
  await button(ben, 'Chat (1)').click();
  await expect(ben.getByRole('log')).toContainText(/^New messagesAda See/);
  await draft.fill('half a li');
  await ben.getByRole('log').getByRole('link').click();
  await expect(ben).toHaveURL('/history');
  await ben.goto(link);

  await chooseFromMenu(ada, 'Resign');
  await button(ada, 'Resign').click();
  await ben.getByRole('link', { name: 'Review' }).click();
  await say('Again?');
  await button(ada, 'Rematch').click();
  await button(ben, 'Accept rematch').click();
  await expect(status(ben)).toContainText('Your turn');
  await button(ben, 'Chat (1)').click();
  await expect(draft).toHaveValue('half a li');
  for (const page of [ada, ben])
    await expect(page.getByRole('log').locator('p')).toHaveText([/^Ada See/, 'Ada Again?']);
  await ben.keyboard.press('Escape');

  await chooseFromMenu(ben, 'Stand up');
  await button(ben.getByRole('dialog'), 'Stand up').click();
  await expect(ben).toHaveURL('/');
  await ben.goto(link);
  const toRematch = ben.getByRole('link', { name: 'Go to the rematch' });
  await expect(toRematch).toBeVisible();
  const seats = await ben.evaluate(() => localStorage['tavolo:seats']);
  expect(seats).not.toContain(ada.url().slice(-16));
  await toRematch.click();
  await expect(button(ben, 'Sit down')).toBeVisible();
  expect(await status(ben).textContent()).not.toContain('That key');
});

test('the maker removes a guest, who is told and whose device forgets the seat', async ({
  seat,
}) => {
  const { ada, ben, link } = await seat();
  const seatByCookie = () =>
    ben.evaluate(
      async (id) => (await (await fetch(`/api/device/seats/${id}`)).json()).seat,
      link.slice(-16),
    );
  await expect.poll(seatByCookie).toBeDefined();
  await expectNotInMenu(ben, 'Remove a guest');
  await chooseFromMenu(ada, 'Remove a guest');
  await button(ada, 'Remove Ben').click();
  await expect(ben.getByRole('heading', { name: 'You were removed from the table' })).toBeVisible();
  await expect(status(ada)).toContainText('Waiting for players');
  expect(await seatByCookie()).toBeUndefined();

  await ben.reload();
  await ben.getByLabel('Your name').fill(' ');
  await button(ben, 'Sit down').click();
  await expect(ben.locator('form').getByRole('alert')).toHaveText('Enter a name.');
  await ben.getByLabel('Your name').fill('Cy');
  await expect(ben.getByText('Enter a name')).toHaveCount(0);
  await button(ben, 'Sit down').click();
  await expect(status(ben)).toContainText('Ada to play');
});

test('the turn comes with a sound, and the home page lists waiting matches first', async ({
  page,
  newPerson,
}) => {
  await page.addInitScript(() => {
    Object.assign(window, { pitches: [] });
    window.OscillatorNode = class extends OscillatorNode {
      constructor(context, options) {
        super(context, options);
        Reflect.get(window, 'pitches').push(options.frequency);
      }
    };
  });
  const friend = await newPerson();
  const first = await inviteTo(page, 'Ringo');
  await sitDown(friend, first, 'Ben');
  await expect.poll(() => page.evaluate('pitches')).toContain(880);
  await sitDown(friend, await inviteTo(page, 'Ringo'), 'Cleo');
  await playMove(page, 'b5', 'b4');
  await expect(activeBoard(friend)).toBeVisible();
  await expect(page).not.toHaveTitle(/Your turn/);

  await page.goto('/');
  const matches = page.getByRole('region', { name: 'Your matches' }).locator('li a');
  await expect(matches).toHaveText([/against Ben.*Your turn/, /against Cleo.*Their turn/]);
  await matches.first().click();
  await expect(page).toHaveURL(first);
});

test('a listed match is an open table while its maker is there', async ({
  page,
  newPerson,
  request,
}) => {
  const link = await inviteTo(page, 'Ringo', { 'Who can join': 'Anyone', Match: 'Fair match' });
  const listed = async () =>
    (await (await request.get('/api/tables')).text()).includes(link.split('/m/')[1]);
  await expect.poll(listed).toBe(true);

  const stranger = await newPerson();
  await stranger.goto('/');
  await stranger
    .getByRole('region', { name: 'Open tables' })
    .getByRole('link', { name: /Fair match/ })
    .click();
  await expect(stranger).toHaveURL(link);
  await page.close();
  await expect.poll(listed).toBe(false);
});

test('the rules open over a match, which goes on', async ({ seat }) => {
  const { ada, ben, link } = await seat();
  await chooseFromMenu(ben, 'How to play');
  await expect(ben.getByRole('dialog').locator('.lesson').first()).toBeVisible();
  await playMove(ada, 'b5', 'b4');
  await button(ben, 'Close').click();
  await expect(status(ben)).toContainText('Your turn');
  expect(ben.url()).toBe(link);
});
