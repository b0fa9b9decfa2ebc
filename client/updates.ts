/**
 * A new release waits in its service worker. It takes over only while no tab has a game open,
 * because a page cannot fetch the parts of a release that has been replaced.
 */
const GAME_LOCK = 'tavolo:game';

// Plain http has neither service workers nor locks.
const supported = 'serviceWorker' in navigator && 'locks' in navigator && import.meta.env.PROD;

let busy = false;

function activate(worker: ServiceWorker): void {
  worker.postMessage({ type: 'SKIP_WAITING' });
}

export function installForOffline(): void {
  if (!supported) return;
  let updating = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (updating && !busy) location.reload();
    updating = true;
  });
  // The site works without one, so a browser that refuses it is no error.
  addEventListener('load', () => navigator.serviceWorker.register('/sw.js').catch(() => {}));
}

/** Holds updates back in every tab, until the function that it returns is called. */
export function holdUpdates(): () => void {
  busy = true;
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  if (supported)
    navigator.locks.request(GAME_LOCK, { mode: 'shared' }, () => released).catch(() => {});
  return () => {
    busy = false;
    release();
  };
}

async function registration(): Promise<ServiceWorkerRegistration | undefined> {
  return supported ? navigator.serviceWorker.getRegistration().catch(() => undefined) : undefined;
}

/** Lets a waiting release take over, unless some tab is in a game. */
export async function updateIfIdle(): Promise<void> {
  const waiting = (await registration())?.waiting;
  if (!waiting) return;
  await navigator.locks.request(
    GAME_LOCK,
    { ifAvailable: true },
    (lock) => lock && activate(waiting),
  );
}

/** Reloads into the newest release, which a plain reload would leave waiting. */
export async function reloadAfresh(): Promise<void> {
  const current = await registration();
  await current?.update().catch(() => {});
  const newer = current?.installing ?? current?.waiting;
  if (!newer) return location.reload();
  const proceed = (): void => {
    if (newer.state === 'installed') activate(newer);
    if (newer.state === 'activated' || newer.state === 'redundant') location.reload();
  };
  newer.addEventListener('statechange', proceed);
  proceed();
}
