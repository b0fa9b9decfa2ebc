// Rules on a stroke. It applies the federation's tables (rulings.ts), works out the dues and the
// coins that return, and then applies what differs in the simple rules.

import { COINS_A_SIDE, type Colour, COLOURS, otherColour } from './geometry';
import {
  type Award,
  bothLastCoins,
  coveringStroke,
  type Facts,
  missedBreak,
  opposingLastCoin,
  ownLastCoin,
  plainStroke,
  QUEEN_POINTS,
  queenStroke,
} from './rulings';
import type { BoardEnding, BoardState, DiscKind, Verdict } from './state';
import type { RuleSet } from './striker';

/** How a board stands before a stroke. It says how many coins there are, but not where. */
export interface Situation extends Pick<
  BoardState,
  'breakTries' | 'queen' | 'dues' | 'opened' | 'idleStrokes'
> {
  rules: RuleSet;
  /** The shooter's colour. */
  colour: Colour;
  /** How many coins each colour plays with, by default nine. */
  coins?: Record<Colour, number>;
  onBoard: Record<Colour, number>;
  /** Points so far in this game. */
  score: Record<Colour, number>;
}

/** What a stroke did, as far as the rules care. */
export interface StrokeEffect {
  /** In the order of dropping. */
  fell: readonly DiscKind[];
  /** Whether the striker met any piece. */
  touched: boolean;
}

export const MOST_IDLE_STROKES = 60;
export const MOST_POINTS = 12;

export function judge(situation: Situation, shot: StrokeEffect): Verdict {
  const facts = factsOf(situation, shot);
  const verdict = ruleOn(situation, shot, facts);
  if (situation.idleStrokes + 1 >= MOST_IDLE_STROKES && isIdle(shot.fell)) {
    return { ...verdict, ending: { finish: 'stalled', winner: null, points: 0 } };
  }
  return situation.rules === 'icf'
    ? withLastCoinTable(verdict, situation, shot, facts)
    : withSimpleEnding(withSimpleTurn(verdict, facts), situation, shot);
}

export function isIdle(fell: readonly DiscKind[]): boolean {
  return fell.every((fallen) => fallen === 'striker');
}

function factsOf(
  { colour, coins, onBoard, dues, opened, queen }: Situation,
  { fell }: StrokeEffect,
): Facts {
  const coveredBy = queen === colour ? 'covered-by-shooter' : 'covered-by-opponent';
  return {
    own: countFallen(fell, colour),
    opposing: countFallen(fell, otherColour(colour)),
    striker: fell.includes('striker'),
    queen: fell.includes('queen'),
    allNine: onBoard[colour] === (coins?.[colour] ?? COINS_A_SIDE),
    owing: dues[colour] > 0,
    opened: opened[colour],
    earlier: queen === 'on-table' || queen === 'pending' ? queen : coveredBy,
  };
}

/** The verdict by the federation's tables, leaving aside whether the board ends. */
function ruleOn(situation: Situation, { fell, touched }: StrokeEffect, facts: Facts): Verdict {
  const { colour, coins, onBoard, breakTries } = situation;
  const missed = breakTries > 0 && !touched;
  let row = plainStroke(facts);
  if (missed) row = missedBreak(facts, breakTries);
  else if (facts.earlier === 'pending') row = coveringStroke(facts);
  else if (facts.queen) row = queenStroke(facts);

  const due = facts.striker && !missed;
  const returns = { white: 0, black: 0 };
  const dues = { ...situation.dues };
  if (due) {
    returns[colour] = facts.own;
    dues[colour]++;
  }
  for (const debtor of COLOURS) {
    const inPlay = coins?.[debtor] ?? COINS_A_SIDE;
    const down = inPlay - onBoard[debtor] + countFallen(fell, debtor) - returns[debtor];
    const paid = Math.min(dues[debtor], down);
    returns[debtor] += paid;
    dues[debtor] -= paid;
  }
  return { ...row, overruled: null, due, returns, dues, ending: null };
}

/** In `icf`: ends the board if a last coin fell and the table of last coins awards it. */
function withLastCoinTable(
  verdict: Verdict,
  situation: Situation,
  shot: StrokeEffect,
  facts: Facts,
): Verdict {
  const { colour, onBoard, score, dues } = situation;
  const other = otherColour(colour);
  const ownLeft = coinsLeft(situation, shot, colour);
  const opposingLeft = coinsLeft(situation, shot, other);
  const shooter = { left: opposingLeft, score: score[colour] };
  const opponent = { left: facts.striker ? onBoard[colour] : ownLeft, score: score[other] };

  let award: Award | undefined;
  if (ownLeft === 0 && opposingLeft === 0) award = bothLastCoins(facts, shooter, opponent);
  else if (ownLeft === 0) award = ownLastCoin(facts, shooter, opponent);
  else if (opposingLeft === 0) award = opposingLastCoin(facts, opponent);
  if (!award) return verdict;

  const winner = award.to === 'shooter' ? colour : other;
  // The award takes the place of every penalty, so nothing returns.
  return {
    ...verdict,
    queen: verdict.queen === 'covered' && winner === colour ? 'covered' : null,
    due: false,
    returns: { white: 0, black: 0 },
    dues: { ...dues },
    ending: { finish: award.finish, winner, points: Math.min(award.points, MOST_POINTS) },
  };
}

/** In `simple`: the striker or an opposing coin always ends the turn. */
function withSimpleTurn(verdict: Verdict, { striker, opposing }: Facts): Verdict {
  if (verdict.turn === 'passes' || (!striker && opposing === 0)) return verdict;
  return passed(verdict, striker ? 'striker' : 'opposing-coin');
}

/** In `simple`: a last coin wins once the queen is covered, and until then it returns. */
function withSimpleEnding(verdict: Verdict, situation: Situation, shot: StrokeEffect): Verdict {
  const { colour, queen } = situation;
  const left = (of: Colour): number => coinsLeft(situation, shot, of) + verdict.returns[of];
  const cleared = COLOURS.filter((of) => left(of) === 0);
  if (cleared.length === 0) return verdict;

  const coveredBy = verdict.queen === 'covered' ? colour : COLOURS.find((of) => of === queen);
  if (!coveredBy) {
    const returns = { ...verdict.returns };
    for (const of of cleared) returns[of]++;
    return { ...passed(verdict, 'last-coin'), returns };
  }

  const [winner] = cleared.sort((a, b) => shot.fell.lastIndexOf(a) - shot.fell.lastIndexOf(b));
  const points = left(otherColour(winner)) + (coveredBy === winner ? QUEEN_POINTS : 0);
  let finish: BoardEnding['finish'] = winner === colour ? 'cleared' : 'cleared-for-opponent';
  if (cleared.length > 1) finish = 'both-cleared';
  return { ...verdict, ending: { finish, winner, points } };
}

function passed(verdict: Verdict, overruled: Verdict['overruled']): Verdict {
  const queen = verdict.queen === 'pending' ? 'returns' : verdict.queen;
  return { ...verdict, overruled, turn: 'passes', queen };
}

function coinsLeft({ onBoard }: Situation, { fell }: StrokeEffect, colour: Colour): number {
  return onBoard[colour] - countFallen(fell, colour);
}

export function countFallen(fell: readonly DiscKind[], kind: DiscKind): number {
  return fell.filter((fallen) => fallen === kind).length;
}
