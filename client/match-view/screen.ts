import { signal, type ReadonlySignal } from '@preact/signals';

function screenIs(condition: string): ReadonlySignal<boolean> {
  const query = matchMedia(condition);
  const matches = signal(query.matches);
  query.addEventListener('change', () => (matches.value = query.matches));
  return matches;
}

// The same condition as the widest layout of table.css.
const DESK = '(min-aspect-ratio: 6/5) and (min-width: 56rem) and (min-height: 36rem)';

export const roomForScoreSheet = screenIs(DESK);
export const roomForChat = screenIs(`${DESK} and (min-height: 48rem)`);

export const pageVisible = signal(!document.hidden);
document.addEventListener('visibilitychange', () => (pageVisible.value = !document.hidden));
