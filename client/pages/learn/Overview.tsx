// A game's one page for learning: today's task, the other things to do, and the ladder of bots.

import type { VNode } from 'preact';
import type { LoadedGame } from '../../games/context';
import { botLevelsOf } from '../../games/contract';
import type { Activity, Learning } from '../../games/learning';
import { ActivityCard } from '../../games/practice/ActivityCard';
import { learnPath, puzzlePath } from '../../games/practice/links';
import { isDay, useToday } from '../../games/practice/days';
import { Streak } from '../../games/practice/Streak';
import { Ladder } from './Ladder';
import { loadAttempts } from '../../storage/puzzle-attempts';
import { Icon } from '../../ui/Icon';
import { Page } from '../../ui/Page';
import { text as common } from '../../ui/text';
import { Mistakes } from '../review/Mistakes';
import './learn.css';
import { puzzleOfDay, ratingOf, solvedAmong, unfinished } from './progress';
import { startOf } from './puzzle-run';
import type { PuzzleGame } from './PuzzleBoard';
import { taskOf, titleOf } from './status';
import { text } from './text';

function dailyPuzzle(game: PuzzleGame, day: string): Activity {
  const { card, view, puzzles } = game;
  const puzzle = puzzleOfDay(puzzles, day);
  const start = startOf(view.game, puzzle);
  return {
    href: learnPath(card.name, 'daily'),
    title: text().daily,
    about: taskOf(game, puzzle, start),
    picture: <puzzles.Picture G={start.G} />,
  };
}

function puzzleActivities({ card, puzzles }: PuzzleGame, today: string): Activity[] {
  const words = text();
  const attempts = loadAttempts(card.name);
  const lessons = puzzles.lessons().map(({ puzzle }) => puzzle);
  const learnt = solvedAmong(lessons, attempts).length;
  const solved = solvedAmong(puzzles.list, attempts).length;
  // Nothing else leads back to another day's puzzle, which came by a link or was begun before midnight.
  const begun = unfinished(attempts).flatMap(({ day }) =>
    day && day !== today && isDay(day) ? day : [],
  );
  return [
    ...begun.slice(-1).map((day) => ({
      href: puzzlePath(card.name, { day }),
      title: titleOf(day),
      about: words.unfinished,
      picture: <Icon name="again" />,
    })),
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
        {daily && <ActivityCard {...daily} badge={<Streak game={card.name} />} />}
        <Mistakes view={view} />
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
            ...(puzzles ? puzzleActivities({ ...game, puzzles }, day) : []),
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
