import type { VNode } from 'preact';
import { CARDS } from '../../games';
import { loadDaysDone, today } from '../../storage/daily';
import { text as common } from '../../ui/text';
import { text } from './text';

/** A link to each game's task of the day, ticked once it is done. */
export function DailyCard(): VNode | null {
  if (!CARDS.some(({ daily }) => daily)) return null;
  return (
    <section class="daily card row">
      <h2>{text().today}</h2>
      {CARDS.map(
        ({ name, daily }) =>
          daily && (
            <a key={name} class="button quiet grow" href={daily.href}>
              {daily.title()}
              {loadDaysDone(name).includes(today()) && (
                <span role="img" aria-label={common().done}>
                  ✓
                </span>
              )}
            </a>
          ),
      )}
    </section>
  );
}
