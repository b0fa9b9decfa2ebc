/**
 * Notices a new build of the site, and reloads at a moment when that loses nothing. A build is known
 * by the hashed name of its home page's script. That page is a static file, so asking for it costs
 * nothing, and works even if a deploy has left the match's socket open.
 */
import { hasUnsavedEntries } from '../storage/entries';
import { unsavedGames } from '../storage/saved-games';
import { readTabNote, writeTabNote } from '../storage/tab-notes';
import { isPageHidden, onPageEvent } from '../transport/page-events';
import { isInMidAction, lastInput } from './activity';

const CHECK_MS = 60_000;
const TRY_MS = 500;
const ANSWER_MS = 3000;

/** How long the home page is left alone after it was last used. */
const HOME_IDLE_MS = 10_000;

/** A reload can bring the same build again, as from the offline copy. It is then not repeated sooner. */
const RETRY_MS = 5 * 60_000;

const FIRST_SCRIPT = /<script[^>]* src="(\/assets\/[^"]+)/;

/** Without the query, the service worker would answer from its own build. */
const HOME_PAGE = '/?build';

let timer: ReturnType<typeof setTimeout> | undefined;
/** The newer build, if there is one. */
let waiting: string | undefined;
/** The reload is not to wait for whatever the visitor is doing. */
let isUrgent = false;
let isPageReady = isPageUnused;

/** Whether a reload would lose nothing: the page is untouched so far, or is an idle home page. */
function isPageUnused(): boolean {
  if (document.querySelector('.loading')) return false;
  const isIdleHome = location.pathname === '/' && performance.now() - lastInput.at > HOME_IDLE_MS;
  return isIdleHome || location.pathname !== lastInput.path;
}

/** Lets the page that is shown say when it can be reloaded. Returns how to end that. */
export function reloadWhen(isReady: () => boolean): () => void {
  isPageReady = isReady;
  return () => {
    if (isPageReady === isReady) isPageReady = isPageUnused;
  };
}

function isSafe(): boolean {
  const isAllStored = !hasUnsavedEntries() && unsavedGames.peek().length === 0;
  return isAllStored && (isUrgent || (!isInMidAction() && isPageReady()));
}

/** Nothing if the server has this page's build, or does not answer. */
async function fetchNewBuild(): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(ANSWER_MS);
    const response = await fetch(HOME_PAGE, { cache: 'no-cache', signal });
    const script = response.ok ? FIRST_SCRIPT.exec(await response.text())?.[1] : undefined;
    return script && !document.querySelector(`script[src="${script}"]`) ? script : undefined;
  } catch {
    return undefined;
  }
}

/** Notes a reload for this build, unless there was one lately, or the tab cannot remember it. */
function claimReload(build: string): boolean {
  const key = `reloaded-for:${build}`;
  return Date.now() - Number(readTabNote(key)) >= RETRY_MS && writeTabNote(key, `${Date.now()}`);
}

async function reloadOnceSafe(): Promise<void> {
  // It asks again first, since a reload while the server is down would end on an error page.
  if (isSafe()) {
    waiting = await fetchNewBuild();
    if (waiting && isSafe()) {
      if (claimReload(waiting)) return location.reload();
      waiting = undefined;
    }
  }
  isUrgent &&= waiting !== undefined;
  timer = waiting ? setTimeout(reloadOnceSafe, TRY_MS) : undefined;
}

/** Whether there is a new build. If so, the page takes it up as soon as it safely can. */
export async function checkForNewBuild(): Promise<boolean> {
  waiting = await fetchNewBuild();
  if (!waiting) return false;
  timer ??= setTimeout(reloadOnceSafe);
  // Once the service worker knows too, it stops answering with its own pages.
  navigator.serviceWorker?.ready.then((registration) => registration.update()).catch(() => {});
  return true;
}

/**
 * Like `checkForNewBuild`, for a page that may be broken, as when its files are gone from the
 * server. It does not wait for a quiet moment, only until everything is stored.
 */
export async function reloadIfOutdated(): Promise<boolean> {
  const isOutdated = await checkForNewBuild();
  isUrgent ||= isOutdated;
  return isOutdated;
}

function checkIfShown(): void {
  if (!isPageHidden()) void checkForNewBuild();
}

setInterval(checkIfShown, CHECK_MS);
onPageEvent(checkIfShown);
// Vite sends this for any `import()` that fails.
addEventListener('vite:preloadError', () => void reloadIfOutdated());
