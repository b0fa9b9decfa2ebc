import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './App';
import { CARDS } from './games';
import { readTabNote } from './storage/tab-notes';
import { language } from './ui/language';
import { survivePageTranslation } from './ui/page-translation';
import { cleanPath } from './ui/paths';
import { unlockSound } from './ui/sound';
import { theme } from './ui/theme';

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});

addEventListener('pointerup', unlockSound, { capture: true });
addEventListener('keydown', unlockSound, { capture: true });

// Plain http has no service workers. The site works without one, so a failure is ignored.
if ('serviceWorker' in navigator && import.meta.env.PROD) {
  addEventListener('load', () => navigator.serviceWorker.register('/sw.js').catch(() => {}));
}

const gameNames = CARDS.map(({ name }) => encodeURIComponent(name));
const path = cleanPath(location.pathname, gameNames);
history.replaceState(history.state, '', path + location.search + location.hash);
survivePageTranslation(document.body);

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

render(<App />, document.body);
