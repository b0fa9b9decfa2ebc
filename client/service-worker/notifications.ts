/** Shows each push as a notification, and opens its match on a tap. */
import type { PushMessage } from '../../protocol/push';
import { PUSH_LOCK, subscribe } from '../notifications/subscribe';
import { matchPath } from '../ui/paths';
import { tabShowing } from './tabs';

declare const self: ServiceWorkerGlobalScope;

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
