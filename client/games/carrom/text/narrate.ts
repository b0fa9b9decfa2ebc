// A move in a sentence for the status line, and why a match ended.

import type { PlayerID } from 'boardgame.io';
import { colourOf, seatToMove } from '../../../../games/carrom/board';
import { type Colour, otherColour } from '../../../../games/carrom/geometry';
import { countFallen } from '../../../../games/carrom/judge';
import { gainOf } from '../../../../games/carrom/points';
import { outcomeOf, rulebookOf } from '../../../../games/carrom/rulebook';
import { pointsIn } from '../../../../games/carrom/score';
import { sideOf } from '../../../../games/carrom/seats';
import type {
  BoardEnding,
  CarromState,
  DiscKind,
  LastStroke,
  Ruling,
  Verdict,
} from '../../../../games/carrom/state';
import type { Outcome } from '../../../../games/traits';
import type { Step } from '../../../../protocol/record';
import { language } from '../../../ui/language';
import { descriptionOf, hasRattledOut, isOpposing } from './notate';
import { phrases } from './phrases';

const KINDS_IN_ORDER: DiscKind[] = ['queen', 'white', 'black', 'striker'];

/** The rulings whose words tell only of the queen, and not of an opposing coin that fell too. */
const COVER_RULINGS: Ruling[] = ['queen-and-cover', 'covered', 'cover-missed'];

