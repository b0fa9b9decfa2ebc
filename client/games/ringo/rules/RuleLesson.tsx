import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { play, type RingoState, startMatch } from '../../../../games/ringo/match';
import type { RingoMove } from '../../../../games/ringo/rules';
import { parseSetup } from '../../../../games/ringo/setup';
import { Lesson } from '../../Lesson';
import { useHand } from '../input/hand';
import { PlayingBoard } from '../PlayingBoard';
import { sceneOf } from '../scene';
import { explainRefusal } from '../text/refusals';
import { type Exercise, EXERCISES, solves, type Topic } from './exercises';
import { lessonText } from './text';

function setUp({ position }: Exercise): RingoState {
  const options = parseSetup({ position });
  if ('error' in options) throw new Error(options.error.message);
  return startMatch(options.value);
}

/** One rule, and a board on which the reader gets one move to try it. */
export function RuleLesson({ topic }: { topic: Topic }): VNode {
  const exercise: Exercise = EXERCISES[topic];
  const words = lessonText()[topic];
  const [start] = useState(() => setUp(exercise));
  const [move, setMove] = useState<RingoMove>();
  const [missed, setMissed] = useState(false);
  const frame = useRef<HTMLDivElement>(null);

  const G = move ? play(start, move) : start;
  const hand = useHand(G, !move, setMove);
  const solved = move !== undefined && solves(exercise, move);

  function prompt(): string {
    if (move) return solved ? words.solved : words.miss;
    if (!hand.refusal) return words.task;
    return `${explainRefusal(hand.refusal.code, G.board.toMove)} ${words.task}`;
  }

  /** The button goes away, so the focus returns to the board. */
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
            scene={sceneOf(G)}
            hand={hand}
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
