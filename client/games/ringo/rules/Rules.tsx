import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { unwrap } from '../../../../games/parse';
import { play, startMatch } from '../../../../games/ringo/match';
import type { RingoMove } from '../../../../games/ringo/rules';
import { parseSetup } from '../../../../games/ringo/setup';
import { Lesson } from '../../Lesson';
import { ringoOptions } from '../card';
import { PlayingBoard } from '../PlayingBoard';
import { usePieceSelection } from '../selection';
import { snapshotOf } from '../snapshot';
import { explainRejection } from '../text/move-problems';
import { spoken } from '../text/spoken';
import { type Exercise, EXERCISES, solves, type Topic } from './exercises';
import { lessonText, referenceText } from './text';
import './rules.css';

/** One rule, and a board on which the reader gets one move to try it. */
function RuleLesson({ topic }: { topic: Topic }): VNode {
  const exercise: Exercise = EXERCISES[topic];
  const words = lessonText()[topic];
  const [start] = useState(() => startMatch(unwrap(parseSetup({ position: exercise.position }))));
  const [move, setMove] = useState<RingoMove>();
  const [missed, setMissed] = useState(false);

  const G = move ? play(start, move) : start;
  const selection = usePieceSelection(G, !move, setMove);
  const solved = move !== undefined && solves(exercise, move);

  function reply(): string | undefined {
    if (move) return solved ? words.solved : words.miss;
    return selection.rejected && explainRejection(selection.rejected, selection.side);
  }

  function reset(): void {
    setMissed(!solved);
    setMove(undefined);
  }

  return (
    <Lesson
      title={words.title}
      task={words.task}
      reply={reply()}
      solved={solved}
      onReset={move && reset}
      board={
        <PlayingBoard
          snapshot={snapshotOf(G)}
          selection={selection}
          hint={missed && !move ? exercise.answer : undefined}
          label={words.title}
        />
      }
    >
      {words.rule.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Lesson>
  );
}

export function Rules(): VNode {
  const words = referenceText();
  return (
    <>
      {(Object.keys(EXERCISES) as Topic[]).map((topic) => (
        <RuleLesson key={topic} topic={topic} />
      ))}
      <section class="ringo-reference">
        <h2>{words.balance}</h2>
        {words.balanceText.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </section>
      <section class="ringo-reference">
        <h2>{words.rulings}</h2>
        <p>{words.rulingsLead}</p>
        <ul>
          {words.rulingList.map((ruling) => (
            <li key={ruling}>{ruling}</li>
          ))}
        </ul>
      </section>
      <section class="ringo-reference">
        <h2>{words.options}</h2>
        <ul>
          {ringoOptions().map(({ field, label, help }) => (
            <li key={field}>
              <strong>{label}.</strong> {help}
            </li>
          ))}
        </ul>
      </section>
      <section class="ringo-reference">
        <h2>{words.notation}</h2>
        <p>{words.notationText}</p>
      </section>
      <section class="ringo-reference">
        <h2>{words.keyboard}</h2>
        <p>{spoken().keys}</p>
      </section>
    </>
  );
}
