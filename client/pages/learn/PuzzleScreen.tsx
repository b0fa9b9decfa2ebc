import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Puzzle } from '../../../games/puzzles';
import { backToLearn, puzzlePath } from '../../games/practice/links';
import { DayResult } from '../../games/practice/Day';
import { today } from '../../games/practice/days';
import { Action, Screen } from '../../games/practice/Screen';
import { RulesDialog } from '../../games/RulesDialog';
import { findAttempt, isFlawless, loadAttempts, skipPuzzle } from '../../storage/puzzle-attempts';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { IconButton } from '../../ui/Icon';
import { focusBoard } from '../../ui/keyboard';
import { ShareText } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import { useTimeout } from '../../ui/timers';
import './learn.css';
import { nextPuzzle, ratingOf } from './progress';
import { PuzzleBoard, type PuzzleGame, useJudge, useRun } from './PuzzleBoard';
import { promptOf, replyOf, resultText, taskOf, titleOf } from './status';
import { text } from './text';
import { MistakeLinks, ThemeLinks } from './Themes';

interface PuzzleScreenProps {
  game: PuzzleGame;
  puzzle: Puzzle;
  /** Given for the puzzle of that day. */
  day?: string;
  /** The theme that the player has chosen, which the next puzzle has too. */
  theme?: string;
}

/** How long the winning position is left in view before the day's result covers it. */
const RESULT_DELAY_MS = 1200;

export function PuzzleScreen({ game, puzzle, day, theme }: PuzzleScreenProps): VNode {
  const { card, view, puzzles } = game;
  const here = useLocation();
  const { route } = here;
  const run = useRun(game, useJudge(game), puzzle, day);
  const [dialog, setDialog] = useState<'share' | 'rules'>();
  const boardBox = useRef<HTMLDivElement>(null);
  const words = text();
  const path = puzzlePath(card.name, { day, id: puzzle.id, theme });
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
    if (!attempt?.solved) skipPuzzle(card.name, { id: puzzle.id, day });
    const wish = { day: today(), theme, current: puzzle };
    const chosen = nextPuzzle(puzzles, loadAttempts(card.name), wish);
    route(puzzlePath(card.name, { id: chosen?.id, theme }));
  }

  const solved = stage.is === 'solved';
  useTimeout(solved && day, RESULT_DELAY_MS, () => setDialog('share'));
  const message =
    attempt?.solved &&
    resultText(card.title, taskOf(game, puzzle, start), attempt, location.origin + path);
  const close = (): void => setDialog(undefined);
  const takeBack = solved ? () => run.restart() : stage.is === 'wrong' && (() => run.retry());
  return (
    <>
      <Screen
        title={(theme && puzzles.themeName?.(theme)) || titleOf(day)}
        back={backToLearn(card.name)}
        tools={<IconButton icon="book" label={common().rules} onClick={() => setDialog('rules')} />}
        status={
          notice ?? (
            <>
              {solved ? solvedText() : `${replyOf(game, run)} ${promptOf(game, run)}`.trim()}
              {solved && <ThemeLinks game={game} themes={puzzle.themes} />}
              <MistakeLinks game={game} run={run} />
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
              label={attempt?.solved ? words.next : words.skip}
              shortcut="N"
              leadsToMove
              primary={solved}
              onPress={next}
            />
          </>
        }
      >
        <div ref={boardBox} class="practice-square">
          <PuzzleBoard game={game} run={run} onNotice={setNotice} />
        </div>
      </Screen>
      {dialog === 'rules' && <RulesDialog view={view} onClose={close} />}
      {dialog === 'share' &&
        message &&
        (day ? (
          <DayResult
            game={card.name}
            title={words.solved[puzzle.goal]}
            statistics={[
              {
                label: words.flawlessDays,
                value: attempts.filter((each) => each.day && each.solved && isFlawless(each))
                  .length,
              },
              { label: words.rating, value: rating },
            ]}
            message={message}
            onClose={close}
          >
            <Button label={words.morePuzzles} onClick={next} />
          </DayResult>
        ) : (
          <Dialog title={words.result} onClose={close}>
            <ShareText label={words.result} message={message} />
          </Dialog>
        ))}
    </>
  );
}
