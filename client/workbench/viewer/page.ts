// Which viewer this page is, and how it tells of what goes wrong in it.

import { signal } from '@preact/signals';
import type { SeatPlay } from '../../../protocol/export';
import type { ViewerConfig, ViewerStatus } from '../../../protocol/workbench';
import { post } from './messages';

const STATUS_MS = 1500;
const REPEAT_MS = 500;

export const config: ViewerConfig = JSON.parse(document.getElementById('viewer')!.textContent);

export const viewer = config.playerID ?? 'spectator';

/** False on a phone, or in a tab of its own. */
export const isFramed = parent !== window;

/** The last refusal or error, where there is no workbench around the page to show it. */
export const notice = signal<string>();

let last = { message: '', at: 0 };

export function reportError(source: 'board' | 'prediction', error: unknown, play?: SeatPlay): void {
  const message = String(error);
  // A board's timer may throw many times a second.
  if (message === last.message && performance.now() - last.at < REPEAT_MS) return;
  last = { message, at: performance.now() };
  if (!isFramed) return void (notice.value = message);
  const stack = error instanceof Error ? error.stack : undefined;
  post(parent, { type: 'fault', fault: { kind: 'threw', source, message, stack, viewer, play } });
}

/** Makes the socket try again now, without waiting out its delay. */
export function reconnect(): void {
  dispatchEvent(new Event('online'));
}

/** Does for a page on its own what the workbench does for its frames. */
export function followWorkbench(): void {
  let { dropped } = config;
  async function check(): Promise<void> {
    const response = await fetch(`${location.pathname}/status`);
    if (!response.ok) return void (notice.value = await response.text());
    const status: ViewerStatus = await response.json();
    if (status.version !== config.version) location.reload();
    if (dropped && !status.dropped) reconnect();
    dropped = status.dropped;
  }
  setInterval(() => document.hidden || check().catch(() => {}), STATUS_MS);
}

// Here, and not once the page has started, because a board may throw while it loads.
addEventListener('error', ({ error, message }) => reportError('board', error ?? message));
addEventListener('unhandledrejection', ({ reason }) => reportError('board', reason));
