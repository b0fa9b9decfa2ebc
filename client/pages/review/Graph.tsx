import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { chanceOfSide, type Standing } from '../../../games/grades';
import { useGame } from '../../games/context';
import type { JudgedMove } from '../../session/review-session';
import './graph.css';
import { moveLabel, type ReviewProps } from './parts';
import { text } from './text';

/** A tap this near to a turning point, as a share of the graph's width, is meant for it. */
const SNAP = 0.03;

/** The practical chance of one side, which is also a slider that moves through the match. */
export function Graph({ session, reviewView, side }: ReviewProps & { side: PlayerID[] }): VNode {
  const { view } = useGame();
  const { steps, sides } = session;
  const moves = session.moves.value;
  const points = session.turningPoints.value;
  const index = session.index.value;
  const last = steps.length - 1;
  const evaluation = session.evaluation.value;
  const standing = evaluation && reviewView.describe(evaluation, session.cursor.value.step.value.G);

  const across = (step: number): number => (100 * step) / last;
  const down = ({ seat }: JudgedMove, at: Standing): number =>
    100 * (1 - chanceOfSide(sides.indexOf(side), sides, seat, at));
  const curve = moves.flatMap((move) => [
    `${across(move.from)} ${down(move, move.before)}`,
    `${across(move.from + 1)} ${down(move, move)}`,
  ]);
  const reached = session.isJudged.value ? 100 : across(moves.length);
  const lastHeight = curve.at(-1)?.split(' ')[1];
  const rounds = moves.filter(({ endsRound, from }) => endsRound && from + 1 < last);

  function seek(target: number): void {
    const near = points.find(({ from }) => Math.abs(from - target) <= SNAP * last);
    session.goTo(near && Math.abs(target - index) > 1 ? near.from : target);
  }

  const here = steps[index + 1]?.move ? moveLabel(view, session, index) : text().end;
  return (
    <div class="review-graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <rect class="review-far" width={reached} height="100" />
        {lastHeight && (
          <path class="review-near" d={`M0 100L${curve.join('L')}L${reached} ${lastHeight}V100z`} />
        )}
        <path class="review-rule" d={`M0 ${100 - 100 / sides.length}H100`} />
        {rounds.map(({ from }) => (
          <path key={from} class="review-rule" d={`M${across(from + 1)} 0V100`} />
        ))}
        <path class="review-here" d={`M${across(index)} 0V100`} />
      </svg>
      {points.map((move) => (
        <span
          key={move.from}
          class="review-dot"
          style={{ left: `${across(move.from)}%`, top: `${down(move, move.before)}%` }}
        />
      ))}
      <input
        type="range"
        aria-label={text().graph}
        aria-valuetext={[here, standing].filter(Boolean).join('. ')}
        max={last}
        value={index}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
