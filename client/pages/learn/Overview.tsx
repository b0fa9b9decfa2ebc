// A game's one page for learning: today's task, the other things to do, and the ladder of bots.

import type { VNode } from 'preact';
import type { LoadedGame } from '../../games/context';
import { botLevelsOf } from '../../games/contract';
import type { Activity, Learning } from '../../games/learning';
import { ActivityCard } from '../../games/practice/ActivityCard';
import { learnPath } from '../../games/practice/links';
import { streaksOf, useToday } from '../../games/practice/days';
import { Ladder } from './Ladder';
import { loadDaysDone } from '../../storage/daily';
import { findAttempt, loadAttempts } from '../../storage/puzzle-attempts';
import { Icon } from '../../ui/Icon';
import { Page } from '../../ui/Page';
import { text as common } from '../../ui/text';
import './learn.css';
import { puzzleOfDay, ratingOf, solvedAmong } from './progress';
import { startOf } from './puzzle-run';
import type { PuzzleGame } from './PuzzleBoard';
import { taskOf } from './status';
import { text } from './text';

function dailyPuzzle(game: PuzzleGame, day: string): Activity {
  const { card, view, puzzles } = game;
  const puzzle = puzzleOfDay(puzzles.list, day);
  const start = startOf(view.game, puzzle);
  const attempt = findAttempt(loadAttempts(card.name), { id: puzzle.id, day });
  return {
    href: learnPath(card.name, 'daily'),
    title: text().daily,
    about: taskOf(game, puzzle, start),
    progress: attempt?.solved ? text().solvedToday : undefined,
    picture: <puzzles.Picture G={start.G} />,
  };
}

function puzzleActivities({ card, puzzles }: PuzzleGame): Activity[] {
  const words = text();
  const attempts = loadAttempts(card.name);
  const lessons = puzzles.lessons().map(({ puzzle }) => puzzle);
  const learnt = solvedAmong(lessons, attempts).length;
  const solved = solvedAmong(puzzles.list, attempts).length;
  return [
    {
      href: learnPath(card.name, 'strategy'),
      title: words.strategy,
      about: learnt ? words.lessonsDone(learnt, lessons.length) : words.lessons(lessons.length),
      picture: <Icon name="flag" />,
    },
    {
      href: learnPath(card.name, 'puzzle'),
      title: words.puzzles,
      about: solved
        ? words.puzzlesDone(solved, puzzles.list.length, ratingOf(puzzles.list, attempts))
        : words.puzzlesAbout,
      picture: <Icon name="hint" />,
    },
  ];
}

function withStreak(daily: Activity, game: string, day: string): Activity {
  const streak = streaksOf(loadDaysDone(game), day).current;
  const progress = [daily.progress, streak > 1 && text().streak(streak)].filter(Boolean).join(' ');
  return { ...daily, progress };
}

export function Overview(props: { game: LoadedGame; learning: Learning<unknown> }): VNode {
  const { game, learning } = props;
  const { card, view } = game;
  const { puzzles } = learning;
  const words = text();
  const day = useToday();
  const daily = puzzles ? dailyPuzzle({ ...game, puzzles }, day) : learning.daily?.(day);
  return (
    <Page title={words.title(card.title)}>
      <div class="learn">
        <h1>{words.title(card.title)}</h1>
        {daily && <ActivityCard {...withStreak(daily, card.name, day)} />}
        <div class="learn-activities">
          {card.hasRules && (
            <ActivityCard
              href={`/rules/${card.name}`}
              title={common().rules}
              about={words.rulesAbout}
              picture={<Icon name="book" />}
            />
          )}
          {[
            ...(puzzles ? puzzleActivities({ ...game, puzzles }) : []),
            ...(learning.activities?.() ?? []),
          ].map((activity) => (
            <ActivityCard key={activity.href} {...activity} />
          ))}
          {view.loadReview && (
            <ActivityCard
              href={`/history?game=${card.name}`}
              title={words.games}
              about={words.gamesAbout}
              picture={<Icon name="eye" />}
            />
          )}
        </div>
        {botLevelsOf(card).length > 1 && (
          <section class="learn-ladder">
            <h2>{words.ladder}</h2>
            <Ladder card={card} />
          </section>
        )}
      </div>
    </Page>
  );
}
