import { signal, type ReadonlySignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

function mediaSignal(condition: string): ReadonlySignal<boolean> {
  const query = matchMedia(condition);
  const matches = signal(query.matches);
  query.addEventListener('change', () => (matches.value = query.matches));
  return matches;
}

// The same condition as the widest layout of layout.css.
const DESKTOP = '(min-aspect-ratio: 6/5) and (min-width: 56rem) and (min-height: 36rem)';

export const roomForScoreSheet = mediaSignal(DESKTOP);
export const roomForChat = mediaSignal(`${DESKTOP} and (min-height: 48rem)`);

export const pageVisible = signal(!document.hidden);
document.addEventListener('visibilitychange', () => (pageVisible.value = !document.hidden));

/** Keeps the screen on. The browser ends the lock when the page hides. */
export function useWakeLock(isNeeded: boolean): void {
  const wanted = isNeeded && pageVisible.value;
  useEffect(() => {
    // Plain http has no such lock, and a low battery refuses one.
    const lock = wanted ? navigator.wakeLock?.request('screen').catch(() => {}) : undefined;
    return () => void lock?.then((held) => held?.release());
  }, [wanted]);
}
