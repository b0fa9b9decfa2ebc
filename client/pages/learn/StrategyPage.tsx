import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { StrategyLesson } from '../../games/learning';
import { Lesson } from '../../games/Lesson';
import { BackLink, puzzlePath } from '../../games/practice/links';
import '../../games/rules.css';
import { loadAttempts } from '../../storage/puzzle-attempts';
import { Button } from '../../ui/Button';
import { Page } from '../../ui/Page';
import { text as common } from '../../ui/text';
import './learn.css';
import { solvedAmong } from './progress';
import type { AsyncJudge } from './puzzle-run';
import { PuzzleBoard, type PuzzleGame, useJudge, useRun } from './PuzzleBoard';
import { promptOf, replyOf } from './status';
import { text } from './text';

interface LessonProps {
  game: PuzzleGame;
  judge: AsyncJudge;
  lesson: StrategyLesson;
  done: boolean;
  onSolved: () => void;
}

/** What follows `#` in a lesson's address. */
const anchorOf = ({ puzzle }: StrategyLesson): string => puzzle.themes?.[0] ?? puzzle.id;

function PuzzleLesson({ game, judge, lesson, done, onSolved }: LessonProps): VNode {
  const run = useRun(game, judge, lesson.puzzle);
  const { is } = run.stage.value;
  const solved = is === 'solved';
  const theme = lesson.puzzle.themes?.[0];
  useEffect(() => {
    if (solved) onSolved();
  }, [solved]);
  // A lesson is no test, so a reader who has gone wrong gets the move drawn for them.
  const reset = solved ? () => run.restart() : () => void run.showHint();
  return (
    <Lesson
      id={anchorOf(lesson)}
      title={done ? `${lesson.title} ✓` : lesson.title}
      task={promptOf(game, run)}
      reply={solved ? lesson.moral : replyOf(game, run)}
      solved={solved}
      onReset={solved || is === 'wrong' ? reset : undefined}
      board={<PuzzleBoard game={game} run={run} />}
    >
      {lesson.paragraphs.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {theme && (
        <Button icon="hint" label={text().onTheme} href={puzzlePath(game.card.name, { theme })} />
      )}
    </Lesson>
  );
}

export function StrategyPage({ game }: { game: PuzzleGame }): VNode {
  const { name } = game.card;
  const judge = useJudge(game);
  const lessons = game.puzzles.lessons();
  const [attempts, setAttempts] = useState(() => loadAttempts(name));
  const isDone = ({ puzzle }: StrategyLesson): boolean =>
    solvedAmong([puzzle], attempts).length > 0;
  const title = `${game.card.title}: ${text().strategy.toLowerCase()}`;
  return (
    <Page title={title}>
      <article class="rules">
        <BackLink game={name} />
        <h1>{title}</h1>
        <ol class="lesson-list">
          {lessons.map((lesson) => (
            <li key={lesson.puzzle.id}>
              <a href={`#${anchorOf(lesson)}`}>{lesson.title}</a>{' '}
              {isDone(lesson) && (
                <span role="img" aria-label={common().done}>
                  ✓
                </span>
              )}
            </li>
          ))}
        </ol>
        {lessons.map((lesson) => (
          <PuzzleLesson
            key={lesson.puzzle.id}
            game={game}
            judge={judge}
            lesson={lesson}
            done={isDone(lesson)}
            onSolved={() => setAttempts(loadAttempts(name))}
          />
        ))}
        <Button look="primary" label={text().toPuzzles} href={puzzlePath(name, {})} />
      </article>
    </Page>
  );
}
