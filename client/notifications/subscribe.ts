/** Subscribes this browser to pushes. Both the pages and the service worker do it. */
import { PUSH_PATH, type PushKey, type Subscriber } from '../../protocol/push';
import { request } from '../transport/request';

/** The lock under which a subscription is changed. */
export const PUSH_LOCK = 'tavolo:push';

function isForKey({ options }: PushSubscription, { publicKey }: PushKey): boolean {
  const bytes = new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0));
  return String.fromCharCode(...bytes) === atob(publicKey.replace(/-/g, '+').replace(/_/g, '/'));
}

/** Safe to repeat. It mends a subscription that the browser has renewed, or the site has lost. */
export async function subscribe(
  manager: PushManager,
  language?: Subscriber['language'],
): Promise<void> {
  const store = (subscription: PushSubscription): Promise<PushKey> =>
    request(`${PUSH_PATH}/subscribe`, { ...subscription.toJSON(), language });
  const old = await manager.getSubscription();
  if (old && isForKey(old, await store(old))) return;
  await old?.unsubscribe();
  const { publicKey } = await request<PushKey>(`${PUSH_PATH}/key`, {});
  const made = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey });
  if (!isForKey(made, await store(made))) throw new Error('The browser does not keep the cookie');
}
