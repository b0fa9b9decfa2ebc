import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { focusBoard } from '../ui/keyboard';

/** The path that the browser loaded, until a match has been shown. */
let loadedPath: string | undefined = new URL(
  performance.getEntriesByType('navigation')[0]?.name ?? location.href,
).pathname;

/**
 * The button that starts a game takes the focus away with it, so the board, or else the page, is given
 * it. A page that the browser has just loaded is left alone. Returns a ref for the page.
 */
export function useFocusAtStart(isWaiting: boolean): RefObject<HTMLElement | null> {
  const page = useRef<HTMLElement>(null);
  useEffect(() => {
    const isJustLoaded = loadedPath === location.pathname;
    loadedPath = undefined;
    const isLost = (): boolean =>
      document.activeElement === document.body || document.activeElement === page.current;
    if (isJustLoaded || !navigator.userActivation.hasBeenActive || !isLost()) return;
    focusBoard(page.current!.querySelector('.board-box'));
    if (isLost()) page.current!.focus();
  }, [isWaiting]);
  return page;
}
