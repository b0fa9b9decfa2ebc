// A player's progress goes to another device, by a link and as a file.
import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, createMatch, moveList, PHONE, sitDown } from './site-helpers';

test('progress moves by a link that outlasts a restart, and as a file over plain http', async ({
  page,
  newPerson,
  server,
}) => {
  const match = await createMatch(page, 'ringo');
  await sitDown(page, match, '<b>Ada</b>');
  await page.request.post(`/games/ringo/${match.split('/').at(-1)}/join`, {
    data: { playerName: 'Ben' },
  });
  await page.goto('/play/ringo?mode=device');
  await playMove(page, 'b5', 'b4');
  await page.goto('/');
  await button(page, 'Settings').click();
  await page.getByRole('dialog').getByText('Dark').click();
  await page.getByRole('link', { name: 'Move to another device' }).click();
  await button(page, 'Make a link').click();
  const link = await page.getByLabel('Link to your progress').inputValue();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save a file').click(),
  ]);
  await server.restart();

  const phone = await newPerson(PHONE);
  await phone.goto(link);
  await expect(phone.getByRole('definition').first()).toHaveText('<b>Ada</b>');
  expect(await phone.evaluate(() => Object.keys(localStorage))).toEqual([]);
  await button(phone, 'Add it').click();
  await expect(phone.getByRole('heading')).toHaveText('Your progress is here');
  await expect(phone.locator('html')).toHaveAttribute('data-theme', 'dark');
  expect(phone.url()).not.toContain('#');
  await phone.goto(match);
  await playMove(phone, 'b5', 'b4');
  await phone.goto(link.replace(/.$/, (last) => (last === '0' ? '1' : '0')));
  await expect(phone.getByText('The link has expired, or is mistyped')).toBeVisible();

  const laptop = await newPerson();
  await laptop.goto(`${server.insecureUrl}/open`);
  const buffer = readFileSync(await download.path());
  const choose = (bytes: Buffer) =>
    laptop.getByLabel('Choose a file').setInputFiles({ name: 'p', mimeType: '', buffer: bytes });
  await choose(buffer.subarray(0, -9));
  await expect(laptop.getByRole('alert')).toContainText('damaged or cut off');
  await choose(buffer);
  await button(laptop, 'Add it').click();
  await expect(laptop.getByRole('heading')).toHaveText('Your progress is here');
  await laptop.goto(`${server.insecureUrl}/play/ringo`);
  await expect(moveList(laptop)).toHaveCount(1);
});
