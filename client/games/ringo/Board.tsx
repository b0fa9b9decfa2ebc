import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { legJustEnded, type RingoState, seatToMove } from '../../../games/ringo/match';
import type { RingoMove } from '../../../games/ringo/rules';
import type { Move } from '../../../games/traits';
import type { BoardProps } from '../contract';
import { centreOf } from './geometry';
import { type Refusal, useHand } from './input/hand';
import { PlayingBoard } from './PlayingBoard';
import { type Scene, sceneAfterMove, sceneOf } from './scene';
import { commentary, explain } from './text/commentary';
import { explainRefusal } from './text/refusals';

/** A tap far from anything is how people let go of a piece, and needs no lecture. */
const UNREMARKABLE: Refusal['code'][] = ['no-piece', 'out-of-reach'];
const NOTE_MS = 5000;

/** It lies on the half of the board that the player is not looking at. */
function RefusalNote({ refusal, scene }: { refusal: Refusal; scene: Scene }): VNode {
  const half = centreOf(refusal.place, scene.rings).y > 0 ? 'top' : 'bottom';
  return (
    <p
      class={UNREMARKABLE.includes(refusal.code) ? 'visually-hidden' : 'ringo-note'}
      data-half={half}
    >
      {explainRefusal(refusal.code, scene.board.toMove)}
    </p>
  );
}

export function tableMove({ from, to }: RingoMove): Move {
  return { name: 'move', args: [from, to] };
}

export function Board({ position, playout, active, hint, onMove }: BoardProps<RingoState>): VNode {
  const { G, ctx } = position;
  const scene = playout ? sceneAfterMove(playout.to.G) : sceneOf(G);
  const endedLeg = playout && legJustEnded(playout.to.G);
  // Online, `G` shows the player's own move before the server has passed the turn on in `ctx`.
  const mayMove = active && !playout && seatToMove(G) === ctx.currentPlayer;
  const hand = useHand(G, mayMove, (move) => onMove(tableMove(move)));
  const hinted = hand.moves.find(({ from, to }) => from === hint?.args[0] && to === hint.args[1]);

  useLayoutEffect(() => {
    if (!hand.refusal) return undefined;
    const timer = setTimeout(hand.letGo, NOTE_MS);
    return () => clearTimeout(timer);
  }, [hand.refusal]);

  return (
    <PlayingBoard scene={scene} hand={hand} hint={hinted}>
      <div aria-live="polite">
        {hand.refusal && <RefusalNote refusal={hand.refusal} scene={scene} />}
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
