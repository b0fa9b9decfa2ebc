// The ways from a puzzle to more on its ideas.

import type { VNode } from 'preact';
import { lessonPath, puzzlePath } from '../../games/practice/links';
import type { PuzzleRun } from './puzzle-run';
import type { PuzzleGame } from './PuzzleBoard';
import { text } from './text';

/** More do not fit a phone. */
const MOST_THEMES = 2;

/** The first themes of a solved puzzle, each a link to more puzzles on it. */
export function ThemeLinks(props: { game: PuzzleGame; themes?: readonly string[] }): VNode {
  const { game, themes = [] } = props;
  return (
    <span class="puzzle-links">
      {themes.slice(0, MOST_THEMES).map((theme) => (
        <a key={theme} href={puzzlePath(game.card.name, { theme })}>
          {game.puzzles.themeName?.(theme) ?? theme}
        </a>
      ))}
    </span>
  );
}

/** The idea behind a wrong move, with links to its lesson and its puzzles. */
export function MistakeLinks({ game, run }: { game: PuzzleGame; run: PuzzleRun }): VNode | null {
  const { card, puzzles } = game;
  const theme = run.mistake?.theme;
  if (!theme) return null;
  const hasLesson = puzzles.lessons().some(({ puzzle }) => puzzle.themes?.[0] === theme);
  return (
    <span class="puzzle-links">
      {' '}
      <strong>{puzzles.themeName?.(theme) ?? theme}</strong>{' '}
      {hasLesson && <a href={lessonPath(card.name, theme)}>{text().lesson}</a>}{' '}
      <a href={puzzlePath(card.name, { theme })}>{text().puzzles}</a>
    </span>
  );
}
