/** What a page does to keep the app's badge and its notifications up to date. */
import type { MatchSummary } from '../../protocol/device';
import { isWaitingTurn, type TabMessage } from '../../protocol/push';

export function setBadge(waitingTurns: number): void {
  // It is refused where the site is not installed, or may not notify.
  navigator.setAppBadge?.(waitingTurns).catch(() => {});
}

/** Tells the service worker that this tab shows a match, until the returned function is called. */
export function announceTab(matchID: string): () => void {
  const tell = (message: TabMessage): void =>
    void navigator.serviceWorker.ready.then(({ active }) => active?.postMessage(message, []));
  tell({ showing: matchID });
  return () => tell({ showing: null });
}

/** Closes the notifications of the matches that `isOutOfDate` picks. */
export async function closeNotifications(isOutOfDate: (matchID: string) => boolean): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  for (const notification of (await registration?.getNotifications?.()) ?? []) {
    if (isOutOfDate(notification.tag)) notification.close();
  }
}

/** Brings both up to date with a fresh list of this browser's matches. */
export function showWaiting(summaries: MatchSummary[]): void {
  setBadge(summaries.filter(isWaitingTurn).length);
  const waiting = summaries.filter(
    (one) => isWaitingTurn(one) || one.offered || one.rematchOfferedBy === 'them',
  );
  void closeNotifications((matchID) => !waiting.some((one) => one.matchID === matchID));
}
