import type { VNode } from 'preact';
import { faultOf } from '../../../games/grades';
import { useGame } from '../../games/context';
import { nameOf } from '../../match-view/names';
import { WithNames } from '../../ui/WithNames';
import { moveLabel } from './move-label';
import type { ReviewProps } from './props';
import { text } from './text';

/** All the turning points at once, on a screen that has room for them. */
export function TurningPoints({ session }: ReviewProps): VNode | null {
  const { view } = useGame();
  const points = session.turningPoints.value;
  if (points.length === 0) return null;
  return (
    <ol class="review-points" aria-label={text().turningPoints}>
      {points.map(({ from, seat, loss }) => (
        <li key={from}>
          <button
            type="button"
            class="button quiet"
            aria-current={from === session.index.value}
            onClick={() => session.goTo(from)}
          >
            <span class="truncate">{moveLabel(view, session, from)}</span>
            <span class="soft grow truncate">
              <WithNames text={nameOf(session, seat)} />
            </span>
            <span data-tone="bad">{text().grades[faultOf(loss)!]}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
