// Which viewer this page is, and what passes between it and the workbench.

import { signal } from '@preact/signals';
import type { SeatPlay } from '../../../protocol/export';
import type { PageFault, ViewerStatus } from '../../../protocol/workbench';

const STATUS_MS = 1500;
const REPEAT_MS = 500;

/** As it was when the page was served. */
export const viewer: ViewerStatus = JSON.parse(document.getElementById('viewer')!.textContent);

const path = `/view/${viewer.key}`;

/** The last refusal or error that the page must show itself. */
export const notice = signal<string>();

let last = { message: '', at: 0 };

/** Sends an error of the author's code to the workbench, which finds its line in the source. */
export function reportFault(source: PageFault['source'], error: unknown, play?: SeatPlay): void {
  const message = String(error);
  // A board's timer may throw many times a second.
  if (message === last.message && performance.now() - last.at < REPEAT_MS) return;
  last = { message, at: performance.now() };
  if (!frameElement) notice.value = message;
  // Not `instanceof Error`, since a board in a frame has a class of its own.
  const fault: PageFault = { source, message, stack: (error as Error | null)?.stack, play };
  fetch(`${path}/fault`, { method: 'POST', body: JSON.stringify(fault) }).catch(() => {});
}

/** Reports what is thrown in a window or in its frames, and what the site's policy blocks there. */
export function watchForFaults(page: Window): void {
  page.addEventListener('error', ({ error, message }) => reportFault('board', error ?? message));
  page.addEventListener('unhandledrejection', ({ reason }) => reportFault('board', reason));
  page.addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) => {
    // A blocked `eval` throws as well, with a stack.
    if (blockedURI === 'eval') return;
    reportFault('board', `The site’s ${effectiveDirective} policy blocks: ${blockedURI}`);
  });
  function watchFrame({ target }: Event): void {
    const framed = (target as HTMLIFrameElement).contentDocument?.defaultView;
    if (framed) watchForFaults(framed);
  }
  page.document.addEventListener('load', watchFrame, { capture: true });
}

/** Does for a page on a phone what the workbench does for its frames. */
export function followWorkbench(): void {
  let { dropped } = viewer;
  async function check(): Promise<void> {
    const response = await fetch(`${path}/status`);
    if (!response.ok) return void (notice.value = await response.text());
    const status: ViewerStatus = await response.json();
    if (status.version !== viewer.version && !status.dropped) location.reload();
    // At this event the socket tries again, without waiting out its delay.
    if (dropped && !status.dropped) dispatchEvent(new Event('online'));
    dropped = status.dropped;
  }
  setInterval(() => document.hidden || check().catch(() => {}), STATUS_MS);
}
