import type { PlayerID } from 'boardgame.io';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Move } from '../../games/traits';
import type { Step } from '../../protocol/record';
import { DebugDock, useDebugFlag } from '../debug/DebugDock';
import { useGame } from '../games/context';
import type { BoardProps } from '../games/contract';
import { mySeatToMove, playAs, type Session } from '../session/session';
import { Icon } from '../ui/Icon';
import { focusBoard } from '../ui/keyboard';
import { useTitle } from '../ui/Page';
import { unlockSound } from '../ui/sound';
import { text as common } from '../ui/text';
import { Coach } from './Coach';
import { SessionContext } from './context';
import { sideLineOf } from './from-position';
import './layout.css';
import './controls-layout.css';
import { Menu, type MenuItem } from './Menu';
import { nameOf } from './names';
import './standing.css';
import './player-bar.css';
import './status.css';
import './menu.css';
import './short-screen.css';
import { PassButton, PassScreen } from './PassDevice';
import { usePendingStatus } from './pending';
import { PlayerBar } from './PlayerBar';
import { Replay } from './Replay';
import { pageVisible } from './screen';
import { Standing } from './Standing';
import { useStatus, type Status } from './status';
import { StatusButton, StatusLine } from './StatusLine';
import { text } from './text';
import { WinBanner } from './WinBanner';

interface MatchViewProps {
  session: Session;
  /** The menu's first entries, which depend on the kind of match. */
  menu: MenuItem[];
  /** Where the arrow at the top leads, if not to the home page, and the match's place there. */
  back?: { path: string; label: string; place?: string };
  hint?: Move;
  /** Whether each move is confirmed before it is played. */
  confirms?: boolean;
  /** Whether the wait for a turn may outlast the page. */
  isSlow?: boolean;
  /** Buttons beside the menu. */
  tools?: ComponentChildren;
  /** Replaces parts of the status line with something more pressing than whose turn it is. */
  status?: Partial<Status>;
  /** Buttons beside the status line, such as the answers to an offer. */
  actions?: ComponentChildren;
  /** Covers the board until the match can start. */
  overlay?: ComponentChildren;
  /** What goes at the end of a side's bar, such as its clock. */
  sideExtra?: (side: number) => ComponentChildren;
  /** What goes at the foot of the column beside the board. */
  children?: ComponentChildren;
}

/** The path that the browser loaded, until a match has been shown. */
let loadedPath: string | undefined = new URL(
  performance.getEntriesByType('navigation')[0]?.name ?? location.href,
).pathname;

/**
 * The button that starts a game takes the focus away with it, so the board, or else the page, is given
 * it. A page that the browser has just loaded is left alone. Returns a ref for the page.
 */
function useFocusAtStart(isWaiting: boolean): RefObject<HTMLElement | null> {
  const page = useRef<HTMLElement>(null);
  useEffect(() => {
    const isJustLoaded = loadedPath === location.pathname;
    loadedPath = undefined;
    const isLost = (): boolean =>
      document.activeElement === document.body || document.activeElement === page.current;
    if (isJustLoaded || !navigator.userActivation.hasBeenActive || !isLost()) return;
    focusBoard(page.current!.querySelector('.board-box'));
    if (isLost()) page.current!.focus();
  }, [isWaiting]);
  return page;
}

/** What the board shows, without what is hidden from its viewer. Boards compare it by identity. */
function useShownPosition(session: Session): Pick<BoardProps<unknown>, 'position' | 'playout'> {
  const { preview, shown, playout } = session.cursor;
  const resting = shown.value;
  const playing = preview.value ? undefined : playout.value;
  const { viewer } = session;
  return {
    position: useMemo(() => session.visible(resting), [resting, viewer]),
    playout: useMemo(
      () => playing && { ...playing, to: session.visible(playing.to) },
      [playing, viewer],
    ),
  };
}

/** The seat at the bottom. People around a device keep their places, unless they pass it on. */
function viewpointOf({ device, mySeats, viewer }: Session): PlayerID {
  if (device?.isPrivate.value) return viewer ?? device.mover.value ?? mySeats[0];
  return mySeats[0] ?? viewer ?? '0';
}

