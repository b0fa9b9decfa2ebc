// "Clear the board", with the layout of one day.

import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  extendRun,
  layoutOfDay,
  parOf,
  type Run,
  scoreOf,
  startRun,
} from '../../../../games/carrom/practice/daily';
import type { Played } from '../../../../games/carrom/practice/play';
import { markDayDone } from '../../../storage/daily';
import { Dialog } from '../../../ui/Dialog';
import { DayResult, OpenDay } from '../../practice/Day';
import { backToLearn } from '../../practice/links';
import { dayInWords } from '../../practice/days';
import { Action, Screen } from '../../practice/Screen';
import { bestsText, dailyText, resultText } from './daily-text';
import { dailyPath } from './paths';
import { loadBests, loadRun, saveRun, watchRuns } from './progress';
import { isBusy, usePractice } from './use-practice';
import { obstacleText, PracticeBoard } from './PracticeBoard';
import { strokeText, text } from './text';

function DailyPractice({ day }: { day: string }): VNode {
  const [run, setRun] = useState(() => loadRun(day));
  const [kept, setKept] = useState(true);
  /** The best of all days before the latest stroke. */
  const [toBeat, setToBeat] = useState<number>();
  const [dialog, setDialog] = useState<'share' | 'restart'>();
  const practice = usePractice(() => run.pieces, count);
  const { activity } = practice;
  const words = dailyText();
  const cleared = practice.pieces.length === 0;
  // While the pieces move, the score leaves out a foul that has yet to be seen.
  const score = scoreOf(run) - (activity.is === 'moving' && activity.played.foul ? 1 : 0);
  const par = useMemo(() => parOf(layoutOfDay(day)), [day]);
  /** This run once it is over, and until then the day's best, if there is one. */
  const result = cleared ? { day, score, strokes: run.strokes } : loadBests(day).ofDay;

  function count(played: Played): void {
    const extended = extendRun(run, played);
    setToBeat(loadBests(day).ever);
    setRun(extended);
    setKept(saveRun(day, extended));
    if (extended.pieces.length === 0) markDayDone('carrom', day);
    // With the day in the address, a reload after midnight comes back to this run.
    if (!location.search) history.replaceState(history.state, '', dailyPath(day));
  }

  function open(other: Run): void {
    setRun(other);
    setToBeat(undefined);
    setDialog(undefined);
    practice.set(other.pieces);
  }

  function restart(): void {
    const fresh = startRun(day);
    saveRun(day, fresh);
    open(fresh);
  }

  useEffect(() => {
    const watching = new AbortController();
    watchRuns(() => open(loadRun(day)), watching.signal);
    return () => watching.abort();
  }, []);

  const justCleared = cleared && activity.is === 'stopped';
  useEffect(() => {
    if (justCleared) setDialog('share');
  }, [justCleared]);

  function status(): string {
    if (cleared) {
      const isRecord = toBeat !== undefined && score < toBeat;
      const bests = isRecord ? words.newBest : bestsText(loadBests(day));
      return `${words.cleared(score)} ${kept ? bests : text().notKept}`;
    }
    const left = words.left(practice.pieces.length, par);
    if (activity.is === 'stopped') {
      const { played } = activity;
      return `${played.foul ? words.foul : strokeText(played)} ${kept ? left : text().notKept}`;
    }
    return run.strokes.length > 0 ? left : `${dayInWords(day)}. ${words.task(par)}`;
  }

  const askToRestart = cleared ? restart : () => setDialog('restart');
  return (
    <>
      <Screen
        back={backToLearn('carrom')}
        title={words.title}
        tools={<span class="practice-score">{words.strokes(score)}</span>}
        status={obstacleText(practice) ?? status()}
        won={cleared}
        actions={
          <>
            <Action
              icon="again"
              label={words.restart}
              onPress={run.strokes.length > 0 && askToRestart}
            />
            <Action
              icon="share"
              label={words.share}
              primary
              onPress={result && !isBusy(practice) && (() => setDialog('share'))}
            />
          </>
        }
      >
        <PracticeBoard practice={practice} open={!cleared} />
      </Screen>
      {dialog === 'share' && result && (
        <DayResult
          game="carrom"
          title={words.cleared(result.score)}
          statistics={[
            { label: words.score, value: result.score },
            { label: 'Par', value: par },
          ]}
          message={resultText(result, location.origin)}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'restart' && (
        <Dialog title={words.restart} onClose={() => setDialog(undefined)}>
          <p>{words.restartWarning}</p>
          <button type="button" class="button primary" onClick={restart}>
            {words.restart}
          </button>
        </Dialog>
      )}
    </>
  );
}

export function Daily({ day: asked }: { day?: string }): VNode {
  return (
    <OpenDay asked={asked} href={dailyPath()}>
      {(day) => <DailyPractice key={day} day={day} />}
    </OpenDay>
  );
}
