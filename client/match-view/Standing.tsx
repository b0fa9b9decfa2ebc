import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Position } from '../../games/traits';
import { useGame } from '../games/context';
import { Dialog } from '../ui/Dialog';
import type { Session } from '../session/session';
import { nameOf } from './names';
import { roomForScoreSheet } from './screen';
import { text } from './text';

interface StandingProps {
  session: Session;
  position: Position;
  viewpoint: PlayerID;
}

/** The score in one line. The score sheet is under it or, on a small screen, opened by a tap on it. */
export function Standing({ session, position, viewpoint }: StandingProps): VNode {
  const [open, setOpen] = useState(false);
  const { view } = useGame();
  const { ScoreSheet } = view;
  const line = view.Standing && <view.Standing position={position} viewpoint={viewpoint} />;
  const sheet = ScoreSheet && view.hasScoreSheet?.(position.G) !== false && (
    <ScoreSheet position={position} nameOf={(seat) => nameOf(session, seat)} />
  );

  if (roomForScoreSheet.value || !sheet) {
    return (
      <div class="standing">
        {line}
        {sheet}
      </div>
    );
  }
  return (
    <div class="standing">
      <button type="button" class="standing-button" onClick={() => setOpen(true)}>
        {line}
        <span class="visually-hidden">{text().scoreSheet}</span>
      </button>
      {open && (
        <Dialog title={text().scoreSheet} onClose={() => setOpen(false)}>
          {sheet}
        </Dialog>
      )}
    </div>
  );
}
