import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Puzzle, PuzzleJudge } from '../../../games/puzzles';
import type { LoadedGame } from '../../games/context';
import type { BoardProps } from '../../games/contract';
import type { PuzzleSet } from '../../games/learning';
import { connectWorker } from '../../web-worker';
import { markDayDone } from '../../storage/daily';
import { markMove } from '../../storage/puzzle-attempts';
import { type AsyncJudge, PuzzleRun } from './puzzle-run';

/** A game that has puzzles. */
export interface PuzzleGame extends LoadedGame {
  puzzles: PuzzleSet<unknown>;
}

/** A judge that lives as long as the component. */
export function useJudge({ puzzles }: PuzzleGame): AsyncJudge {
  const [judge] = useState(() => connectWorker<PuzzleJudge>(() => puzzles.startJudge()));
  useEffect(() => () => judge.stop(), []);
  return judge;
}

/** A try at a puzzle, whose marks are stored. `day` is given for the puzzle of that day. */
export function useRun(
  { card, view }: PuzzleGame,
  judge: AsyncJudge,
  puzzle: Puzzle,
  day?: string,
): PuzzleRun {
  return useMemo(
    () =>
      new PuzzleRun({
        game: view.game,
        puzzle,
        judge,
        onMark(result) {
          if (day && result.solved) markDayDone(card.name, day);
          return markMove(card.name, { id: puzzle.id, day }, result);
        },
      }),
    [puzzle.id, day],
  );
}

interface PuzzleBoardProps extends Pick<BoardProps<unknown>, 'onNotice'> {
  game: PuzzleGame;
  run: PuzzleRun;
}

export function PuzzleBoard({ game, run, onNotice }: PuzzleBoardProps): VNode {
  const { Board = game.view.Board } = game.puzzles;
  const steps = run.shown;
  const stage = run.stage.value;
  return (
    <Board
      position={steps.at(-1)!}
      viewpoint={steps[0].ctx.currentPlayer}
      mySeats={[steps[0].ctx.currentPlayer]}
      active={stage.is === 'asking'}
      hint={stage.is === 'asking' ? stage.hint : undefined}
      mistake={run.mistake}
      steps={() => steps}
      onNotice={onNotice}
      onMove={(move) => void run.play(move)}
    />
  );
}
