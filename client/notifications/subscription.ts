/** This browser's push subscription, kept the same in the browser and on the site. */
import { signal, type ReadonlySignal } from '@preact/signals';
import * as v from 'valibot';
import { PUSH_PATH, type Subscriber } from '../../protocol/push';
import { readEntry, writeEntry } from '../storage/entries';
import { request } from '../transport/request';
import { PUSH_LOCK, subscribe } from './subscribe';

export type PushState =
  /** Plain http, a browser without Web Push, or a service worker that is not ready yet. */
  | 'unavailable'
  /** iOS, which notifies only for an app on the Home Screen. */
  | 'needsHomeScreen'
  | 'blocked'
  | 'off'
  | 'turningOn'
  | 'on'
  /** Off, because the last try to turn them on failed. */
  | 'failed';

type Language = Subscriber['language'];

const state = signal<PushState>('unavailable');
export const pushState: ReadonlySignal<PushState> = state;

/** What the person last chose, in any tab. It is absent until they have. */
export function readWanted(): boolean | undefined {
  return readEntry('notifications', v.boolean());
}

/** An installed iPhone app may not match the media query, but it sets `navigator.standalone`. */
export function isInstalled(): boolean {
  const isHomeScreenApp = 'standalone' in navigator && navigator.standalone === true;
  return isHomeScreenApp || matchMedia('(display-mode: standalone)').matches;
}

/** iOS has a `PushManager` only in an app on the Home Screen. */
function needsHomeScreen(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Macintosh.
  const isIOS =
    /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  return isIOS && !('PushManager' in window) && !isInstalled();
}

/** Runs changes one at a time, across tabs too. */
function inTurn(change: (manager: PushManager) => Promise<void>): Promise<void> {
  return navigator.locks.request(PUSH_LOCK, async () =>
    change((await navigator.serviceWorker.ready).pushManager),
  );
}

/** Either half is enough: the site drops a subscription when its service says that it has ended. */
async function unsubscribe(manager: PushManager): Promise<void> {
  const subscription = await manager.getSubscription();
  if (!subscription) return;
  await Promise.allSettled([subscription.unsubscribe(), request(`${PUSH_PATH}/unsubscribe`, {})]);
}

/** Call it straight from a tap: browsers ask for permission only then. */
export async function turnOn(language: Language): Promise<void> {
  state.value = 'turningOn';
  const permission = await Notification.requestPermission();
  if (permission !== 'granted') {
    state.value = permission === 'denied' ? 'blocked' : 'off';
    return;
  }
  await inTurn(async (manager) => {
    try {
      await subscribe(manager, language);
      writeEntry('notifications', true);
      state.value = 'on';
    } catch {
      state.value = 'failed';
      await unsubscribe(manager);
    }
  });
}

export function turnOff(): Promise<void> {
  return inTurn(async (manager) => {
    writeEntry('notifications', false);
    state.value = 'off';
    await unsubscribe(manager);
  });
}

/** Finds out the state. If notifications are on, it gives the site the subscription again. */
export async function syncSubscription(language: Language): Promise<void> {
  if (!isSecureContext) return;
  if (needsHomeScreen()) {
    state.value = 'needsHomeScreen';
    return;
  }
  if (!('PushManager' in window && 'serviceWorker' in navigator)) return;
  await inTurn(async (manager) => {
    const subscribed = (await manager.getSubscription()) !== null;
    const { permission } = Notification;
    if (permission !== 'granted' || !(readWanted() ?? subscribed)) {
      state.value = permission === 'denied' ? 'blocked' : 'off';
      return;
    }
    if (subscribed) state.value = 'on';
    try {
      await subscribe(manager, language);
      state.value = 'on';
    } catch {
      // A subscription that exists goes on working, as when this page was opened offline.
      state.value = (await manager.getSubscription()) ? 'on' : 'off';
    }
  });
}
