import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { peopleOf } from '../../../protocol/permissions';
import { isLive } from '../../../protocol/table';
import { Chat, ChatButton } from '../../chat/Chat';
import type { Conversation } from '../../chat/conversation';
import type { ClubOfMatch } from '../../club/in-match';
import { MatchView } from '../../match-view/MatchView';
import { halves } from '../../match-view/names';
import { ReviewLink } from '../../match-view/ReviewLink';
import { roomForChat, useWakeLock } from '../../match-view/screen';
import type { OnlineSession } from '../../session/online-session';
import { mySeatToMove } from '../../session/session';
import { confirmsMoves } from '../../ui/ConfirmSetting';
import { Dialog } from '../../ui/Dialog';
import { Icon } from '../../ui/Icon';
import { ring } from '../../ui/tones';
import { Clock } from './Clock';
import { Invite } from './Invite';
import { useJoining } from './joining';
import { MatchDialog, menuItems, useResignRequest, type DialogName } from './menu';
import { MovingOn, useClubInvitation } from './moving-on';
import { NextMatch } from './NextMatch';
import { NotifyOffer, useNotifications } from './notifications';
import './online.css';
import { usePrompt } from './prompts';
import { useRematchRequest } from './seeking';
import { hasVacancy, SitDown } from './SitDown';
import { text } from './text';
import { useNewBuild } from './use-new-build';

function useTurnChime(session: OnlineSession): void {
  const myTurn = session.table.value.status !== 'waiting' && mySeatToMove(session) !== undefined;
  useEffect(() => {
    if (myTurn) ring();
  }, [myTurn]);
}

/** The running score of a series, held back like the result until the last move has played out. */
function useSeries(session: OnlineSession): number[] | undefined {
  const { series } = session.table.value;
  const shown = useRef(series);
  if (session.cursor.caughtUp.value) shown.current = series;
  return shown.current.some((points) => points > 0) ? shown.current : undefined;
}

function matchConversation(session: OnlineSession): Conversation {
  const { chat, mySeats } = session;
  const { matchID, firstMatchID, seats } = session.table.value;
  return {
    key: firstMatchID ?? matchID,
    // A line's sender is the one who wrote it, also in the replay and after they have left.
    lines: chat.lines.value.map(({ serial, sender, senderName, payload }) => ({
      serial,
      name: senderName ?? seats[Number(sender)]?.name ?? '',
      own: senderName === undefined && mySeats.includes(sender),
      payload,
    })),
    unsent: chat.unsent.value,
    maySpeak: mySeats.length > 0,
    connected: session.connection.value === 'open',
    say: (payload) => chat.say(payload),
    resend: () => chat.resend(),
  };
}

/** An online match, with its invitation, clocks, offers and chat. */
export function OnlineMatchView({
  session,
  seatSaved,
  club,
}: {
  session: OnlineSession;
  seatSaved: boolean;
  club?: ClubOfMatch;
}): VNode {
  const conversation = club?.conversation ?? matchConversation(session);
  const [dialog, setDialog] = useState<DialogName>();
  const [sitting, setSitting] = useState(false);
  const table = session.table.value;
  const joining = useJoining(session);
  const lostToUpdateAt = useNewBuild(session);
  const onSit = (): void => setSitting(true);
  const { actions, ...said } = usePrompt(session, { joining, onSit, lostToUpdateAt, club });
  const maySit = hasVacancy(session) && !joining.busy;
  useEffect(() => setSitting(false), [maySit]);
  const series = useSeries(session);
  useTurnChime(session);
  useResignRequest(session, setDialog);
  useRematchRequest(session);
  useClubInvitation(session);
  useNotifications(session);
  const isTimedLive = table.clock !== undefined && isLive(table.clock.control);
  useWakeLock(table.status === 'playing' && isTimedLive);

  const warnUnsaved =
    !seatSaved && table.moved.length < table.seats.length && table.status !== 'over';
  if (warnUnsaved && said.kind !== 'trouble')
    Object.assign(said, { detail: text().unsaved, tall: true });
  const waiting = session.seat.value ? (
    <Invite session={session} />
  ) : (
    <SitDown session={session} joining={joining} />
  );
  return (
    <MatchView
      session={session}
      back={club?.link}
      confirms={confirmsMoves(table.clock?.control)}
      isSlow={!isTimedLive}
      menu={menuItems(session, setDialog)}
      status={Object.keys(said).length > 0 ? said : undefined}
      actions={
        <>
          {actions ?? <NotifyOffer session={session} />}
          <ReviewLink session={session} of={{ match: table.matchID }} />
          <MovingOn session={session} onAnotherGame={() => setDialog('anotherGame')} />
        </>
      }
      overlay={table.status === 'waiting' && waiting}
      tools={
        <>
          <NextMatch session={session} />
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
          {!roomForChat.value && <ChatButton conversation={conversation} />}
        </>
      }
      sideExtra={(side) => (
        <>
          {series && (
            <span class="series" title={text().series}>
              <span class="visually-hidden">{text().series} </span>
              {halves(series[side])}
            </span>
          )}
          {table.clock && peopleOf(table, side).length > 0 && (
            <Clock
              clock={table.clock}
              side={side}
              own={
                table.status === 'playing' &&
                session.mySeats.some((seat) => table.sides[side].includes(seat))
              }
              begun={table.begun.includes(side) || table.status === 'over'}
              connected={session.connection.value === 'open'}
              now={() => session.serverNow()}
            />
          )}
        </>
      )}
    >
      {roomForChat.value && <Chat conversation={conversation} />}
      {sitting && maySit && (
        <Dialog title={text().sit} onClose={() => setSitting(false)}>
          <SitDown session={session} joining={joining} />
        </Dialog>
      )}
      {dialog && (
        <MatchDialog session={session} dialog={dialog} onClose={() => setDialog(undefined)} />
      )}
    </MatchView>
  );
}
