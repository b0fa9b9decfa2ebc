import { signal } from '@preact/signals';
import { recall, store } from '../storage/entries';

export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

export const theme = signal<Theme>(THEMES.find((known) => known === recall('theme')) ?? 'system');

export function chooseTheme(choice: Theme): void {
  theme.value = choice;
  store('theme', choice);
}
