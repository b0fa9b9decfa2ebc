import type { VNode } from 'preact';
import type { GameView } from '../../games/contract';
import type { PuzzleRun } from './puzzle-run';

export function PuzzleBoard({ view, run }: { view: GameView; run: PuzzleRun }): VNode {
  const steps = run.steps.value;
  const stage = run.stage.value;
  return (
    <view.Board
      position={steps.at(-1)!}
      viewpoint={steps[0].ctx.currentPlayer}
      mySeats={[steps[0].ctx.currentPlayer]}
      active={stage.is === 'asking'}
      hint={stage.is === 'asking' ? stage.hint : undefined}
      steps={() => steps}
      onMove={(move) => void run.play(move)}
    />
  );
}
