import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { mySeatToMove } from '../../session/session';
import { peopleOf } from '../../../protocol/permissions';
import type { TableAction } from '../../../protocol/table';
import { playTones } from '../../ui/sound';
import type { MenuItem } from '../../match-view/Menu';
import { roomForChat } from '../../match-view/screen';
import { MatchView } from '../../match-view/MatchView';
import { Dialog } from '../../ui/Dialog';
import { Icon, type IconName } from '../../ui/Icon';
import { ShareLink } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import { Chat, ChatButton } from './Chat';
import { Clock } from './Clock';
import { Invite, MatchLink } from './Invite';
import { SeatedName } from './NameField';
import type { OnlineSession } from '../../session/online-session';
import './online.css';
import { usePrompt } from './prompts';
import { seatLink } from './seat-link';
import { SitDown } from './SitDown';
import { text } from './text';

/** The dialogs that the menu opens. Each is also the key of its title in `text`. */
type DialogName = 'resign' | 'share' | 'moveSeat' | 'changeName';

function useTurnChime(session: OnlineSession): void {
  const myTurn = session.table.value.status !== 'waiting' && mySeatToMove(session) !== undefined;
  useEffect(() => {
    if (!myTurn) return;
    playTones(
      { hertz: 660, seconds: 0.35, volume: 0.14, delaySeconds: 0.25 },
      { hertz: 880, seconds: 0.5, volume: 0.14, delaySeconds: 0.37 },
    );
  }, [myTurn]);
}

/** The running score of a series, held back like the result until the last move has played out. */
function useSeries(session: OnlineSession): number[] | undefined {
  const { series } = session.table.value;
  const shown = useRef(series);
  if (session.cursor.caughtUp.value) shown.current = series;
  return shown.current.some((points) => points > 0) ? shown.current : undefined;
}

function menuItems(session: OnlineSession, open: (dialog: DialogName) => void): MenuItem[] {
  const action = (icon: IconName, label: string, wanted: TableAction): MenuItem[] =>
    session.mayAct(wanted) ? [{ icon, label, run: () => session.act(wanted) }] : [];
  const dialog = (icon: IconName, name: DialogName, offered: boolean): MenuItem[] =>
    offered ? [{ icon, label: text()[name], run: () => open(name) }] : [];
  const seated = session.seat.value !== undefined;
  return [
    ...action('undo', text().offer.takeback, { type: 'offer', kind: 'takeback' }),
    ...action('draw', text().offer.draw, { type: 'offer', kind: 'draw' }),
    ...action('close', text().abort, { type: 'abort' }),
    ...dialog('flag', 'resign', session.mayAct({ type: 'resign' })),
    ...dialog('share', 'share', true),
    ...dialog('device', 'moveSeat', seated),
    ...dialog('person', 'changeName', seated),
  ];
}

function DialogContent({
  session,
  dialog,
  close,
}: {
  session: OnlineSession;
  dialog: DialogName;
  close: () => void;
}): VNode {
  const seat = session.seat.value;
  if (dialog === 'changeName') {
    return (
      <form class="stack" method="dialog" onSubmit={close}>
        <SeatedName session={session} />
        <button class="button primary">{common().done}</button>
      </form>
    );
  }
  if (dialog === 'share' || !seat) return <MatchLink session={session} />;
  if (dialog === 'moveSeat') {
    return (
      <>
        <p>{text().moveSeatHelp}</p>
        <ShareLink url={seatLink(session.table.value.matchID, seat)} label={text().moveSeat} />
      </>
    );
  }
  function resign(): void {
    session.act({ type: 'resign' });
    close();
  }
  return (
    <>
      <p>{text().resignSure}</p>
      <div class="row">
        <button type="button" class="button grow" onClick={close}>
          {text().keepPlaying}
        </button>
        <button type="button" class="button primary grow" onClick={resign}>
          {text().resign}
        </button>
      </div>
    </>
  );
}

/** An online match, with its invitation, clocks, offers and chat. */
export function OnlineMatchView({
  session,
  seatSaved,
}: {
  session: OnlineSession;
  seatSaved: boolean;
}): VNode {
  const [dialog, setDialog] = useState<DialogName>();
  const table = session.table.value;
  const prompt = usePrompt(session);
  const series = useSeries(session);
  useTurnChime(session);

  const close = (): void => setDialog(undefined);
  const warnUnsaved =
    !seatSaved && table.moved.length < table.seats.length && table.status !== 'over';
  const Waiting = session.seat.value ? Invite : SitDown;
  return (
    <MatchView
      session={session}
      menu={menuItems(session, setDialog)}
      status={
        warnUnsaved && prompt.status?.kind !== 'trouble'
          ? { ...prompt.status, detail: text().unsaved }
          : prompt.status
      }
      actions={prompt.actions}
      overlay={table.status === 'waiting' && <Waiting session={session} />}
      tools={
        <>
          {table.spectators > 0 && table.status !== 'waiting' && (
            <span
              class="spectators"
              role="img"
              aria-label={text().watching(table.spectators)}
              title={text().watching(table.spectators)}
            >
              <Icon name="eye" />
              {table.spectators}
            </span>
          )}
          {!roomForChat.value && <ChatButton session={session} />}
        </>
      }
      sideExtra={(side) => (
        <>
          {series && (
            <span class="series" title={text().series}>
              <span class="visually-hidden">{text().series} </span>
              {`${series[side]}`.replace(/^0?(\d*)\.5$/, '$1½')}
            </span>
          )}
          {table.clock && peopleOf(table, side).length > 0 && (
            <Clock clock={table.clock} side={side} now={() => session.serverNow()} />
          )}
        </>
      )}
    >
      {roomForChat.value && <Chat session={session} />}
      {dialog && (dialog !== 'resign' || table.status === 'playing') && (
        <Dialog title={text()[dialog]} onClose={close}>
          <DialogContent session={session} dialog={dialog} close={close} />
        </Dialog>
      )}
    </MatchView>
  );
}
