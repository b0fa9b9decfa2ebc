import type { FunctionComponent, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { loadGame } from '../../games';
import type { LoadedGame } from '../../games/context';
import type { Learning } from '../../games/learning';
import { BadLink, learnPath, useLinkValues, withoutPunctuation } from '../../games/practice/links';
import { OpenDay } from '../../games/practice/Day';
import { today } from '../../games/practice/days';
import { loadAttempts } from '../../storage/puzzle-attempts';
import type { Visit } from '../visit';
import { NotFound } from '../../ui/Page';
import { Overview } from './Overview';
import { nextPuzzle, puzzleOfDay } from './progress';
import type { PuzzleGame } from './PuzzleBoard';
import { PuzzleScreen } from './PuzzleScreen';
import { StrategyPage } from './StrategyPage';
import { text } from './text';

/** Opens the puzzle of a link, or else the one that suits the player's record. */
function FurtherPuzzle({
  game,
  id,
  theme,
}: {
  game: PuzzleGame;
  id?: string;
  theme?: string;
}): VNode {
  const { name } = game.card;
  const { list } = game.puzzles;
  const puzzle = useMemo(
    () =>
      id
        ? list.find((each) => each.id === id)
        : nextPuzzle(game.puzzles, loadAttempts(name), { day: today(), theme }),
    [id, theme],
  );
  if (puzzle) return <PuzzleScreen game={game} puzzle={puzzle} theme={theme} />;
  const { badPuzzle, badPuzzleWhy, another } = text();
  return (
    <BadLink
      title={badPuzzle}
      detail={badPuzzleWhy}
      href={learnPath(name, 'puzzle')}
      label={another}
    />
  );
}

interface Loaded {
  game: LoadedGame;
  learning: Learning<unknown>;
}

function Part({ game, learning }: Loaded): VNode {
  const valueOf = useLinkValues();
  const part = valueOf('part');
  const { puzzles } = learning;
  if (!part) return <Overview game={game} learning={learning} />;
  if (!puzzles) return <NotFound />;
  if (part === 'daily') {
    return (
      <OpenDay asked={valueOf('day')} href={learnPath(game.card.name, 'daily')}>
        {(day) => (
          <PuzzleScreen game={{ ...game, puzzles }} puzzle={puzzleOfDay(puzzles, day)} day={day} />
        )}
      </OpenDay>
    );
  }
  if (part === 'puzzle')
    return (
      <FurtherPuzzle game={{ ...game, puzzles }} id={valueOf('id')} theme={valueOf('theme')} />
    );
  return part === 'strategy' ? <StrategyPage game={{ ...game, puzzles }} /> : <NotFound />;
}

/** `/learn/:game/:part?`. docs/playing/learning.md lists the addresses. */
export async function open(visit: Visit): Promise<FunctionComponent> {
  const game = visit.game ?? (await loadGame(withoutPunctuation(visit.params.game)));
  if (!game) return NotFound;
  const learning = (await game.view.loadLearning?.()) ?? {};
  return () => <Part game={game} learning={learning} />;
}
