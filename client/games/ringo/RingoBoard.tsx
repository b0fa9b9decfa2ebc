import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import {
  legJustEnded,
  type RingoState,
  seatToMove,
  sideOf,
  toGameMove,
} from '../../../games/ringo/match';
import type { RingoMove } from '../../../games/ringo/rules';
import type { Move } from '../../../games/traits';
import { useTimeout } from '../../ui/timers';
import type { BoardProps, Playout } from '../contract';
import { usePieceSelection } from './selection';
import { PlayingBoard } from './PlayingBoard';
import { snapshotAfterMove, snapshotOf } from './snapshot';
import { commentary, explain } from './text/commentary';
import { explainRejection } from './text/move-problems';

/** How long the note on a rejected move stays, for each of its sentences. */
const NOTE_MS = 5000;

const fromGameMove = (move?: Move) =>
  move && ({ from: move.args[0], to: move.args[1] } as RingoMove);

/** The playout, once it has begun. Before a move that the viewer missed, the board first rests. */
function useBegun(playout?: Playout<RingoState>): Playout<RingoState> | undefined {
  const [begunAt, setBegunAt] = useState<number>();
  const startsAt = playout?.startsAt;
  const waitMs = (startsAt ?? 0) - performance.now();
  useTimeout(startsAt, waitMs, () => setBegunAt(startsAt));
  return waitMs <= 0 || begunAt === startsAt ? playout : undefined;
}

interface RingoBoardProps extends BoardProps<RingoState> {
  /** Lies over the board. */
  children?: ComponentChildren;
}

/** The board of a match: the shared board, with a notice on a rejected move and a note on a finished leg. */
export function RingoBoard(props: RingoBoardProps): VNode {
  const { position, active, premoveSeat, mySeats, hint, onMove, onCancel, children } = props;
  const { onNotice } = props;
  const { G, ctx } = position;
  const playout = useBegun(props.playout);
  const snapshot = playout ? snapshotAfterMove(playout.to.G) : snapshotOf(G);
  const endedLeg = playout && legJustEnded(playout.to.G);
  // Online, `G` shows the player's own move before the server has passed the turn on in `ctx`.
  const mayMove = active && !playout && seatToMove(G) === ctx.currentPlayer;
  const selection = usePieceSelection(G, mayMove, (move) => onMove(toGameMove(move)), {
    premover: premoveSeat && !playout ? sideOf(premoveSeat, G.leg) : undefined,
    pending: fromGameMove(props.pending),
    onCancel,
  });
  const hinted = selection.moves.find(
    ({ from, to }) => from === hint?.args[0] && to === hint.args[1],
  );
  const rejected = ctx.gameover === undefined ? selection.rejected : undefined;
  useTimeout(rejected, NOTE_MS * (rejected?.length ?? 0), selection.deselect);
  const ownSide = mySeats?.length === 1 ? sideOf(mySeats[0], G.leg) : undefined;
  const whyNot = rejected && explainRejection(rejected, selection.side, ownSide);
  useLayoutEffect(() => {
    onNotice?.(whyNot);
    return () => onNotice?.();
  }, [whyNot]);

  return (
    <PlayingBoard snapshot={snapshot} selection={selection} hint={hinted} mySeats={mySeats}>
      {children}
      {endedLeg && (
        <p class="ringo-note">
          <strong>{commentary().legOver(endedLeg)}</strong>
          {explain(endedLeg, playout.to.G)} {commentary().sidesSwap}
        </p>
      )}
    </PlayingBoard>
  );
}
