import { isForFieldOrDialog } from '../ui/keyboard';

/**
 * The panel takes its hotkeys from the whole window: a `1` typed anywhere would be its reset. This
 * keeps from the window every key that is typed outside the panel, or into a field.
 */
export function confineHotkeys(panel: HTMLElement, signal: AbortSignal): void {
  function confine(event: KeyboardEvent): void {
    const target = event.target as Element;
    // Arrows and the like are no hotkeys, and the page has uses for them. Escape leaves the log.
    const isStray = event.key?.length === 1 && !panel.contains(target);
    if (isStray || isForFieldOrDialog(event)) event.stopPropagation();
  }
  document.addEventListener('keydown', confine, { signal });
  document.addEventListener('keypress', confine, { signal });

  // A click anywhere in the panel gives it the focus, and it keeps it after a typed move.
  panel.tabIndex = -1;
  function keepFocus({ key, target }: KeyboardEvent): void {
    const leavesField = key === 'Enter' || key === 'Escape';
    if (leavesField && (target as Element).matches('.arg-field')) panel.focus();
  }
  panel.addEventListener('keydown', keepFocus, { signal });
}
