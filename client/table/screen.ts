import { signal } from '@preact/signals';

// The same condition as the widest layout of table.css.
const desk = matchMedia('(min-aspect-ratio: 6/5) and (min-width: 56rem) and (min-height: 36rem)');

/** Whether the score sheet and the chat fit beside the board. */
export const roomy = signal(desk.matches);
desk.addEventListener('change', () => (roomy.value = desk.matches));

export const pageVisible = signal(!document.hidden);
document.addEventListener('visibilitychange', () => (pageVisible.value = !document.hidden));
