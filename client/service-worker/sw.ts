/**
 * The service worker. Pages open from its cache, but for a reload, which is an update. A new
 * release's worker takes over only when the last tab has closed. Until then pages come from the
 * network, and the cache keeps the files of every release, which an open game may still need.
 */
import { clientsClaim, type RouteHandlerCallbackOptions } from 'workbox-core';
import { ExpirationPlugin } from 'workbox-expiration';
import {
  addRoute,
  matchPrecache,
  precache,
  PrecacheFallbackPlugin,
  type PrecacheEntry,
} from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { CacheFirst, NetworkOnly } from 'workbox-strategies';
import type { PushMessage, TabMessage } from '../../protocol/push';
import { noteTab, openMatch, renewSubscription, showPush } from './notifications';

declare const self: ServiceWorkerGlobalScope & { __WB_MANIFEST: PrecacheEntry[] };

const PAGE_TIMEOUT_SECONDS = 3;
/** `/board-…` is the frame of an author's board, which is cached like a script. */
const NOT_PAGES = /^\/((games|api|previews)(\/|$)|board-)/;

/**
 * Treats an error page as no answer. A proxy in front of a stopped server sends a 5xx, and
 * Cloudflare a 429 once the day's requests are used up.
 */
async function rejectOutage({ response }: { response: Response }): Promise<Response> {
  const { status } = response;
  if (status >= 500 || status === 429) throw new Error(`The server answered ${status}`);
  return response;
}

const fromNetwork = new NetworkOnly({
  networkTimeoutSeconds: PAGE_TIMEOUT_SECONDS,
  plugins: [
    { fetchDidSucceed: rejectOutage },
    new PrecacheFallbackPlugin({ fallbackURL: 'shell.html' }),
  ],
});

/** A match's page comes with its table, which is sooner than a stored page could ask for it. */
async function openPage(options: RouteHandlerCallbackOptions): Promise<Response> {
  const { request, url } = options;
  const { installing, waiting } = self.registration;
  const isReload = request.cache === 'no-cache' || request.cache === 'reload';
  const needsNetwork = isReload || installing || waiting || url.pathname.startsWith('/m/');
  const stored =
    !needsNetwork && (await matchPrecache(url.pathname === '/' ? 'index.html' : 'shell.html'));
  return stored || fromNetwork.handle(options);
}

precache(self.__WB_MANIFEST);
clientsClaim();

// The first route that matches answers: pages, then this release's files, then any other's.
registerRoute(new NavigationRoute(openPage, { denylist: [NOT_PAGES] }));
addRoute();
registerRoute(
  /\/assets\/debug-[\w-]+\.js$/,
  new CacheFirst({ cacheName: 'debug-panel', plugins: [new ExpirationPlugin({ maxEntries: 2 })] }),
);
registerRoute(/\/assets\//, async ({ request }) => (await caches.match(request)) ?? fetch(request));

self.addEventListener('push', (event) =>
  event.waitUntil(showPush(event.data?.json() as PushMessage)),
);
self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(renewSubscription()));
self.addEventListener('notificationclick', (event) =>
  event.waitUntil(openMatch(event.notification)),
);
self.addEventListener('message', (event) =>
  event.waitUntil(noteTab(event.source as Client, (event.data as TabMessage).showing)),
);
