import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import { effect } from '@preact/signals';
import { render, type FunctionComponent } from 'preact';
import { App } from './App';
import { CARDS } from './games';
import { loadPage } from './routes';
import { readTabNote } from './storage/tab-notes';
import { browserLanguage, language } from './ui/language';
import { survivePageTranslation } from './ui/page-translation';
import { cleanPath } from './ui/paths';
import { unlockSound } from './ui/sound';
import { theme } from './ui/theme';

effect(() => {
  const root = document.documentElement;
  // Even the same value would restyle the whole page.
  if (root.lang !== language.value) root.lang = language.value;
  if (root.dataset.theme !== theme.value) root.dataset.theme = theme.value;
});

// The Worker renders pages in the browser's language, unless this tells it of another.
effect(() => {
  const seconds = language.value === browserLanguage() ? 0 : 365 * 86_400;
  document.cookie = `language=${language.value};path=/;max-age=${seconds};samesite=lax`;
});

addEventListener('pointerup', unlockSound, { capture: true });
addEventListener('keydown', unlockSound, { capture: true });

const gameNames = CARDS.map(({ name }) => encodeURIComponent(name));
const path = cleanPath(location.pathname, gameNames);
history.replaceState(history.state, '', path + location.search + location.hash);

// Loading this module renews the subscription, and from then on keeps its language up to date.
if (globalThis.Notification?.permission === 'granted')
  import('./ui/NotificationSetting').catch(() => {});

// A tab that was in a club stays in it, so that it is called to its next match.
if (readTabNote('club'))
  import('./club/current').then(
    (club) => club.resumeClub(),
    () => {},
  );

// Watches for a new build. A page that has just loaded is up to date, so this can wait.
setTimeout(() => import('./updates/new-build').catch(() => {}), 15_000);

function start(First?: FunctionComponent): void {
  // Preact takes over the elements that came with the page, so the focus and typed text stay.
  // Unlike `hydrate`, this also corrects whatever is different for this visitor.
  render(<App First={First} />, document.body);
  survivePageTranslation(document.body);
  dispatchEvent(new Event('tavolo:started'));
  // Only now, since it fetches the rest of the site. Plain http has none, and the site works without.
  if (import.meta.env.PROD) navigator.serviceWorker?.register('/sw.js').catch(() => {});
}

// After a failure the app tries again, and says what went wrong.
loadPage(path).then(start, () => start());
