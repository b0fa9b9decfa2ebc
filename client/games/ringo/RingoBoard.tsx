import type { ComponentChildren, VNode } from 'preact';
import { legJustEnded, type RingoState, seatToMove, toGameMove } from '../../../games/ringo/match';
import { useTimeout } from '../../ui/timers';
import type { BoardProps } from '../contract';
import { centreOf } from './geometry';
import { type RejectedMove, usePieceSelection } from './selection';
import { PlayingBoard } from './PlayingBoard';
import { snapshotAfterMove, snapshotOf } from './snapshot';
import { commentary, explain } from './text/commentary';
import { explainMoveProblem } from './text/move-problems';

/** People deselect a piece by tapping elsewhere, so these are told only to screen readers. */
const SPOKEN_ONLY: RejectedMove['code'][] = ['no-piece', 'out-of-reach'];
const NOTE_MS = 5000;

/** Why a move was rejected. It covers the half of the board that the player did not tap. */
function RejectionNote({ code, place, G }: RejectedMove & { G: RingoState }): VNode {
  const half = centreOf(place, G.options.rings).y > 0 ? 'top' : 'bottom';
  return (
    <p class={SPOKEN_ONLY.includes(code) ? 'visually-hidden' : 'ringo-note'} data-half={half}>
      {explainMoveProblem(code, G.board.toMove)}
    </p>
  );
}

interface RingoBoardProps extends BoardProps<RingoState> {
  /** Lies over the board. */
  children?: ComponentChildren;
}

/** The board of a match: the shared board, with notes on a rejected move or a finished leg. */
export function RingoBoard(props: RingoBoardProps): VNode {
  const { position, playout, active, mySeats, hint, onMove, children } = props;
  const { G, ctx } = position;
  const snapshot = playout ? snapshotAfterMove(playout.to.G) : snapshotOf(G);
  const endedLeg = playout && legJustEnded(playout.to.G);
  // Online, `G` shows the player's own move before the server has passed the turn on in `ctx`.
  const mayMove = active && !playout && seatToMove(G) === ctx.currentPlayer;
  const selection = usePieceSelection(G, mayMove, (move) => onMove(toGameMove(move)));
  const hinted = selection.moves.find(
    ({ from, to }) => from === hint?.args[0] && to === hint.args[1],
  );

  useTimeout(selection.rejected, NOTE_MS, selection.deselect);

  return (
    <PlayingBoard snapshot={snapshot} selection={selection} hint={hinted} mySeats={mySeats}>
      {children}
      <div aria-live="polite">
        {selection.rejected && <RejectionNote {...selection.rejected} G={G} />}
      </div>
      {endedLeg && (
        <p class="ringo-note" data-half="bottom">
          <strong>{commentary().legOver(endedLeg)}</strong>
          {explain(endedLeg, playout.to.G)} {commentary().sidesSwap}
        </p>
      )}
    </PlayingBoard>
  );
}
