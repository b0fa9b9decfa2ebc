// The menu of an online match, and the dialogs that it opens.

import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import { fallbackFor, isBeforeFirstMove } from '../../../protocol/permissions';
import type { TableAction } from '../../../protocol/table';
import type { MenuItem } from '../../match-view/Menu';
import { nameOf } from '../../match-view/names';
import type { OnlineSession } from '../../session/online-session';
import { removeSeat } from '../../storage/seats';
import { leaveMatch } from '../../transport/lobby';
import { refusalCodeOf } from '../../transport/request';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import type { IconName } from '../../ui/Icon';
import { ShareLink } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import { WithNames } from '../../ui/WithNames';
import { claimLabel } from './absence-prompts';
import { Confirm } from '../../ui/Confirm';
import { MatchLink } from './Invite';
import { seatLink } from './load-match';
import { AnotherGame } from './moving-on';
import { SeatedName } from './NameField';
import { text } from './text';

/** Each is also the key of its title in `text`. */
export type DialogName =
  | 'resign'
  | 'abort'
  | 'standUp'
  | 'removeGuest'
  | 'anotherGame'
  | 'share'
  | 'moveSeat'
  | 'changeName';

function possibleRemovals(session: OnlineSession) {
  return session.table.value.seats
    .map(({ id }) => ({ type: 'removeGuest', seat: id }) as const)
    .filter((action) => session.mayAct(action));
}

/** Whether a dialog has anything to offer now. One that is open closes when it no longer has. */
function isAvailable(session: OnlineSession, dialog: DialogName): boolean {
  const table = session.table.value;
  const seat = session.seat.value?.playerID;
  if (dialog === 'resign' || dialog === 'abort') return session.mayAct({ type: dialog });
  if (dialog === 'anotherGame') return session.mayAct({ type: 'rematch' });
  if (dialog === 'removeGuest') return possibleRemovals(session).length > 0;
  if (dialog === 'standUp')
    return seat !== undefined && seat !== table.maker && isBeforeFirstMove(table);
  return dialog === 'share' || seat !== undefined;
}

export function menuItems(session: OnlineSession, open: (dialog: DialogName) => void): MenuItem[] {
  const action = (icon: IconName, label: string, wanted: TableAction): MenuItem[] =>
    session.mayAct(wanted) ? [{ icon, label, run: () => session.act(wanted) }] : [];
  const dialog = (icon: IconName, name: DialogName, isRare = false): MenuItem[] =>
    isAvailable(session, name)
      ? [{ icon, label: text()[name], run: () => open(name), isRare }]
      : [];
  const { seats, offer } = session.table.value;
  const seatNumber = (id: string) => (seats.length > 2 ? Number(id) + 1 : undefined);
  return [
    ...action('flag', claimLabel(session), { type: 'claim' }),
    ...(offer ? action('close', text().withdrawOffer, { type: 'withdraw' }) : []),
    ...action('undo', text().offer.takeback, { type: 'offer', kind: 'takeback' }),
    ...(offer ? [] : action('draw', text().offer.draw, { type: 'offer', kind: 'draw' })),
    ...seats.flatMap(({ id }) =>
      action('bot', text().unseatBot(seatNumber(id)), { type: 'unseatBot', seat: id }),
    ),
    ...dialog('person', 'removeGuest'),
    ...dialog('back', 'standUp'),
    ...dialog('close', 'abort'),
    ...dialog('flag', 'resign'),
    ...dialog('share', 'share', session.seat.value !== undefined),
    ...dialog('device', 'moveSeat', true),
    ...dialog('person', 'changeName', true),
  ];
}

/** The history's "Resign" leads to the match with `?resign`, where the player is then asked. */
export function useResignRequest(session: OnlineSession, open: (dialog: DialogName) => void): void {
  const { path, query, route } = useLocation();
  const isAsked = 'resign' in query && session.connection.value === 'open';
  const dialog = (['resign', 'abort'] as const).find((name) => isAvailable(session, name));
  useEffect(() => {
    if (!isAsked || !dialog) return;
    route(path, true);
    open(dialog);
  }, [isAsked, dialog]);
}

function resignConsequence({ table, mySeats }: OnlineSession): string {
  const kind = fallbackFor(table.value, 'resignation', mySeats);
  return kind === 'end' ? text().consequences.resign : text().resignAndWatch[kind];
}

interface MatchDialogProps {
  session: OnlineSession;
  dialog: DialogName;
  onClose: () => void;
}

export function MatchDialog({ session, dialog, onClose }: MatchDialogProps): VNode | null {
  const { route } = useLocation();
  const table = session.table.value;
  const available = isAvailable(session, dialog);
  useEffect(() => {
    if (!available) onClose();
  }, [available]);
  if (!available) return null;

  async function standUp(): Promise<void> {
    try {
      await leaveMatch(table, session.seat.value!);
      removeSeat(table.matchID);
      route('/');
    } catch (error) {
      session.showRefusal(refusalCodeOf(error));
    }
  }

  if (dialog === 'resign' || dialog === 'abort' || dialog === 'standUp') {
    return (
      <Confirm
        title={text()[dialog]}
        consequence={dialog === 'resign' ? resignConsequence(session) : text().consequences[dialog]}
        no={dialog === 'resign' ? text().keepPlaying : text().stay}
        onYes={dialog === 'standUp' ? standUp : () => session.act({ type: dialog })}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={text()[dialog]} onClose={onClose}>
      {dialog === 'anotherGame' && <AnotherGame session={session} onDone={onClose} />}
      {dialog === 'share' && <MatchLink session={session} />}
      {dialog === 'removeGuest' && (
        <>
          <p>{text().removeGuestHelp}</p>
          {possibleRemovals(session).map((action) => (
            <Button
              key={action.seat}
              label={<WithNames text={text().remove(nameOf(session, action.seat))} />}
              // The second click of a double click would land on the next guest.
              onClick={({ detail }) => detail < 2 && session.act(action)}
            />
          ))}
        </>
      )}
      {dialog === 'changeName' && (
        <form class="stack" method="dialog" onSubmit={onClose}>
          <SeatedName session={session} />
          <button class="button primary">{common().done}</button>
        </form>
      )}
      {dialog === 'moveSeat' && (
        <>
          <p>{text().moveSeatHelp}</p>
          <ShareLink url={seatLink(table.matchID, session.seat.value!)} label={text().moveSeat} />
        </>
      )}
    </Dialog>
  );
}
