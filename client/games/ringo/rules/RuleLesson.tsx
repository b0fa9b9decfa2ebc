import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { play, type RingoState, startMatch } from '../../../../games/ringo/match';
import type { RingoMove } from '../../../../games/ringo/rules';
import { parseSetup } from '../../../../games/ringo/setup';
import { Lesson } from '../../Lesson';
import { usePieceSelection } from '../selection';
import { PlayingBoard } from '../PlayingBoard';
import { snapshotOf } from '../snapshot';
import { explainMoveProblem } from '../text/move-problems';
import { type Exercise, EXERCISES, solves, type Topic } from './exercises';
import { lessonText } from './text';

function startExercise({ position }: Exercise): RingoState {
  const options = parseSetup({ position });
  if ('error' in options) throw new Error(options.error.message);
  return startMatch(options.value);
}

/** One rule, and a board on which the reader gets one move to try it. */
export function RuleLesson({ topic }: { topic: Topic }): VNode {
  const exercise: Exercise = EXERCISES[topic];
  const words = lessonText()[topic];
  const [start] = useState(() => startExercise(exercise));
  const [move, setMove] = useState<RingoMove>();
  const [missed, setMissed] = useState(false);
  const frame = useRef<HTMLDivElement>(null);

  const G = move ? play(start, move) : start;
  const selection = usePieceSelection(G, !move, setMove);
  const solved = move !== undefined && solves(exercise, move);

  function prompt(): string {
    if (move) return solved ? words.solved : words.miss;
    if (!selection.rejected) return words.task;
    return `${explainMoveProblem(selection.rejected.code, G.board.toMove)} ${words.task}`;
  }

  /** Restarts the exercise. The reset button then disappears, so the focus goes to the board. */
  function reset(): void {
    setMissed(!solved);
    setMove(undefined);
    frame.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  return (
    <Lesson
      title={words.title}
      prompt={prompt()}
      solved={solved}
      onReset={move && reset}
      board={
        <div ref={frame}>
          <PlayingBoard
            snapshot={snapshotOf(G)}
            selection={selection}
            hint={missed && !move ? exercise.answer : undefined}
            label={words.title}
          />
        </div>
      }
    >
      {words.rule.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Lesson>
  );
}
