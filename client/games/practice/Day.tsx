// What every game's task of the day has: the day that a link asks for, and the ending.

import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { loadDaysDone } from '../../storage/daily';
import { Dialog } from '../../ui/Dialog';
import { translated } from '../../ui/language';
import { ShareText } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import './day.css';
import { addDays, dayInWords, hasBegun, isDay, streaksOf, today, useToday } from './days';
import { BadLink } from './links';
import { Flame, inARow } from './Streak';

const text = translated(
  {
    badDay: 'There is nothing for that day',
    notADay: (example: string) => `The link’s day is not a date. It is written like ${example}.`,
    notYet: (day: string) => `${day} has not begun yet.`,
    toToday: 'Go to today',
    longest: 'Best streak',
    total: 'Days done',
    result: 'Your result',
  },
  {
    badDay: 'Non c’è nulla per quel giorno',
    notADay: (example) => `Il giorno del link non è una data. Si scrive come ${example}.`,
    notYet: (day) => `Il giorno ${day} non è ancora iniziato.`,
    toToday: 'Vai a oggi',
    longest: 'Serie migliore',
    total: 'Giorni fatti',
    result: 'Il tuo risultato',
  },
);

const DAYS_SHOWN = 7;

interface OpenDayProps {
  /** The day in the link, if it has one. */
  asked?: string;
  /** The address of today's task. */
  href: string;
  children: (day: string) => VNode;
}

/** Opens the day of a link, or else today, which then stays open past midnight. */
export function OpenDay({ asked, href, children }: OpenDayProps): VNode {
  const day = useMemo(() => asked ?? today(), [asked]);
  if (isDay(day) && hasBegun(day)) return children(day);
  const { badDay, notYet, notADay, toToday } = text();
  const detail = isDay(day) ? notYet(dayInWords(day)) : notADay(today());
  return <BadLink title={badDay} detail={detail} href={href} label={toToday} />;
}

interface DayResultProps {
  game: string;
  /** Such as "Solved!". */
  title: string;
  /** One or two of the game's own, which follow those of the days. */
  statistics: { label: string; value: string | number }[];
  /** The result as a few lines to pass on. */
  message: string;
  onClose: () => void;
  /** A way onward. */
  children?: ComponentChildren;
}

/** How a task of the day ends, once `markDayDone` has it: the streak, statistics, and Share. */
export function DayResult(props: DayResultProps): VNode {
  const { game, title, statistics, message, onClose, children } = props;
  const words = text();
  const day = useToday();
  const done = loadDaysDone(game);
  const { current, longest, total } = streaksOf(done, day);
  const week = Array.from({ length: DAYS_SHOWN }, (_, at) => addDays(day, at + 1 - DAYS_SHOWN));
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="day-streak">
        <Flame /> <strong>{current}</strong> {inARow()(current)}
      </p>
      <ol class="day-week">
        {week.map((each) => (
          <li key={each} data-done={done.includes(each)}>
            {dayInWords(each, { weekday: 'short' })}
            {done.includes(each) ? (
              <span role="img" aria-label={common().done}>
                ✓
              </span>
            ) : (
              <span />
            )}
          </li>
        ))}
      </ol>
      <dl class="day-statistics">
        {[
          { label: words.longest, value: longest },
          { label: words.total, value: total },
          ...statistics,
        ].map(({ label, value }) => (
          <div key={label}>
            <dt class="soft">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <ShareText label={words.result} message={message} />
      {children}
    </Dialog>
  );
}