/** A board with everything around it, for any game and any kind of match. */
export function MatchView(props: MatchViewProps): VNode {
  const { session, overlay, sideExtra, back = { path: '/', label: common().home } } = props;
  const { cursor, mySeats, device, pending } = session;
  const { card, view } = useGame();
  const [debugging, setDebugging] = useDebugFlag();
  const usual = { ...useStatus(session), ...props.status };
  const { status, buttons } = usePendingStatus(session, usual, props);
  const [notice, setNotice] = useState<string>();

  const { position, playout } = useShownPosition(session);
  const viewpoint = viewpointOf(session);
  const lookingBack = cursor.lookingBack.value;
  const over = cursor.over.value;
  const seat = mySeatToMove(session);
  const myTurn = seat !== undefined && session.ready && cursor.caughtUp.value;
  const atPresent = cursor.atPresent.value;
  const active = myTurn && atPresent && seat === session.viewer;
  const premoveSeat = active ? undefined : pending.premoveSeat(view);
  const onMove = (move: Move): void =>
    premoveSeat ? pending.premove(move, view) : playAs(session, { type: 'move', ...move });
  const canHurry = cursor.canHurry.value && session.ready;

  const isAwaited = myTurn && session.awaited.includes(seat) && !import.meta.env.PRERENDER;
  useTitle(isAwaited && mySeats.length === 1 ? `● ${text().yourTurn} · ${card.title}` : card.title);
  const page = useFocusAtStart(Boolean(overlay));
  // Opening the audio device can block for 80 ms, which is better now than during the first move.
  useEffect(unlockSound, []);
  useLayoutEffect(() => pageVisible.subscribe((visible) => cursor.setVisible(visible)), [cursor]);

  const playerBars = (place: 'near' | 'far'): VNode[] =>
    session.sides.flatMap((seats, side) =>
      seats.includes(viewpoint) === (place === 'near') ? (
        <PlayerBar key={side} session={session} seats={seats} position={position} place={place}>
          {sideExtra?.(side)}
        </PlayerBar>
      ) : (
        []
      ),
    );

  const stepsShown = (): Step[] =>
    session.history.steps.value
      .slice(0, cursor.shownIndex.value + 1)
      .map((step) => session.visible(step));

  function statusButtons(): ComponentChildren {
    if (!props.status && !atPresent && !over) {
      return <StatusButton label={text().backToGame} onClick={() => cursor.goTo(Infinity)} />;
    }
    if (!props.status && canHurry) {
      const label = cursor.botSpeed.value === 1 ? text().faster : text().skip;
      return <StatusButton label={label} onClick={() => cursor.hurry()} />;
    }
    return props.actions || (device && <PassButton session={session} device={device} />);
  }

  return (
    <div class="match-page" data-debugging={debugging}>
      <main
        ref={page}
        tabIndex={-1}
        class="match-view"
        data-shape={view.shape}
        data-overlay={Boolean(overlay)}
        data-watching={mySeats.length === 0 || over}
      >
        <div class="match-top row">
          <a class="icon-button" href={back.path} aria-label={back.label} title={back.label}>
            <Icon name="back" />
          </a>
          <h1 class="grow truncate">{props.back?.place ?? card.title}</h1>
          {props.tools}
          <Menu session={session} items={props.menu} />
        </div>
        <Standing session={session} position={position} viewpoint={viewpoint} />
        <Coach session={session} isWaiting={Boolean(overlay)} notice={notice} />
        <div class="match-far">{playerBars('far')}</div>
        <div class="match-board">
          {/* The board is taken down, so that it keeps nothing of one person for the next. */}
          {device?.covered.value ? (
            <PassScreen session={session} device={device} />
          ) : (
            <div
              class="board-box"
              inert={Boolean(overlay)}
              onPointerDown={canHurry ? () => cursor.hurry() : undefined}
            >
              <SessionContext.Provider value={session}>
                <view.Board
                  position={position}
                  playout={playout}
                  viewpoint={viewpoint}
                  active={active}
                  seat={seat === session.viewer ? seat : undefined}
                  mySeats={mySeats}
                  hint={active ? props.hint : undefined}
                  premoveSeat={premoveSeat}
                  pending={pending.shown}
                  onMove={onMove}
                  onCancel={() => pending.cancel()}
                  onNotice={setNotice}
                  intent={active ? undefined : session.intent}
                  onIntent={(intent) => session.shareIntent?.(intent)}
                  nameOf={(id) => nameOf(session, id)}
                  steps={stepsShown}
                />
              </SessionContext.Provider>
            </div>
          )}
          {overlay && <div class="overlay card stack">{overlay}</div>}
        </div>
        <WinBanner session={session} steps={stepsShown} />
        <div class="match-near">{playerBars('near')}</div>
        <StatusLine
          status={status}
          stepIndex={cursor.index.value}
          boardIdle={lookingBack || Boolean(overlay)}
        >
          {buttons ?? statusButtons()}
        </StatusLine>
        {!overlay && <Replay session={session} />}
        {props.children}
      </main>
      {debugging && (
        <DebugDock
          session={session}
          copy={session.knowsAll ? () => sideLineOf(session) : undefined}
          onClose={() => setDebugging(false)}
        />
      )}
    </div>
  );
}
