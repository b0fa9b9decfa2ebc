// Chromium's headless shell can neither subscribe nor show a notification. So the page's
// subscription is one at the stand-in service, and the service worker's calls are written down.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext, Page, Worker } from '@playwright/test';
import { startWorkerd } from '../../cli/serve/workerd';
import { PushService, type Inbox } from '../push/service';
import { test as base, expect } from './fixtures';
import { playMove } from './ringo-helpers';
import { button, createMatch, inviteTo, openMenu, PHONE, sitDown, status } from './site-helpers';

const test = base.extend<{ service: PushService }>({
  // oxlint-disable-next-line no-empty-pattern
  service: async ({}, use) => {
    const service = await PushService.start();
    await use(service);
    await service.stop();
    expect(service.faults).toEqual([]);
  },
  baseURL: async ({ service }, use) => {
    const data = await mkdtemp(join(tmpdir(), 'tavolo-'));
    const site = await startWorkerd({ data, vars: { TAVOLO_PUSH_SERVICES: service.url } });
    await use(site.url);
    await site.stop();
    await rm(data, { recursive: true });
  },
});

test.use({ ...PHONE, serviceWorkers: 'allow' });

/** Gives a browser a subscription at the stand-in, and a person who gives `answer` when asked. */
async function equip(context: BrowserContext, service: PushService, answer = 'granted') {
  const browser: { inbox?: Inbox; badge?: number } = {};
  await context.exposeFunction('subscription', (key?: string | null) => {
    if (key !== undefined) browser.inbox = key === null ? undefined : service.subscribe(key);
    const { endpoint, keys, publicKey = '' } = browser.inbox ?? {};
    return endpoint && { endpoint, keys, key: [...Buffer.from(publicKey, 'base64url')] };
  });
  await context.exposeFunction('badge', (count: number) => void (browser.badge = count));
  await context.addInitScript((given) => {
    if (!isSecureContext) return;
    Object.defineProperty(Notification, 'permission', {
      get: () => localStorage.answer ?? 'default',
    });
    Notification.requestPermission = async () => (localStorage.answer = given);
    navigator.setAppBadge = (count) => window.badge(count);
    const wrap = (found) =>
      found
        ? {
            options: { applicationServerKey: new Uint8Array(found.key).buffer },
            toJSON: () => found,
            unsubscribe: () => window.subscription(null),
          }
        : null;
    PushManager.prototype.getSubscription = async () => wrap(await window.subscription());
    PushManager.prototype.subscribe = async (options) =>
      wrap(await window.subscription(options.applicationServerKey));
  }, answer);
  return browser;
}

/** Returns a function that gives what the service worker has done since it was last called. */
async function watch(worker: Worker) {
  await worker.evaluate(() => {
    self.calls = [];
    const note =
      (name) =>
      async (...args) =>
        void self.calls.push([name, ...args]);
    self.registration.showNotification = note('show');
    self.navigator.setAppBadge = note('badge');
    self.clients.openWindow = note('open');
    WindowClient.prototype.focus = note('focus');
  });
  return () => worker.evaluate(() => self.calls);
}

/** Hands a message to the service worker as a real push event. */
async function deliver(blank: Page, origin: string, message: object) {
  const cdp = await blank.context().newCDPSession(blank);
  const registered = new Promise<string>((resolve) =>
    cdp.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    }),
  );
  await cdp.send('ServiceWorker.enable');
  const push = { origin, registrationId: await registered, data: JSON.stringify(message) };
  await cdp.send('ServiceWorker.deliverPushMessage', push);
}

/** Returns the last thing that the service worker did about it. */
function tap(worker: Worker, matchID: string) {
  return worker.evaluate(async (tag) => {
    await new Promise((waitUntil) => {
      const notification = { tag, close() {} };
      self.dispatchEvent(
        Object.assign(new Event('notificationclick'), { notification, waitUntil }),
      );
    });
    return self.calls.at(-1);
  }, matchID);
}

