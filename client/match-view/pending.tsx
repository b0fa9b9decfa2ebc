import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useGame } from '../games/context';
import { actingSeat, type Session } from '../session/session';
import { useShortcuts } from '../ui/keyboard';
import { translated } from '../ui/language';
import { text as common } from '../ui/text';
import type { Status } from './status';
import { StatusButton } from './StatusLine';

const text = translated(
  {
    confirm: 'Play this move?',
    yes: 'Confirm',
    premove: 'Your premove is ready',
    whileOpen: 'It lasts only while this page is open.',
    dropped: 'Premove cancelled.',
  },
  {
    confirm: 'Confermi la mossa?',
    yes: 'Conferma',
    premove: 'La tua premossa è pronta',
    whileOpen: 'Vale solo finché la pagina è aperta.',
    dropped: 'Premossa annullata.',
  },
);

/** The status line and its buttons while a move is pending, or a premove has just been dropped. */
export function usePendingStatus(
  session: Session,
  status: Status,
  { confirms = false, isSlow = false },
): { status: Status; buttons?: VNode } {
  const { view } = useGame();
  const { pending, cursor } = session;
  useLayoutEffect(() => {
    pending.confirms.value = confirms;
    pending.cancel();
  }, [pending, confirms]);
  useShortcuts(({ key }) => key === 'Escape' && pending.cancel(), [pending]);

  if (!cursor.atPresent.value || cursor.over.value) return { status };
  if (pending.plays.length === 0) {
    const isDropped = pending.droppedAt.value === cursor.step.value.stateID;
    const detail = isDropped ? `${text().dropped} ${status.detail}` : status.detail;
    return { status: { ...status, detail } };
  }
  const seen = session.visible(cursor.step.value);
  const words = pending.plays
    .flatMap((play) => view.writeHint?.(play, seen, play.playerID) ?? [])
    .join(', ');
  const cancel = <StatusButton label={common().cancel} onClick={() => pending.cancel()} />;
  if (pending.isPremove) {
    const detail = `${text().premove}${words && `: ${words}`}. ${isSlow ? text().whileOpen : ''}`;
    return { status: { ...status, detail }, buttons: cancel };
  }
  if (!session.ready || actingSeat(session) === undefined) return { status };
  return {
    status: { headline: text().confirm, detail: words, kind: 'mine' },
    buttons: (
      <>
        <StatusButton primary takesFocus label={text().yes} onClick={() => pending.send()} />
        {cancel}
      </>
    ),
  };
}
