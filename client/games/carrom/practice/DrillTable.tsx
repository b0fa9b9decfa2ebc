import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import { type Drill, judgeDrill, starsFor } from '../../../../games/carrom/practice/drill';
import { DRILLS } from '../../../../games/carrom/practice/drills';
import type { Played } from '../../../../games/carrom/practice/play';
import { Action } from '../../practice/Action';
import { Screen } from '../../practice/Screen';
import { drillTask, drillText, drillTitle } from './drill-text';
import { obstacleText } from './obstacle';
import { backToOverview, drillPath, OVERVIEW_PATH } from './paths';
import { loadStars, saveStars } from './progress';
import { Retry } from './Retry';
import { Stars } from './Stars';
import { isBusy, useTable } from './table';
import { TableBoard } from './TableBoard';
import { text } from './text';

/** The tries since the drill was opened or started over. */
interface Round {
  tries: number;
  /** Whether the bot has played in any of them, and whether it played the latest stroke. */
  shown: boolean;
  byBot: boolean;
  /** The first stroke of the latest try, to which Retry goes back. */
  opening?: Played;
  /** The stars that the latest stroke won, and whether they could be stored. */
  won?: { stars: number; kept: boolean };
}

const NEW_ROUND: Round = { tries: 0, shown: false, byBot: false };

export function DrillTable({ drill }: { drill: Drill }): VNode {
  const { route } = useLocation();
  const [round, setRound] = useState(NEW_ROUND);
  const [best, setBest] = useState(() => loadStars().get(drill.id) ?? 0);
  const table = useTable(() => drill.pieces, count);
  const { activity } = table;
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
      opening: opens ? played : round.opening,
      won: solved ? { stars, kept: saveStars(drill.id, stars) } : undefined,
    });
  }

  function startOver(): void {
    setBest(loadStars().get(drill.id) ?? 0);
    setRound(NEW_ROUND);
    table.set(drill.pieces);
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
      return table.pieces === drill.pieces ? drillTask(drill) : words.results['cover-next'];
    if (result === 'other-stroke') return words.otherStroke(drillTask(drill));
    if (result === 'cover-next' || !round.byBot) return words.results[result];
    return words.yourTurn;
  }

  const { opening } = round;
  const isOpen = !result || result === 'cover-next';
  const show = (): void => table.show(isOpen ? table.pieces : drill.pieces, drill.skill);
  return (
    <Screen
      back={backToOverview()}
      title={drillTitle(drill)}
      tools={
        <span class="practice-score" title={text().best}>
          <Stars count={Math.max(best, won?.stars ?? 0)} />
        </span>
      }
      status={obstacleText(table) ?? status()}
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
            <Retry table={table} played={opening} />
          )}
          <Action icon="hint" label={text().showMe} shortcut="S" onPress={!isBusy(table) && show} />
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
      <TableBoard table={table} open={isOpen} />
    </Screen>
  );
}
