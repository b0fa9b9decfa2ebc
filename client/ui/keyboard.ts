import { useEffect } from 'preact/hooks';

const FIELDS = 'input, select, textarea, [contenteditable]';

/** Gives the keyboard to the board in this box, as when the button that has the focus goes away. */
export function focusBoard(box: Element | null): void {
  box?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
}

/**
 * Whether a key is meant for a field or a dialog, and so is no shortcut of the page. An open dialog
 * has every key, since the focus falls out of it when one of its buttons goes away.
 */
export function isForFieldOrDialog({ target }: KeyboardEvent): boolean {
  const inField = target instanceof Element && target.closest(FIELDS) !== null;
  return inField || document.querySelector('dialog:modal') !== null;
}

/**
 * The key that a shortcut goes by. A layout without Latin letters, or with signs in the row of
 * digits, has them where an English one does. Any other layout keeps its own places.
 */
export function latinKey({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  const [, letter, digit] = /^Key(.)$|^Digit(.)$/.exec(code) ?? [];
  // An input method, as for Korean, names every key `Process`.
  const isLatin = key !== 'Process' && /[ -~\p{Script=Latin}]/u.test(key);
  return digit ?? (letter && !isLatin ? letter.toLowerCase() : key);
}

/** Listens for the keys that are the page's own: unmodified, and not taken by anything in it. */
export function useShortcuts(onKey: (event: KeyboardEvent) => void, inputs: unknown[]): void {
  useEffect(() => {
    function listener(event: KeyboardEvent): void {
      const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      if (!isTaken && !isForFieldOrDialog(event)) onKey(event);
    }
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, inputs);
}
