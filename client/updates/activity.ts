/** What the visitor is doing, in the page and in the frame of an author's board. */

/** The time of the last press or key, by `performance.now()`, and the page that it was on. */
export const lastInput = { at: 0, path: location.pathname };

let isPressing = false;
const edited = new Set<HTMLInputElement>();

/**
 * Whether something is being dragged, or a field holds typed text, or a dialog is open. A field marked
 * `data-kept` gets its text back after a reload, so neither it nor its dialog counts.
 */
export function isInMidAction(): boolean {
  for (const field of edited) if (!field.isConnected || !field.value) edited.delete(field);
  const dialog = document.querySelector('dialog[open]:not(:has([data-kept]))');
  return isPressing || edited.size > 0 || dialog !== null;
}

function noteInput(): void {
  Object.assign(lastInput, { at: performance.now(), path: location.pathname });
}

function watch(view: Window): void {
  const on = (type: string, listener: (event: PointerEvent) => void): void =>
    view.addEventListener(type, listener as EventListener, { capture: true, passive: true });
  for (const type of ['pointerdown', 'keydown']) on(type, noteInput);
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])
    on(type, ({ buttons }) => (isPressing = buttons !== 0));
  on('input', ({ target }) => {
    const field = target as HTMLInputElement;
    // Only a text field has a caret.
    if (typeof field.selectionStart === 'number' && !('kept' in field.dataset)) edited.add(field);
  });
}

function watchFrame(element: EventTarget | null): void {
  const view = element instanceof HTMLIFrameElement && element.contentDocument?.defaultView;
  if (view) watch(view);
}

watch(window);
document.querySelectorAll('iframe').forEach(watchFrame);
document.addEventListener('load', ({ target }) => watchFrame(target), { capture: true });
