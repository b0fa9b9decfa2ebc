/** A match page's part in notifications: it offers them, and keeps them up to date. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isLive, sideOf, type Table } from '../../../protocol/table';
import { pageVisible } from '../../match-view/screen';
import { pushState, readWanted, turnOn } from '../../notifications/subscription';
import { announceTab, closeNotifications } from '../../notifications/waiting';
import type { OnlineSession } from '../../session/online-session';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { language } from '../../ui/language';
import { notificationProblem, notificationText } from '../../ui/NotificationSetting';
import { useTimeout } from '../../ui/timers';

const ACCEPTED_SHOWN_MS = 4000;

/**
 * Whether a seat may be in for a long wait: for a friend to sit down or show up, or for a person's
 * move with no hurry.
 */
function isLongWait(table: Table, seat: string): boolean {
  const { status, clock, seats, toMove, begun } = table;
  if (status !== 'playing') return status === 'waiting';
  if (toMove.includes(seat)) return false;
  const people = seats.filter(({ id, bot }) => toMove.includes(id) && bot === undefined);
  if (!clock || !isLive(clock.control)) return people.length > 0;
  return people.some(({ id, connected }) => !connected && !begun.includes(sideOf(table, id)));
}

/** A button for beside the status line, while there is a wait that a notification would end. */
export function NotifyOffer({ session }: { session: OnlineSession }): VNode | null {
  const [tapped, setTapped] = useState(false);
  const seat = session.seat.value;
  const state = pushState.value;
  const text = notificationText();
  const problem = notificationProblem();

  useTimeout(tapped && state === 'on', ACCEPTED_SHOWN_MS, () => setTapped(false));

  function accept(): void {
    setTapped(true);
    if (state !== 'needsHomeScreen') void turnOn(language.value);
  }

  if (tapped && problem) {
    return (
      <Dialog title={text.label} onClose={() => setTapped(false)}>
        <p>{problem}</p>
      </Dialog>
    );
  }
  if (tapped && state === 'on') {
    return (
      <span class="tag" role="status">
        {text.accepted}
      </span>
    );
  }
  if (state === 'unavailable' || state === 'blocked' || state === 'on') return null;
  if (!seat || readWanted() === false) return null;
  // Not during a playout, whose outcome the button would give away.
  if (!session.cursor.caughtUp.value || !isLongWait(session.table.value, seat.playerID))
    return null;
  return (
    <Button
      look="notify-offer"
      icon="bell"
      label={text.offer}
      disabled={state === 'turningOn'}
      onClick={accept}
    />
  );
}

/** Lets a tap on a notification find this tab, and closes the notification once the match is seen. */
export function useNotifications(session: OnlineSession): void {
  const { matchID } = session.table.value;
  const on = pushState.value === 'on';
  const visible = pageVisible.value;
  useEffect(() => (on ? announceTab(matchID) : undefined), [on, matchID]);
  // Also after each move, in case a push was still on its way when the page came into view.
  useEffect(() => {
    if (on && visible) void closeNotifications((notified) => notified === matchID);
  }, [on, visible, matchID, session.history.latest.value]);
}
