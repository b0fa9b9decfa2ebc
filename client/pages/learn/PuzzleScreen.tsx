import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Puzzle } from '../../../games/puzzles';
import { backToLearn, learnPath } from '../../games/practice/links';
import { today } from '../../games/practice/days';
import { Action, Screen } from '../../games/practice/Screen';
import { RulesDialog } from '../../games/RulesDialog';
import { findAttempt, loadAttempts } from '../../storage/puzzle-attempts';
import { Dialog } from '../../ui/Dialog';
import { IconButton } from '../../ui/Icon';
import { focusBoard } from '../../ui/keyboard';
import { ShareText } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import './learn.css';
import { isFlawless, nextPuzzle, ratingOf } from './progress';
import { PuzzleBoard, type PuzzleGame, useJudge, useRun } from './PuzzleBoard';
import { promptOf, replyOf, resultText, taskOf } from './status';
import { text } from './text';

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
  const here = useLocation();
  const { route } = here;
  const run = useRun(game, useJudge(game), puzzle, day);
  const [dialog, setDialog] = useState<'share' | 'rules'>();
  const boardBox = useRef<HTMLDivElement>(null);
  const words = text();
  const path = puzzlePath(card.name, puzzle, day);
  const [notice, setNotice] = useState<string>();
  const stage = run.stage.value;
  const [start] = run.steps.value;
  const atStart = run.steps.value.length === 1;
  const attempts = loadAttempts(card.name);
  const attempt = findAttempt(attempts, { id: puzzle.id, day });
  const rating = ratingOf(puzzles.list, attempts);
  const before = useMemo(() => ({ rating, solved: attempt?.solved }), [run]);

  // A reload, also after midnight, comes back to this puzzle, and the address can be passed on.
  useEffect(() => route(path, true), [path]);

  // The link that led here has gone, and the focus with it.
  useEffect(() => {
    if ('wasPush' in here && here.wasPush) focusBoard(boardBox.current);
  }, []);

  function solvedText(): string {
    const notKept = !run.kept.value && words.notKept;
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
        tools={<IconButton icon="book" label={common().rules} onClick={() => setDialog('rules')} />}
        status={
          notice ?? (
            <>
              {solved ? solvedText() : `${replyOf(game, run)} ${promptOf(game, run)}`.trim()}
              {atStart && (
                <span class="puzzle-goal soft">
                  {' '}
                  {attempt?.solved ? words.solvedBefore : puzzles.explainGoal(start.G, puzzle.goal)}
                </span>
              )}
            </>
          )
        }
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
            {attempt?.solved && (solved || atStart) ? (
              <Action icon="share" label={words.share} onPress={() => setDialog('share')} />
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
        <div ref={boardBox} class="practice-square">
          <PuzzleBoard view={view} run={run} onNotice={setNotice} />
        </div>
      </Screen>
      {dialog === 'rules' && <RulesDialog view={view} onClose={() => setDialog(undefined)} />}
      {dialog === 'share' && attempt && (
        <Dialog title={words.result} onClose={() => setDialog(undefined)}>
          <ShareText
            label={words.result}
            message={resultText(
              card.title,
              taskOf(game, puzzle, start),
              attempt,
              location.origin + path,
            )}
          />
        </Dialog>
      )}
    </>
  );
}
