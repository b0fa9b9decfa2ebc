import type { VNode } from 'preact';
import { loadDaysDone } from '../../storage/daily';
import { translated } from '../../ui/language';
import { text as common } from '../../ui/text';
import { streaksOf, useToday } from './days';
import './streak.css';

export const inARow = translated(
  (days: number): string => (days === 1 ? 'day in a row' : 'days in a row'),
  (days) => (days === 1 ? 'giorno di fila' : 'giorni di fila'),
);

export function Flame(): VNode {
  return (
    <svg class="flame" viewBox="0 0 20 24" aria-hidden="true">
      <path d="M9 1c1 5-7 8-7 14a8 8 0 0016 0c0-3-1.5-5-3-7-.5 1.5-1 2.5-2 3 .5-4-1-8-4-10z" />
      <path d="M10 13c0 2-3.5 3-3.5 6a3.5 3.5 0 007 0c0-2.5-2-4.5-3.5-6z" />
    </svg>
  );
}

/** A tick once today's task is done, and the streak. Its flame is grey until today has fed it. */
export function Streak({ game }: { game: string }): VNode {
  const day = useToday();
  const days = loadDaysDone(game);
  const isDone = days.includes(day);
  const { current } = streaksOf(days, day);
  return (
    <span class="streak" data-done={isDone}>
      {isDone && (
        <span role="img" aria-label={common().done}>
          ✓
        </span>
      )}
      {current > 0 && (
        <span role="img" aria-label={`${current} ${inARow()(current)}`}>
          <Flame />
          {current}
        </span>
      )}
    </span>
  );
}
