import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import {
  type Drill,
  DRILLS,
  judgeDrill,
  MOST_STARS,
  starsFor,
} from '../../../../games/carrom/practice/drill';
import type { Played } from '../../../../games/carrom/practice/play';
import { Action, Screen } from '../../practice/Screen';
import { drillTask, drillText, drillTitle } from './drill-text';
import { backToOverview, drillPath, OVERVIEW_PATH } from './paths';
import { loadStars, saveStars } from './progress';
import { isBusy, usePractice } from './use-practice';
import { obstacleText, Retry, PracticeBoard } from './PracticeBoard';
import { text } from './text';

/** The tries since the drill was opened or started over. */
interface Round {
  tries: number;
  /** Whether the bot has played in any of them, and whether it played the latest stroke. */
  shown: boolean;
  byBot: boolean;
  /** What Retry goes back to: the latest try's first stroke, or its cover once the bot has shown that. */
  opening?: Played;
  /** The stars that the latest stroke won, and whether they could be stored. */
  won?: { stars: number; kept: boolean };
}

const NEW_ROUND: Round = { tries: 0, shown: false, byBot: false };

export function Stars({ count }: { count: number }): VNode {
  return (
    <span class="practice-stars" role="img" aria-label={text().stars(count, MOST_STARS)}>
      {'★'.repeat(count)}
      {'☆'.repeat(MOST_STARS - count)}
    </span>
  );
}

export function DrillPractice({ drill }: { drill: Drill }): VNode {
  const { route } = useLocation();
  const [round, setRound] = useState(NEW_ROUND);
  const [best, setBest] = useState(() => loadStars().get(drill.id) ?? 0);
  const practice = usePractice(() => drill.pieces, count);
  const { activity } = practice;
  const result = activity.is === 'stopped' ? judgeDrill(drill.skill, activity.played) : undefined;
  const won = result === 'solved' ? round.won : undefined;
  const next = DRILLS.at(DRILLS.indexOf(drill) + 1);

  function count(played: Played, byBot: boolean): void {
    const opens = played.before === drill.pieces;
    const tries = round.tries + (opens && !byBot ? 1 : 0);
    const shown = round.shown || byBot;
    const stars = starsFor(tries, shown);
    const solved = !byBot && judgeDrill(drill.skill, played) === 'solved';
    // The stars beside the title catch up only now, so that they do not give this stroke away.
    setBest(loadStars().get(drill.id) ?? 0);
    setRound({
      tries,
      shown,
      byBot,
      opening: opens || byBot || played.before === round.opening?.before ? played : round.opening,
      won: solved ? { stars, kept: saveStars(drill.id, stars) } : undefined,
    });
  }

  function startOver(): void {
    setBest(loadStars().get(drill.id) ?? 0);
    setRound(NEW_ROUND);
    practice.set(drill.pieces);
  }

  function status(): VNode | string {
    const words = drillText();
    if (won) {
      return (
        <>
          <Stars count={won.stars} /> {words.solved(round.tries, round.shown)}{' '}
          {!won.kept && text().notKept}
        </>
      );
    }
    if (!result)
      return practice.pieces === drill.pieces ? drillTask(drill) : words.results['cover-next'];
    if (result === 'other-stroke') return words.otherStroke(drillTask(drill));
    if (result === 'cover-next' || !round.byBot) return words.results[result];
    return words.yourTurn;
  }

  const { opening } = round;
  const isOpen = !result || result === 'cover-next';
  const show = (): void => practice.show(isOpen ? practice.pieces : drill.pieces, drill.skill);
  return (
    <Screen
      back={backToOverview()}
      title={drillTitle(drill)}
      tools={
        <span class="practice-score" title={text().best}>
          <Stars count={Math.max(best, won?.stars ?? 0)} />
        </span>
      }
      status={obstacleText(practice) ?? status()}
      won={Boolean(won)}
      actions={
        <>
          {won ? (
            <Action
              icon="again"
              label={text().again}
              shortcut="R"
              leadsToMove
              onPress={startOver}
            />
          ) : (
            <Retry practice={practice} played={opening} />
          )}
          <Action
            icon="hint"
            label={text().showMe}
            shortcut="S"
            onPress={!isBusy(practice) && show}
          />
          <Action
            icon="forward"
            label={next ? text().next : text().finish}
            shortcut="N"
            primary={Boolean(won)}
            onPress={() => route(next ? drillPath(next.id) : OVERVIEW_PATH)}
          />
        </>
      }
    >
      <PracticeBoard practice={practice} open={isOpen} />
    </Screen>
  );
}
