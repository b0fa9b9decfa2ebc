import type { ComponentChildren, VNode } from 'preact';
import type { RingoMove } from '../../../games/ringo/rules';
import { useMoveAnimation } from './animation';
import { Backdrop } from './drawing/Backdrop';
import { Destinations, Hint, LastMove, Victims } from './drawing/Marks';
import { Pieces } from './drawing/Pieces';
import { Triumph } from './drawing/Triumph';
import { VIEW_BOX } from './geometry';
import { CellGrid } from './input/CellGrid';
import { type Hand, movesFrom } from './input/hand';
import { usePointer } from './input/pointer';
import type { Scene } from './scene';
import { describeHand } from './text/spoken';
import './board.css';

interface PlayingBoardProps {
  scene: Scene;
  hand: Hand;
  hint?: RingoMove;
  /** Its name for screen readers, on a page with several boards. */
  label?: string;
  /** Notices to lay over the board. */
  children?: ComponentChildren;
}

/** The board as matches and lessons both show it. */
export function PlayingBoard({ scene, hand, hint, label, children }: PlayingBoardProps): VNode {
  const { rings, lastMove, ending } = scene;
  const { held } = hand;
  const { drag, over, takeDrop, handlers } = usePointer(hand, rings);
  const pieceLayer = useMoveAnimation(scene, takeDrop);
  const choices = movesFrom(hand, held);

  return (
    <div
      class="ringo-board"
      data-active={hand.moves.length > 0}
      data-pointer={drag ? 'dragging' : over && 'over'}
      {...handlers}
    >
      <Backdrop rings={rings} />
      <svg viewBox={VIEW_BOX} aria-hidden="true">
        {lastMove && <LastMove move={lastMove} rings={rings} />}
        {ending?.winner && <Triumph />}
        {held && <Destinations held={held} moves={choices} over={over} rings={rings} />}
        <g ref={pieceLayer}>
          <Pieces scene={scene} held={held} drag={drag} />
        </g>
        <Victims moves={choices} rings={rings} />
        {hint && !drag && <Hint move={hint} rings={rings} />}
      </svg>
      <CellGrid scene={scene} hand={hand} label={label} />
      <p class="visually-hidden" aria-live="polite">
        {describeHand(hand, hint)}
      </p>
      {children}
    </div>
  );
}
