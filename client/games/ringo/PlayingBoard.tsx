import type { PlayerID } from 'boardgame.io';
import type { ComponentChildren, VNode } from 'preact';
import { isDefeat } from '../../../games/outcome';
import { seatOf } from '../../../games/ringo/match';
import type { RingoMove } from '../../../games/ringo/rules';
import { useMoveAnimation } from './animation';
import { Backdrop } from './drawing/Backdrop';
import { CaptureBadges, Destinations, Hint, LastMove, Pending, VictoryRays } from './drawing/Marks';
import { Dragged, Pieces } from './drawing/Pieces';
import { VIEW_BOX } from './geometry';
import { CellGrid } from './input/CellGrid';
import { type PieceSelection, movesFrom } from './selection';
import { usePointer } from './input/pointer';
import type { BoardSnapshot } from './snapshot';
import { describeSelection } from './text/spoken';
import './board.css';

interface PlayingBoardProps {
  snapshot: BoardSnapshot;
  selection: PieceSelection;
  hint?: RingoMove;
  /** The seats of the people at this screen. A leg that they lose is not celebrated. */
  mySeats?: readonly PlayerID[];
  /** Its name for screen readers, on a page with several boards. */
  label?: string;
  /** Notices to lay over the board. */
  children?: ComponentChildren;
}

/** The interactive board that matches and lessons share. */
export function PlayingBoard(props: PlayingBoardProps): VNode {
  const { snapshot, selection, hint, mySeats, label, children } = props;
  const { rings, leg, lastMove, ending } = snapshot;
  const { held, pending, early } = selection;
  const { drag, over, takeDrop, handlers } = usePointer(selection, rings);
  const pieceLayer = useMoveAnimation(snapshot, takeDrop);
  const choices = movesFrom(selection, held);

  return (
    <div
      class="ringo-board"
      data-active={selection.moves.length > 0 && !early}
      data-early={early}
      data-pointer={drag ? 'dragging' : over && 'over'}
      {...handlers}
    >
      <Backdrop rings={rings} />
      <svg viewBox={VIEW_BOX} aria-hidden="true">
        {lastMove && <LastMove move={lastMove} rings={rings} />}
        {ending?.winner && !isDefeat([seatOf(ending.winner, leg)], mySeats) && <VictoryRays />}
        {held && <Destinations held={held} moves={choices} over={over} rings={rings} />}
        {pending && <Pending move={pending} rings={rings} side={selection.side} />}
        <g ref={pieceLayer}>
          <Pieces snapshot={snapshot} held={held} isDragged={drag !== undefined} />
        </g>
        <CaptureBadges moves={choices} rings={rings} />
        {hint && !drag && !pending && <Hint move={hint} rings={rings} />}
      </svg>
      {drag && held && <Dragged snapshot={snapshot} held={held} at={drag} />}
      <CellGrid snapshot={snapshot} selection={selection} label={label} />
      <p class="visually-hidden" aria-live="polite">
        {describeSelection(selection, hint)}
      </p>
      {children}
    </div>
  );
}
