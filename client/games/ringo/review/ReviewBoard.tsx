import type { VNode } from 'preact';
import { findMove, type RingoState } from '../../../../games/ringo/match';
import type { Move } from '../../../../games/traits';
import type { ReviewBoardProps } from '../../review';
import { Hint } from '../drawing/Marks';
import { VIEW_BOX } from '../geometry';
import { RingoBoard } from '../RingoBoard';
import './review.css';

function Arrow({ G, move, kind }: { G: RingoState; move?: Move; kind: string }): VNode | null {
  const found = move && findMove(G, move.args[0], move.args[1]);
  if (!found || 'code' in found) return null;
  return (
    <g data-arrow={kind}>
      <Hint move={found} rings={G.options.rings} />
    </g>
  );
}

/** The board of a match, with arrows for the move played and for a better one. */
export function ReviewBoard({ marks, ...props }: ReviewBoardProps<RingoState>): VNode {
  const { G } = props.position;
  return (
    <div class="ringo-review">
      <RingoBoard {...props}>
        <svg viewBox={VIEW_BOX} aria-hidden="true">
          <Arrow G={G} move={marks.played} kind={marks.atFault ? 'fault' : 'played'} />
          <Arrow G={G} move={marks.better} kind="better" />
        </svg>
      </RingoBoard>
    </div>
  );
}
