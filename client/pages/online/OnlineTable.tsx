import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { peopleOf } from '../../../protocol/permissions';
import type { TableAction } from '../../../protocol/table';
import { playTones } from '../../ui/sound';
import type { MenuItem } from '../../match-view/Menu';
import { roomForChat } from '../../match-view/screen';
import { Table } from '../../match-view/MatchView';
import { Dialog } from '../../ui/Dialog';
import { Icon, type IconName } from '../../ui/Icon';
import { ShareLink } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import { Chat, ChatButton } from './Chat';
import { Clock } from './Clock';
import { Invite, MatchLink } from './Invite';
import { SeatedName } from './NameField';
import type { OnlineMatch } from '../../session/online-session';
import './online.css';
import { usePrompt } from './prompt';
import { seatLink } from '../../storage/seats';
import { SitDown } from './SitDown';
import { text } from './text';

type Question = 'resign' | 'share' | 'moveSeat' | 'changeName';

function useTurnChime(match: OnlineMatch): void {
  const { currentPlayer, gameover } = match.timeline.latest.value.ctx;
  const myTurn =
    match.table.value.status !== 'waiting' &&
    gameover === undefined &&
    match.mine.includes(currentPlayer);
  useEffect(() => {
    if (!myTurn) return;
    playTones(
      { hertz: 660, seconds: 0.35, volume: 0.14, delaySeconds: 0.25 },
      { hertz: 880, seconds: 0.5, volume: 0.14, delaySeconds: 0.37 },
    );
  }, [myTurn]);
}

/** The running score of a series, held back like the result until the last move has played out. */
function useSeries(match: OnlineMatch): number[] | undefined {
  const { series } = match.table.value;
  const shown = useRef(series);
  if (match.timeline.caughtUp.value) shown.current = series;
  return shown.current.some((points) => points > 0) ? shown.current : undefined;
}

function menuOf(match: OnlineMatch, ask: (question: Question) => void): MenuItem[] {
  const action = (icon: IconName, label: string, wanted: TableAction): MenuItem[] =>
    match.may(wanted) ? [{ icon, label, run: () => match.act(wanted) }] : [];
  const question = (icon: IconName, asked: Question, offered: boolean): MenuItem[] =>
    offered ? [{ icon, label: text()[asked], run: () => ask(asked) }] : [];
  const seated = match.seat.value !== undefined;
  return [
    ...action('undo', text().offer.takeback, { type: 'offer', kind: 'takeback' }),
    ...action('draw', text().offer.draw, { type: 'offer', kind: 'draw' }),
    ...action('close', text().abort, { type: 'abort' }),
    ...question('flag', 'resign', match.may({ type: 'resign' })),
    ...question('share', 'share', true),
    ...question('device', 'moveSeat', seated),
    ...question('person', 'changeName', seated),
  ];
}

function Answer({
  match,
  question,
  close,
}: {
  match: OnlineMatch;
  question: Question;
  close: () => void;
}): VNode {
  const seat = match.seat.value;
  if (question === 'changeName') {
    return (
      <form class="stack" method="dialog" onSubmit={close}>
        <SeatedName match={match} />
        <button class="button primary">{common().done}</button>
      </form>
    );
  }
  if (question === 'share' || !seat) return <MatchLink match={match} />;
  if (question === 'moveSeat') {
    return (
      <>
        <p>{text().moveSeatHelp}</p>
        <ShareLink url={seatLink(match.table.value.matchID, seat)} label={text().moveSeat} />
      </>
    );
  }
  function resign(): void {
    match.act({ type: 'resign' });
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

export function OnlineTable({ match, seatKept }: { match: OnlineMatch; seatKept: boolean }): VNode {
  const [question, ask] = useState<Question>();
  const table = match.table.value;
  const prompt = usePrompt(match);
  const series = useSeries(match);
  useTurnChime(match);

  const close = (): void => ask(undefined);
  const warning = !seatKept && table.moved.length < table.seats.length && table.status !== 'over';
  const Waiting = match.seat.value ? Invite : SitDown;
  return (
    <Table
      match={match}
      menu={menuOf(match, ask)}
      status={
        warning && prompt.status?.kind !== 'trouble'
          ? { ...prompt.status, detail: text().unsaved }
          : prompt.status
      }
      actions={prompt.actions}
      overlay={table.status === 'waiting' && <Waiting match={match} />}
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
          {!roomForChat.value && <ChatButton match={match} />}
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
            <Clock clock={table.clock} side={side} now={() => match.now()} />
          )}
        </>
      )}
    >
      {roomForChat.value && <Chat match={match} />}
      {question && (question !== 'resign' || table.status === 'playing') && (
        <Dialog title={text()[question]} onClose={close}>
          <Answer match={match} question={question} close={close} />
        </Dialog>
      )}
    </Table>
  );
}
