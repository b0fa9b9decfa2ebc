// A move in words: a sentence for the status line, a short form for the move list, and why a match
// ended.

import { otherColour } from '../../../../games/carrom/geometry';
import { standingOf } from '../../../../games/carrom/score';
import type { CarromState, DiscKind, LastStroke, Verdict } from '../../../../games/carrom/state';
import type { Outcome } from '../../../../games/traits';
import type { Step } from '../../../../protocol/record';
import { language } from '../../../ui/language';
import { phrases } from './phrases';

const KINDS_IN_ORDER: DiscKind[] = ['queen', 'white', 'black', 'striker'];

function capitalised(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** Each kind that fell, with how many of it. */
function countByKind(fell: DiscKind[]): [DiscKind, number][] {
  return KINDS_IN_ORDER.filter((kind) => fell.includes(kind)).map((kind) => [
    kind,
    fell.filter((fallen) => fallen === kind).length,
  ]);
}

/** What fell. In a long list the coins are only counted, to leave room for what follows. */
function namesOf(fell: DiscKind[]): string[] {
  const counts = countByKind(fell);
  const name = ([kind, count]: [DiscKind, number]): string => phrases().fallen[kind](count);
  if (counts.length <= 2) return counts.map(name);
  const others = fell.filter((kind) => kind === 'queen' || kind === 'striker');
  return [...countByKind(others).map(name), phrases().coins(fell.length - others.length)];
}

function cause({ fell, verdict }: LastStroke): string {
  const names = namesOf(fell);
  const list = new Intl.ListFormat(language.value === 'en' ? 'en-GB' : language.value).format(
    names,
  );
  const pocketed = names.length > 0 ? phrases().pocketed(list) : phrases().nothingPocketed;
  return phrases().causes[verdict.ruling]?.(pocketed) ?? pocketed;
}

function whatReturns({ queen, returns, due, overruled }: Verdict): string[] {
  const say = phrases();
  const coins = returns.white + returns.black;
  if (queen === 'returns') return [coins > 0 ? say.queenAndCoinsReturn(coins) : say.queenReturns];
  if (coins === 0) return [];
  return [due || overruled === 'last-coin' ? say.coinsReturn(coins) : say.duesPaid(coins)];
}

function effects(
  { fell, colour, verdict }: LastStroke,
  G: CarromState,
  watching: boolean,
): string[] {
  const { ruling, overruled, turn, queen, due, dues } = verdict;
  const say = phrases();
  if (ruling === 'break-missed') return [say.triesLeft(G.breakTries)];

  const parts = whatReturns(verdict);
  if (overruled === 'last-coin') parts.unshift(say.queenFirst);
  if (due && dues[colour] > 0) parts.push(say.dueOwed);

  const next = watching ? say.toOthers : say.toShooter;
  if (queen === 'pending') parts.push(fell.length === 1 ? next.coverHer : next.coverTheQueen);
  else if (overruled === 'opposing-coin') parts.push(say.opposingCoinEndsTurn);
  else if (turn === 'keeps') parts.push(next.shootAgain);
  // Whose turn it is shows beside this line, which has room for only so much.
  else if (parts.length === 0) parts.push(say.turnPasses);
  return parts;
}

function narrateStroke(last: LastStroke, G: CarromState, watching: boolean): string {
  const { ending } = last.verdict;
  if (!ending) return `${capitalised(cause(last))}: ${effects(last, G, watching).join(', ')}`;
  const { finish, winner, points } = ending;
  const { finishes, colours, boardDrawn, boardWon, nowPlaying } = phrases();
  if (!winner) return `${finishes[finish]}: ${boardDrawn}`;
  const sentence = `${finishes[finish]}: ${boardWon(colours[winner], points)}`;
  // By now the names beside the board have changed colours.
  return G.last?.racked ? `${sentence} ${nowPlaying(colours[otherColour(winner)])}` : sentence;
}

export function narrate({ G }: Step<CarromState>, watching = false): string {
  const { last } = G;
  if (!last) return '';
  const sentence =
    last.move === 'strike'
      ? narrateStroke(last, G, watching)
      : capitalised(phrases().placed(phrases().fallen[last.piece.kind](1)));
  return last.racked === 'no-room' ? `${sentence}. ${phrases().noRoom}` : sentence;
}

export function notate({ G: { last } }: Step<CarromState>): string {
  if (!last) return '';
  const { short, colours } = phrases();
  if (last.move === 'place') return short.placed;
  const fell = countByKind(last.fell).map(([kind, count]) => {
    if (kind === 'queen' || kind === 'striker') return short[kind];
    return kind === last.colour ? `+${count}` : short.opposing(count);
  });
  return `${colours[last.colour]} ${fell.join(' ') || '–'}`;
}

/**
 * Why the match ended, and its score. An outcome may come from a file, so the score is read from
 * `G`.
 */
export function explain({ reason }: Outcome, G: CarromState): string {
  const { points, games } = standingOf(G);
  const score = (games ?? points).toSorted((one, other) => other - one).join('–');
  const reasons = new Map(Object.entries({ ...phrases().finishes, ...phrases().reasons }));
  return reasons.has(reason) ? `${reasons.get(reason)}: ${score}` : score;
}