function capitalised(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** Each kind that fell, with how many of it. */
function countByKind(fell: DiscKind[]): [DiscKind, number][] {
  return KINDS_IN_ORDER.filter((kind) => fell.includes(kind)).map((kind) => [
    kind,
    countFallen(fell, kind),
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

/** Not `Intl.ListFormat`, whose first use holds up a slow phone just as a stroke ends. */
function listOf(fell: DiscKind[]): string {
  const names = namesOf(fell);
  const and = language.value === 'it' ? ' e ' : ' and ';
  return [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(and);
}

function higherFirst(scores: number[]): string {
  return scores.toSorted((one, other) => other - one).join('–');
}

function cause(last: LastStroke, G: CarromState, before?: CarromState): string {
  const { fell, verdict } = last;
  const say = phrases();
  const rattled = fell.length === 0 && hasRattledOut(last, G, descriptionOf(last, before));
  const missed = rattled ? say.rattledOut : say.nothingPocketed;
  const pocketed = fell.length > 0 ? say.pocketed(listOf(fell)) : missed;
  const told = say.causes[verdict.ruling]?.(pocketed) ?? pocketed;
  const opposing = fell.filter((kind) => isOpposing(kind, last, G));
  const omitsThem = opposing.length > 0 && COVER_RULINGS.includes(verdict.ruling);
  return omitsThem ? say.alsoPocketed(told, listOf(opposing)) : told;
}

/** Who places how many of the coins that wait, and who shoots once they are down. */
function placingsAndStroke(G: CarromState, watching: boolean, again: boolean): string[] {
  const say = phrases();
  const nameAt = (seat: number): string => say.colours[colourOf(G, seat)];
  const placers = [...new Set(G.placings.map(({ seat }) => seat))];
  const placings = placers.map((placer, index) => {
    const { places } = watching || index > 0 ? say.toOthers : say.toShooter;
    return places(nameAt(placer), G.placings.filter(({ seat }) => seat === placer).length);
  });
  const shoots = again ? say.shootsAgain : say.shoots;
  const stroke = (G.queen === 'pending' ? say.mustCover : shoots)(nameAt(G.shooter));
  return [...placings, placings.length > 0 ? `${say.afterwards} ${stroke}` : stroke];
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

  const awaitsPlacing = G.placings.length > 0;
  const parts = whatReturns(
    awaitsPlacing ? { ...verdict, returns: { white: 0, black: 0 } } : verdict,
  );
  if (overruled === 'last-coin') parts.unshift(say.queenFirst);
  if (due && dues[colour] > 0) parts.push(say.dueOwed);
  if (awaitsPlacing) return [...parts, ...placingsAndStroke(G, watching, turn === 'keeps')];

  const next = watching ? say.toOthers : say.toShooter;
  if (queen === 'pending') parts.push(fell.length === 1 ? next.coverHer : next.coverTheQueen);
  else if (overruled === 'opposing-coin') parts.push(say.opposingCoinEndsTurn);
  else if (turn === 'keeps') parts.push(next.shootAgain);
  // Whose turn it is shows beside this line, which has room for only so much.
  else if (parts.length === 0) parts.push(say.turnPasses);
  return parts;
}

/** In the points game a stroke's score comes first. After the last one, nothing follows it. */
function pointsEffects(last: LastStroke, G: CarromState, watching: boolean): string[] {
  const gain = gainOf(last, last.verdict);
  const score = gain > 0 ? phrases().gained(gain) : phrases().lost(-gain);
  if (gain === 0) return effects(last, G, watching);
  return gain > 0 && outcomeOf(G) ? [score] : [score, ...effects(last, G, watching)];
}

/** The game of a match that the last board ended, with its winner's colour in that board. */
function gameJustEnded(
  { seat, colour }: LastStroke,
  { sheet }: CarromState,
): { number: number; score: string; winner?: Colour } | undefined {
  if (sheet.length < 2 || sheet.at(-1)!.length > 0) return undefined;
  const points = pointsIn(sheet.at(-2)!);
  const lead = points[sideOf(seat)] - points[1 - sideOf(seat)];
  const leader = lead > 0 ? colour : otherColour(colour);
  return {
    number: sheet.length - 1,
    score: higherFirst(points),
    winner: lead ? leader : undefined,
  };
}

function narrateEnding(last: LastStroke, ending: BoardEnding, G: CarromState): string {
  const { finish, winner, points } = ending;
  const say = phrases();
  const how = last.fell.includes('striker')
    ? say.withStriker(say.finishes[finish])
    : say.finishes[finish];
  const board = `${how}: ${winner ? say.boardWon(say.colours[winner], points) : say.boardDrawn}`;
  if (!G.last?.racked) return board;

  // By now the names beside the board have changed colours.
  const change = (of?: Colour | null): string =>
    of ? say.nowPlaying(say.colours[otherColour(of)]) : say.coloursChange;
  const game = gameJustEnded(last, G);
  if (!game) return `${board} ${change(winner)}`;
  const { number, score } = game;
  if (game.winner === winner) return `${board} ${say.andGame(number, score)} ${change(winner)}`;
  const result = game.winner
    ? say.gameWon(say.colours[game.winner], number, score)
    : say.gameDrawn(number, score);
  return `${board}. ${result} ${change(game.winner)}`;
}

function narrateMove(G: CarromState, watching: boolean, before?: CarromState): string {
  const { last } = G;
  if (!last) return '';
  if (last.move === 'leave') return phrases().left;
  if (last.move === 'place') {
    const placed = capitalised(phrases().placed(phrases().fallen[last.piece.kind](1)));
    return last.racked ? placed : `${placed}: ${placingsAndStroke(G, watching, false).join(', ')}`;
  }
  const { ending } = last.verdict;
  if (ending) return narrateEnding(last, ending, G);
  const results = (G.rules === 'points' ? pointsEffects : effects)(last, G, watching);
  return `${capitalised(cause(last, G, before))}: ${results.join(', ')}`;
}

/** With `nameOf`, it begins with whose move it was, unless that is the reader, who moves again. */
export function narrate(
  { G }: Step<CarromState>,
  watching = false,
  nameOf?: (seat: PlayerID) => string,
  before?: Step<CarromState>,
): string {
  if (!G.last) return '';
  const told = narrateMove(G, watching, before?.G);
  const sentence = G.last.racked === 'no-room' ? `${told}. ${phrases().noRoom}` : told;
  const isReaders = !watching && G.last.seat === seatToMove(G);
  return nameOf && !isReaders ? `${nameOf(`${G.last.seat}`)} — ${sentence}` : sentence;
}

/**
 * Why the match ended, and its score. An outcome may come from a file, so the score is read from
 * `G`. It leaves out anybody who is out, whose points might otherwise pass for the winner's.
 */
export function explain({ reason }: Outcome, G: CarromState): string {
  const { points, games } = rulebookOf(G).standing(G);
  const score = higherFirst(games ?? points.filter((_, seat) => !G.out?.includes(seat)));
  const reasons = new Map(Object.entries({ ...phrases().finishes, ...phrases().reasons }));
  return reasons.has(reason) ? `${reasons.get(reason)}: ${score}` : score;
}
