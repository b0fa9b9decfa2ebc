/** Gives the keyboard to the board in this box, as when the button that has the focus goes away. */
export function focusBoard(box: Element | null): void {
  box?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
}

/**
 * Whether a key is meant for a field or a dialog, and so is no shortcut of the page. An open dialog
 * has every key, since the focus falls out of it when one of its buttons goes away.
 */
export function isForFieldOrDialog({ target }: KeyboardEvent): boolean {
  const field = (target as Element).closest('input, select, textarea, [contenteditable]');
  return field !== null || document.querySelector('dialog:modal') !== null;
}