/** The browser drops its subscription while no page is open. The next that it makes is `inbox`. */
async function renew(worker: Worker, inbox: Inbox) {
  const { endpoint, keys, publicKey } = inbox;
  await worker.evaluate(
    async ({ key, ...subscription }) => {
      const options = { applicationServerKey: new Uint8Array(key).buffer };
      PushManager.prototype.getSubscription = async () => null;
      PushManager.prototype.subscribe = async () => ({ options, toJSON: () => subscription });
      await new Promise((waitUntil) => {
        self.dispatchEvent(Object.assign(new Event('pushsubscriptionchange'), { waitUntil }));
      });
    },
    { endpoint, keys, key: [...Buffer.from(publicKey, 'base64url')] },
  );
  return inbox;
}

test('one tap, and a closed page is told that the friend sat down', async ({
  page,
  context,
  service,
  newPerson,
  baseURL,
}) => {
  const ada = await equip(context, service);
  // An iPhone's Home Screen app, which does not match `display-mode: standalone`.
  await context.addInitScript(() => {
    Object.defineProperty(navigator, 'userAgent', { value: 'iPhone' });
  });
  const link = await inviteTo(page, 'Ringo');
  const path = new URL(link).pathname;
  const matchID = path.slice('/m/'.length);
  await expect(button(page, 'Notify me')).toBeInViewport({ ratio: 1 });
  await button(page, 'Notify me').tap();
  await expect(page.getByText('You will be notified')).toBeVisible();

  // This tab came to the match from the home page, whose address the service worker still has for it.
  const [worker] = context.serviceWorkers();
  const calls = await watch(worker);
  await expect.poll(() => tap(worker, matchID)).toEqual(['focus']);

  const blank = await context.newPage();
  await page.close();
  ada.inbox = await renew(worker, service.subscribe(ada.inbox!.publicKey));
  const ben = await newPerson({ serviceWorkers: 'block' });
  await sitDown(ben, link, 'Ben');
  await expect.poll(() => ada.inbox!.texts).toEqual(['Ben sat down. Your turn.']);
  const [message] = ada.inbox!.messages;
  await deliver(blank, baseURL!, message);
  await expect
    .poll(async () => (await calls()).slice(-2))
    .toMatchObject([
      ['show', message.title, { body: message.body, tag: matchID, renotify: true }],
      ['badge', 1],
    ]);
  expect(await tap(worker, matchID)).toEqual(['open', path]);

  await blank.goto('/');
  await expect.poll(() => ada.badge).toBe(1);
  await blank.goto(path);
  await playMove(blank, 'b5', 'b4');
  await expect.poll(() => ada.badge).toBe(0);

  await openMenu(blank, 'Settings');
  const setting = blank.getByRole('group', { name: 'Notifications' });
  await expect(setting.getByLabel('On')).toBeChecked();
  await setting.getByLabel('Off').tap();
  await expect.poll(() => ada.inbox).toBeUndefined();
  await expect(button(blank, 'Notify me')).toHaveCount(0);
});

test('a refusal, an iPhone and plain http each get true words or no offer', async ({
  page,
  context,
  service,
  newPerson,
  baseURL,
}) => {
  await equip(context, service, 'denied');
  await inviteTo(page, 'Ringo');
  await button(page, 'Notify me').tap();
  await expect(page.getByRole('dialog')).toContainText('blocked for this site');
  await button(page, 'Close').tap();
  await expect(button(page, 'Notify me')).toHaveCount(0);

  const userAgent = 'Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Safari/604.1';
  const iphone = await newPerson({ userAgent, serviceWorkers: 'block' });
  // In Safari's own tabs there is none.
  await iphone.addInitScript(() => delete window.PushManager);
  await inviteTo(iphone, 'Ringo');
  await button(iphone, 'Notify me').tap();
  await expect(iphone.getByRole('dialog')).toContainText('Add to Home Screen');

  // A friend whose inviter has not shown up is offered it too, even with a live clock.
  const link = await createMatch(page, 'ringo', { clock: { kind: 'move', seconds: 15 } });
  await sitDown(page, link);
  await page.goto('about:blank');
  await sitDown(iphone, link);
  await expect(status(iphone)).toContainText('have yet to make a first move');
  await expect(button(iphone, 'Notify me')).toBeVisible();

  // The Home Screen would not help here.
  await inviteTo(iphone, 'Ringo', {}, baseURL!.replace('127.0.0.1', 'tavolo.test'));
  await expect(status(iphone)).toContainText('Waiting');
  await expect(button(iphone, 'Notify me')).toHaveCount(0);
});
