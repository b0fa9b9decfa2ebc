import { audit } from './audit';
import { expect, test } from './fixtures';
import { activeBoard, playMove } from './ringo-helpers';
import {
  button,
  chooseFromMenu,
  inviteTo,
  openMenu,
  openOptions,
  PHONE,
  status,
} from './site-helpers';

test('axe finds nothing on any page', async ({ page }) => {
  for (const [path, ready] of [
    ['/play/ringo?legs=2', '.status'],
    ['/play/carrom?players=4&length=game', '.status'],
    ['/rules/ringo', '.lesson'],
    ['/rules/carrom', '.lesson'],
    ['/open', 'textarea'],
    ['/m/unknown', '.notice'],
    ['/', '.tile'],
  ]) {
    await page.goto(path);
    await expect(page.locator(ready).first()).toBeVisible();
    await audit(page, path);
  }
  await openOptions(page, 'Ringo');
  await audit(page, 'options');
});

test('axe finds nothing in any state of a match', async ({ page, newPerson }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const link = await inviteTo(page, 'Ringo', { Clock: '15 min + 10 s' });
  await audit(page, 'inviting');
  const friend = await newPerson(PHONE);
  await friend.goto(link);
  await expect(button(friend, 'Sit down')).toBeVisible();
  await audit(friend, 'invited');

  await button(friend, 'Sit down').click();
  await playMove(page, 'b5', 'b4');
  await button(page, 'Good luck').click();
  await chooseFromMenu(page, 'Offer a draw');
  await expect(activeBoard(friend)).toBeVisible();
  await expect(button(friend, 'Accept')).toBeVisible();
  await audit(friend, 'playing');
  await openMenu(friend, 'More');
  await audit(friend, 'menu');
  await friend.keyboard.press('Escape');
  await expect(button(friend, 'Menu')).toBeFocused();

  await button(friend, 'Accept').click();
  await expect(status(page)).toContainText('Draw');
  await audit(page, 'finished');
  await page.goto('/');
  await expect(page.getByRole('region', { name: 'Your matches' })).toBeVisible();
  await audit(page, 'home with matches');
  await page.getByRole('link', { name: 'History' }).click();
  await expect(page.getByRole('link', { name: 'Review' })).toBeVisible();
  await audit(page, 'history');
});

test('the language follows the browser, can be switched, and is remembered', async ({
  newPerson,
}) => {
  const page = await newPerson({ locale: 'it-CH' });
  await page.goto('/');
  await expect(page.locator('html')).toHaveAttribute('lang', 'it');
  await expect(button(page, 'Gioca con un amico').first()).toBeVisible();
  await page.goto('/play/ringo?mode=bot');
  await expect(page.locator('.side-near')).toContainText('Attaccanti');

  await openMenu(page, 'Impostazioni');
  await page.getByLabel('English').check();
  await page.getByLabel('Dark').check();
  await expect(page.locator('.side-near')).toContainText('Attackers');
  await page.reload();
  await expect(status(page)).toContainText('Your turn');
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(26, 22, 19)');
});
