import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { audit } from './audit';
import { expect, test } from './fixtures';
import { piece, playMove } from './ringo-helpers';
import {
  button,
  chooseFromMenu,
  createMatch,
  PHONE,
  setHidden,
  sitDown,
  status,
} from './site-helpers';

const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true });

async function resign(page: Page) {
  await chooseFromMenu(page, 'Resign');
  await button(page.getByRole('dialog'), 'Resign').click();
}

test('a club is made from the home page, holds a tournament, and outlasts storage', async ({
  newPerson,
}) => {
  const [ada, ben, cy] = await Promise.all([newPerson(PHONE), newPerson(PHONE), newPerson(PHONE)]);
  await ada.goto('/');
  await link(ada, 'Play as a group').click();
  await ada.getByLabel('Your name').fill('Ada');
  await button(ada, 'Make the club').click();
  const url = await ada.getByLabel('The club’s link').inputValue();
  for (const [name, page] of Object.entries({ Ben: ben, '=Cy': cy })) {
    await page.goto(url);
    await page.getByLabel('Your name').fill(name);
    await button(page, 'Join the club').click();
    await expect(button(page, 'Open a table')).toBeVisible();
  }

  // The organiser does not play. One player is on another page, and the other's page is hidden.
  await ada.getByText('Format, clock and players').click();
  await ada.getByRole('checkbox', { name: 'Ada' }).uncheck();
  await expect(ada.getByText('Ringo · Fair match · 5 min + 5 s')).toBeVisible();
  await ben.goto('/history');
  await setHidden(cy, true);
  await button(ada, 'Start the tournament').click();
  await expect(status(ben)).toContainText(/=Cy has \d:\d\d to come/);
  expect(cy.url()).toBe(url);
  await setHidden(cy, false);
  await cy.waitForURL(ben.url());

  await playMove(ben, 'b5', 'b4');
  await expect(piece(ada.getByRole('region', { name: 'Being played' }), 'b4')).toBeVisible();
  await button(ada, 'Chat').click();
  await button(ada, 'Good luck').click();
  await button(ada, 'Close').click();
  await cy.reload();
  await button(cy, 'Chat (1)').click();
  await expect(cy.getByRole('log')).toContainText('Ada Good luck');
  await button(cy, 'Close').click();
  await resign(cy);
  await cy.locator('.status').getByRole('link', { name: 'Back to the club' }).click();
  await expect(cy.locator('.podium')).toHaveText('Ben1');

  await ada.getByLabel('Rounds', { exact: true }).first().check();
  await button(ada, '1–0').click();
  await button(ada, '=Cy wins').click();
  await expect(cy.locator('.podium')).toHaveText('=Cy1');
  await expect(status(ben)).toContainText('Ben 0–1 =Cy');
  await cy.getByLabel('Cross table').check();
  await audit(cy, 'a club');
  await button(cy, 'Share the results').click();
  const [download] = await Promise.all([
    cy.waitForEvent('download'),
    button(cy, 'Save as CSV').click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toContain(`1,"'=Cy",1,0,0,Ben,1`);

  await ben.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await ben.goto('/');
  await link(ben, 'Games night').click();
  await chooseFromClubMenu(ben, 'Use another device');
  await cy.goto(await ben.getByRole('textbox', { name: 'Use another device' }).inputValue());
  await button(cy.getByRole('dialog'), 'Use this private link').click();
  await expect(cy.locator('.club-member', { hasText: 'you' })).toContainText('Ben');
  expect(cy.url()).toBe(url);
});

async function chooseFromClubMenu(page: Page, item: string) {
  await button(page, 'Menu').click();
  await button(page, item).click();
}

test('a match takes its players and a spectator on to another game, and then into a club', async ({
  newPerson,
}) => {
  const [ada, ben, cy] = await Promise.all([newPerson(PHONE), newPerson(PHONE), newPerson(PHONE)]);
  const first = await createMatch(ada, 'ringo');
  await sitDown(ada, first, 'Ada');
  await sitDown(ben, first, 'Ben');
  await cy.goto(first);
  await expect(ada.getByRole('img', { name: /1 .*watching/ })).toBeVisible();
  await resign(ben);

  await button(ada, 'Another game').click();
  await button(ada, 'Propose it').click();
  await expect(status(ben)).toContainText('Ada proposes Carrom');
  await button(ben, 'Accept').click();
  await expect(cy.getByRole('heading', { name: 'Carrom', level: 1 })).toBeVisible();
  await expect(ada.getByRole('img', { name: /1 .*watching/ })).toBeVisible();
  await resign(ada);

  await button(ben, 'Make this a club').click();
  await cy.getByLabel('Your name').fill('Cy');
  await button(cy, 'Join the club').click();
  await expect(ada.getByText('3 of 3 here')).toBeVisible();
  await expect(cy.locator('.club-member', { hasText: 'organiser' })).toContainText('Ben');

  await button(cy, /Ada/).click();
  await button(cy, 'Challenge').click();
  await button(ada, 'Accept').click();
  await cy.waitForURL('**/m/*');
  await resign(cy);
  await expect(button(ben, /Ada/)).toContainText('1/1');
});
