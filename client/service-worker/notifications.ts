/** Shows each push as a notification, and opens its match on a tap. */
import type { PushMessage } from '../../protocol/push';
import { PUSH_LOCK, subscribe } from '../notifications/subscribe';
import { matchPath } from '../ui/paths';

declare const self: ServiceWorkerGlobalScope;

/**
 * Holds which match each tab has said that it shows, by client id. A client's `url` stays the address
 * that the tab first loaded, a phone freezes a tab so that it cannot be asked, and a service worker's
 * memory does not last.
 */
const TABS_CACHE = 'tabs';

function openTabs(): Promise<readonly WindowClient[]> {
  return self.clients.matchAll({ type: 'window', includeUncontrolled: true });
}

/** Also forgets the tabs that have closed. */
export async function noteTab({ id }: Client, matchID: string | null): Promise<void> {
  const cache = await caches.open(TABS_CACHE);
  await cache.put(`/${id}`, new Response(matchID));
  const open = (await openTabs()).map((tab) => `/${tab.id}`);
  for (const key of await cache.keys()) {
    if (!open.includes(new URL(key.url).pathname)) await cache.delete(key);
  }
}

async function tabShowing(matchID: string): Promise<WindowClient | undefined> {
  for (const tab of await openTabs()) {
    const noted = await caches.match(`/${tab.id}`, { cacheName: TABS_CACHE });
    if ((await noted?.text()) === matchID) return tab;
  }
  return undefined;
}

/** Every push must show something: Safari ends a subscription whose pushes do not. */
export async function showPush(message: PushMessage): Promise<void> {
  const { matchID, title, body, language, silent, waitingTurns } = message;
  // TypeScript's types lack `renotify`, without which a replacement makes no sound.
  const options: NotificationOptions & { renotify: boolean } = {
    body,
    lang: language,
    icon: '/icon-192.png',
    tag: matchID,
    silent,
    renotify: !silent,
  };
  // Safari does not replace a notification by its tag.
  for (const old of await self.registration.getNotifications({ tag: matchID })) old.close();
  await self.registration.showNotification(title, options);
  await navigator.setAppBadge?.(waitingTurns);
}

/** The browser has replaced or dropped the subscription. If this fails, the next page mends it. */
export function renewSubscription(): Promise<void> {
  return navigator.locks.request(PUSH_LOCK, () => subscribe(self.registration.pushManager));
}

export async function openMatch(notification: Notification): Promise<void> {
  notification.close();
  const tab = await tabShowing(notification.tag);
  await (tab ? tab.focus() : self.clients.openWindow(matchPath(notification.tag)));
}
