// The words of "Clear the board".

import { layoutOfDay, parOf, type RunStroke } from '../../../../games/carrom/practice/daily';
import { translated } from '../../../ui/language';
import { dayInWords } from '../../practice/days';
import { dailyPath } from './paths';
import type { Bests, Result } from './progress';

const strokes = (count: number): string => `${count} ${count === 1 ? 'stroke' : 'strokes'}`;
const tiri = (count: number): string => `${count} ${count === 1 ? 'tiro' : 'tiri'}`;

export const dailyText = translated(
  {
    title: 'Clear the board',
    about: 'One layout a day, the same for everybody. How few strokes do you need?',
    task: (par: number) => `Pocket every piece in the fewest strokes. Par is ${par}.`,
    score: 'Strokes',
    strokes,
    left: (count: number, par: number) => `${count} left. Par is ${par}.`,
    foul: 'The striker fell, which costs a stroke.',
    cleared: (count: number) => `Cleared in ${strokes(count)}!`,
    newBest: 'A new personal best.',
    bestOfDay: (count: number) => `Best on this board: ${count}.`,
    bestEver: (count: number) => `Personal best: ${count}.`,
    underWay: (count: number) => `Under way, at ${strokes(count)}.`,
    restart: 'Start over',
    restartWarning: 'The pieces go back, and this run is lost.',
    share: 'Share',
  },
  {
    title: 'Svuota il tavolo',
    about: 'Una disposizione al giorno, uguale per tutti. Quanti tiri ti bastano?',
    task: (par) => `Imbuca tutto con meno tiri possibile. Il par è ${par}.`,
    score: 'Tiri',
    strokes: tiri,
    left: (count, par) => `Ne ${count === 1 ? 'resta' : 'restano'} ${count}. Il par è ${par}.`,
    foul: 'Lo striker è caduto: costa un tiro.',
    cleared: (count) => `Svuotato in ${tiri(count)}!`,
    newBest: 'Nuovo record personale.',
    bestOfDay: (count) => `Record su questo tavolo: ${count}.`,
    bestEver: (count) => `Record personale: ${count}.`,
    underWay: (count) => `In corso, a ${tiri(count)}.`,
    restart: 'Ricomincia',
    restartWarning: 'Le pedine tornano al loro posto e questo tentativo va perso.',
    share: 'Condividi',
  },
);

export function bestsText({ ofDay, ever }: Bests): string {
  const { bestOfDay, bestEver } = dailyText();
  return [ofDay && bestOfDay(ofDay.score), ever && bestEver(ever)].filter(Boolean).join(' ');
}

/** A longer run is cut short, so that its result still fits a message. */
const MOST_MARKS = 40;

function markOf({ pots, foul }: RunStroke): string {
  if (foul) return '❌';
  return pots > 1 ? '⭐' : pots === 1 ? '🟢' : '⚪';
}

/** A result as a message: its score, a mark for each stroke, and a link to the same board. */
export function resultText({ day, score, strokes: played = [] }: Result, origin: string): string {
  const words = dailyText();
  const par = parOf(layoutOfDay(day));
  const marks = played.slice(0, MOST_MARKS).map(markOf).join('');
  return [
    `Carrom · ${words.title} · ${dayInWords(day)}`,
    `${words.strokes(score)} · par ${par} ${marks}${played.length > MOST_MARKS ? '…' : ''}`,
    origin + dailyPath(day),
  ].join('\n');
}
