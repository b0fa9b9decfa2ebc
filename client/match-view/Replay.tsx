import { Fragment, type RefObject, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useGame } from '../games/context';
import { IconButton } from '../ui/Icon';
import { focusBoard, useShortcuts } from '../ui/keyboard';
import { WithNames } from '../ui/WithNames';
import { actingSeat, stepBefore, type Session } from '../session/session';
import { listedMoves } from './listed-moves';
import { namesAt, shortNameOf } from './names';
import './replay.css';
import { text } from './text';

/** The parts of a board that play by the arrow keys. */
const ARROW_CONTROLS = '.board-box :is([role=application], [role=grid], [role=slider])';
const ARROW_USERS = `${ARROW_CONTROLS}, .replay, .chat, .debug-dock`;

/** Gives a key, and the focus, to a board that is aimed by the arrows. Returns whether there is one. */
function passToBoard(event: KeyboardEvent): boolean {
  const board = document.querySelector<HTMLElement>('.board-box [role=application]');
  if (!board) return false;
  event.preventDefault();
  board.focus({ preventScroll: true });
  board.dispatchEvent(new KeyboardEvent('keydown', event));
  return true;
}

/**
 * The arrow keys go to the board if it has the focus, and otherwise to the replay. So a player
 * keeps them while pieces move. One who is to aim has them wherever a button has left the focus,
 * except in the replay, which takes the focus when it takes a key.
 */
function useReplayKeys(session: Session, strip: RefObject<HTMLElement | null>): void {
  const { cursor, mySeats } = session;
  const actions: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => cursor.goTo(cursor.shownIndex.value - 1),
    ArrowRight: () => cursor.stepForward(),
    Home: () => cursor.goTo(0),
    End: () => cursor.goTo(Infinity),
  };
  function onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (key === 'Escape' && strip.current!.matches(':focus-within')) {
      cursor.goTo(Infinity);
      return focusBoard(document.querySelector('.board-box'));
    }
    const isToMove = session.ready && actingSeat(session) !== undefined;
    const isStray = key?.startsWith('Arrow') && !(target as Element).closest(ARROW_USERS);
    if (isStray && isToMove && passToBoard(event)) return;
    const action = actions[key];
    if (!action) return;
    event.preventDefault();
    const onBoard = (target as Element).closest(ARROW_CONTROLS) !== null;
    const isPlaying = mySeats.length > 0 && cursor.step.value.ctx.gameover === undefined;
    if (onBoard && isPlaying && cursor.atPresent.value && key.startsWith('Arrow')) return;
    if (onBoard) strip.current!.focus();
    action();
  }
  useShortcuts(onKey, [cursor, mySeats.length]);
}

function MoveList({ session }: { session: Session }): VNode {
  const { cursor, history } = session;
  const { view } = useGame();
  const list = useRef<HTMLOListElement>(null);
  const shown = cursor.shownIndex.value;
  const moves = listedMoves(session, view);
  // A step without a move, such as the start or a resignation, has no entry. The nearest one before
  // it is scrolled to, and takes the focus.
  const nearest = Math.max(
    0,
    moves.findLastIndex(({ index }) => index <= shown),
  );

  useLayoutEffect(() => {
    const box = list.current;
    const entry = box?.querySelectorAll('button')[nearest];
    if (!box || !entry) return undefined;
    if (box.contains(document.activeElement)) entry.focus();
    // The observer reports once at the start, and again when a phone is turned.
    const centring = new ResizeObserver(() =>
      box.scrollTo(
        entry.offsetLeft - (box.clientWidth - entry.offsetWidth) / 2,
        entry.offsetTop - (box.clientHeight - entry.offsetHeight) / 2,
      ),
    );
    centring.observe(box);
    return () => centring.disconnect();
  }, [nearest, moves.length > 0]);

  function notate(index: number): string {
    const step = history.steps.value[index];
    const names = namesAt(session, step, shortNameOf);
    return view.notate(session.visible(step), stepBefore(session, index), names);
  }

  if (moves.length === 0) return <p class="move-list soft">{text().noMoves}</p>;
  return (
    <ol ref={list} class="move-list" translate={false} aria-label={text().moves}>
      {moves.map(({ index, number, part }, entry) => (
        <Fragment key={index}>
          {part !== moves[entry - 1]?.part && (
            <li class="move-part" aria-hidden="true">
              {part}
            </li>
          )}
          <li data-starts-row={view.numberOf && number !== moves[entry - 1]?.number}>
            <button
              type="button"
              tabIndex={entry === nearest ? 0 : -1}
              aria-current={index === shown}
              aria-description={part}
              data-number={number}
              onClick={() => cursor.goTo(index)}
            >
              <WithNames text={notate(index)} />
            </button>
          </li>
        </Fragment>
      ))}
    </ol>
  );
}

/** The move list, and the buttons and keys that step through it. */
export function Replay({ session }: { session: Session }): VNode {
  const { cursor } = session;
  const shown = cursor.shownIndex.value;
  const atEnd = cursor.atPresent.value;
  const strip = useRef<HTMLDivElement>(null);
  useReplayKeys(session, strip);
  return (
    <div ref={strip} class="replay" role="group" aria-label={text().replay} tabIndex={-1}>
      <IconButton
        icon="first"
        label={text().first}
        disabled={shown === 0}
        onClick={() => cursor.goTo(0)}
      />
      <IconButton
        icon="back"
        label={text().previous}
        disabled={shown === 0}
        onClick={() => cursor.goTo(shown - 1)}
      />
      <MoveList session={session} />
      <IconButton
        icon="forward"
        label={text().next}
        disabled={atEnd}
        onClick={() => cursor.stepForward()}
      />
      <IconButton
        icon="last"
        label={text().last}
        disabled={atEnd}
        onClick={() => cursor.goTo(Infinity)}
      />
    </div>
  );
}
