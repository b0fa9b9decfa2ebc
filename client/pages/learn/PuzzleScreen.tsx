import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Puzzle } from '../../../games/puzzles';
import { Action } from '../../games/practice/Action';
import { today } from '../../games/practice/days';
import { backToLearn, learnPath } from '../../games/practice/links';
import { Screen } from '../../games/practice/Screen';
import { findAttempt, loadAttempts } from '../../storage/puzzle-attempts';
import { Dialog } from '../../ui/Dialog';
import { ShareText } from '../../ui/ShareLink';
import { isFlawless, nextPuzzle, ratingOf } from './progress';
import { PuzzleBoard } from './PuzzleBoard';
import { promptOf, replyOf, resultText, taskOf } from './status';
import { text } from './text';
import { useJudge, useRun, type PuzzleGame } from './use-run';

interface PuzzleScreenProps {
  game: PuzzleGame;
  puzzle: Puzzle;
  /** Given for the puzzle of that day. */
  day?: string;
}

function puzzlePath(game: string, { id }: Puzzle, day?: string): string {
  return day ? `${learnPath(game, 'daily')}?day=${day}` : `${learnPath(game, 'puzzle')}?id=${id}`;
}

export function PuzzleScreen({ game, puzzle, day }: PuzzleScreenProps): VNode {
  const { card, view, puzzles } = game;
  const { route } = useLocation();
  const run = useRun(game, useJudge(game), puzzle, day);
  const [sharing, setSharing] = useState(false);
  const words = text();
  const path = puzzlePath(card.name, puzzle, day);
  const stage = run.stage.value;
  const attempts = loadAttempts(card.name);
  const attempt = findAttempt(attempts, { id: puzzle.id, day });
  const rating = ratingOf(puzzles.list, attempts);
  const before = useMemo(() => ({ rating, solved: attempt?.solved }), [run]);

  // A reload, also after midnight, comes back to this puzzle, and the address can be passed on.
  useEffect(() => route(path, true), [path]);

  function status(): string {
    const notKept = !run.kept.value && words.notKept;
    if (stage.is !== 'solved') {
      const solvedBefore = attempt?.solved && run.steps.value.length === 1 && words.solvedBefore;
      return [replyOf(game, run), promptOf(game, run), solvedBefore].filter(Boolean).join(' ');
    }
    const flawless = !before.solved && attempt && isFlawless(attempt);
    const change = rating !== before.rating && words.ratingNow(rating, rating - before.rating);
    return [words.solved[puzzle.goal], flawless && words.flawless, notKept || change]
      .filter(Boolean)
      .join(' ');
  }

  function next(): void {
    const chosen = nextPuzzle(puzzles.list, loadAttempts(card.name), today(), puzzle);
    route(puzzlePath(card.name, chosen));
  }

  const solved = stage.is === 'solved';
  const takeBack = solved ? () => run.restart() : stage.is === 'wrong' && (() => run.retry());
  return (
    <>
      <Screen
        title={day ? words.daily : words.puzzle}
        back={backToLearn(card.name)}
        status={status()}
        won={solved}
        actions={
          <>
            <Action
              icon={solved ? 'again' : 'undo'}
              label={solved ? words.again : words.retry}
              shortcut="R"
              leadsToMove
              primary={stage.is === 'wrong'}
              onPress={takeBack}
            />
            {attempt?.solved && (solved || run.steps.value.length === 1) ? (
              <Action icon="share" label={words.share} onPress={() => setSharing(true)} />
            ) : (
              <Action
                icon="hint"
                label={words.showMe}
                shortcut="S"
                leadsToMove
                onPress={stage.is !== 'waiting' && (() => void run.showHint())}
              />
            )}
            <Action
              icon="forward"
              label={words.next}
              shortcut="N"
              leadsToMove
              primary={solved}
              onPress={attempt?.solved && next}
            />
          </>
        }
      >
        <div class="practice-square">
          <PuzzleBoard view={view} run={run} />
        </div>
      </Screen>
      {sharing && attempt && (
        <Dialog title={words.result} onClose={() => setSharing(false)}>
          <ShareText
            label={words.result}
            message={resultText(
              card.title,
              taskOf(game, puzzle, run.steps.value[0]),
              attempt,
              location.origin + path,
            )}
          />
        </Dialog>
      )}
    </>
  );
}
