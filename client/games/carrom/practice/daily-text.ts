// The words of "Clear the board".

import { type Run, type RunStroke, scoreOf } from '../../../../games/carrom/practice/daily';
import { translated } from '../../../ui/language';
import { dayInWords } from '../../practice/days';
import { dailyPath } from './paths';
import type { Bests } from './progress';

const strokes = (count: number): string => `${count} ${count === 1 ? 'stroke' : 'strokes'}`;
const tiri = (count: number): string => `${count} ${count === 1 ? 'tiro' : 'tiri'}`;

export const dailyText = translated(
  {
    title: 'Clear the board',
    about: 'One layout a day, the same for everybody. How few strokes do you need?',
    task: 'Pocket every piece in the fewest strokes.',
    strokes,
    left: (count: number) => `${count} left.`,
    foul: 'The striker fell, which costs a stroke.',
    cleared: (count: number) => `Cleared in ${strokes(count)}!`,
    newBest: 'A new personal best.',
    bestOfDay: (count: number) => `Best on this board: ${count}.`,
    bestEver: (count: number) => `Personal best: ${count}.`,
    underWay: (count: number) => `Under way, at ${strokes(count)}.`,
    restart: 'Start over',
    restartWarning: 'The pieces go back, and this run is lost.',
    share: 'Share',
    result: 'Your result',
    todaysBoard: 'Today’s board',
    badDay: 'There is no board for that day',
    notADay: (example: string) => `The link’s day is not a date. It is written like ${example}.`,
    notYet: (day: string) => `The board of ${day} opens at midnight UTC on that day.`,
  },
  {
    title: 'Svuota il tavolo',
    about: 'Una disposizione al giorno, uguale per tutti. Quanti tiri ti bastano?',
    task: 'Imbuca tutto con meno tiri possibile.',
    strokes: tiri,
    left: (count) => (count === 1 ? 'Ne resta 1.' : `Ne restano ${count}.`),
    foul: 'Lo striker è caduto: costa un tiro.',
    cleared: (count) => `Svuotato in ${tiri(count)}!`,
    newBest: 'Nuovo record personale.',
    bestOfDay: (count) => `Record su questo tavolo: ${count}.`,
    bestEver: (count) => `Record personale: ${count}.`,
    underWay: (count) => `In corso, a ${tiri(count)}.`,
    restart: 'Ricomincia',
    restartWarning: 'Le pedine tornano al loro posto e questo tentativo va perso.',
    share: 'Condividi',
    result: 'Il tuo risultato',
    todaysBoard: 'Il tavolo di oggi',
    badDay: 'Non c’è un tavolo per quel giorno',
    notADay: (example) => `Il giorno del link non è una data. Si scrive come ${example}.`,
    notYet: (day) => `Il tavolo del ${day} si apre alla mezzanotte UTC di quel giorno.`,
  },
);

export function bestsText({ ofDay, ever }: Bests): string {
  const { bestOfDay, bestEver } = dailyText();
  return [ofDay && bestOfDay(ofDay), ever && bestEver(ever)].filter(Boolean).join(' ');
}

/** A longer run is cut short, so that its result still fits a message. */
const MOST_MARKS = 40;

function markOf({ pots, foul }: RunStroke): string {
  if (foul) return '❌';
  return pots > 1 ? '⭐' : pots === 1 ? '🟢' : '⚪';
}

/** A finished run as a message: its score, a mark for each stroke, and a link to the same board. */
export function resultText(day: string, run: Run, origin: string): string {
  const words = dailyText();
  const marks = run.strokes.slice(0, MOST_MARKS).map(markOf).join('');
  return [
    `Carrom · ${words.title} · ${dayInWords(day)}`,
    `${words.strokes(scoreOf(run))} ${marks}${run.strokes.length > MOST_MARKS ? '…' : ''}`,
    origin + dailyPath(day),
  ].join('\n');
}
