import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Position } from '../../games/traits';
import { Dialog } from '../ui/Dialog';
import type { Match } from '../session/session';
import { roomForScoreSheet } from './screen';
import { text } from './text';

interface StandingProps {
  match: Match;
  position: Position;
  viewpoint: PlayerID;
}

/** The game's line of standing. The score sheet is under it, or on a small screen behind it. */
export function Standing({ match, position, viewpoint }: StandingProps): VNode {
  const [open, setOpen] = useState(false);
  const { Standing: Line, ScoreSheet } = match.view;
  const line = Line && <Line position={position} viewpoint={viewpoint} />;
  const sheet = ScoreSheet && match.view.hasScoreSheet?.(position.G) !== false && (
    <ScoreSheet position={position} nameOf={(seat) => match.players[Number(seat)].name} />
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
