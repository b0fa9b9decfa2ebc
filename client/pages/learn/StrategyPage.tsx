import type { VNode } from 'preact';
import type { StrategyLesson } from '../../games/learning';
import { Lesson } from '../../games/Lesson';
import { BackLink, learnPath } from '../../games/practice/links';
import '../../games/rules.css';
import { Button } from '../../ui/Button';
import { Page } from '../../ui/Page';
import type { AsyncJudge } from './puzzle-run';
import { PuzzleBoard, type PuzzleGame, useJudge, useRun } from './PuzzleBoard';
import { promptOf, replyOf } from './status';
import { text } from './text';

interface LessonProps {
  game: PuzzleGame;
  judge: AsyncJudge;
  lesson: StrategyLesson;
}

function PuzzleLesson({ game, judge, lesson }: LessonProps): VNode {
  const run = useRun(game, judge, lesson.puzzle);
  const { is } = run.stage.value;
  const solved = is === 'solved';
  // A lesson is no test, so a reader who has gone wrong gets the move drawn for them.
  const reset = solved ? () => run.restart() : () => void run.showHint();
  return (
    <Lesson
      title={lesson.title}
      task={promptOf(game, run)}
      reply={solved ? lesson.moral : replyOf(game, run)}
      solved={solved}
      onReset={solved || is === 'wrong' ? reset : undefined}
      board={<PuzzleBoard view={game.view} run={run} />}
    >
      {lesson.paragraphs.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Lesson>
  );
}

export function StrategyPage({ game }: { game: PuzzleGame }): VNode {
  const judge = useJudge(game);
  const title = `${game.card.title}: ${text().strategy.toLowerCase()}`;
  return (
    <Page title={title}>
      <article class="rules">
        <BackLink game={game.card.name} />
        <h1>{title}</h1>
        {game.puzzles.lessons().map((lesson) => (
          <PuzzleLesson key={lesson.puzzle.id} game={game} judge={judge} lesson={lesson} />
        ))}
        <Button
          look="primary"
          label={text().toPuzzles}
          href={learnPath(game.card.name, 'puzzle')}
        />
      </article>
    </Page>
  );
}
