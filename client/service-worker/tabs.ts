/**
 * Which match each tab shows, as the tabs have said. A client's `url` will not do: it stays the
 * address that the tab first loaded. Nor can a tab be asked, since a phone freezes it. The answers
 * are kept in a cache, by client id, because a service worker's memory does not last.
 */
declare const self: ServiceWorkerGlobalScope;

const CACHE = 'tabs';

function openTabs(): Promise<readonly WindowClient[]> {
  return self.clients.matchAll({ type: 'window', includeUncontrolled: true });
}

/** Also forgets the tabs that have closed. */
export async function noteTab({ id }: Client, matchID: string | null): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.put(`/${id}`, new Response(matchID));
  const open = (await openTabs()).map((tab) => `/${tab.id}`);
  for (const key of await cache.keys()) {
    if (!open.includes(new URL(key.url).pathname)) await cache.delete(key);
  }
}

export async function tabShowing(matchID: string): Promise<WindowClient | undefined> {
  for (const tab of await openTabs()) {
    const noted = await caches.match(`/${tab.id}`, { cacheName: CACHE });
    if ((await noted?.text()) === matchID) return tab;
  }
  return undefined;
}
