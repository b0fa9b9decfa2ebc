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
import type { Board, Ending, Fallen, Verdict } from './state';
import type { RuleSet } from './striker';
import { COINS_A_SIDE, type Colour, COLOURS, otherColour } from './geometry';

/** How a board stands before a stroke. It says how many coins there are, but not where. */
export interface Situation extends Pick<
  Board,
  'breakTries' | 'queen' | 'dues' | 'opened' | 'idleStrokes'
> {
  rules: RuleSet;
  /** The shooter's. */
  colour: Colour;
  onTable: Record<Colour, number>;
  /** Points so far in this game. */
  score: Record<Colour, number>;
}

/** What the rules need to know of the physics. */
export interface Shot {
  /** In the order of dropping. */
  fell: readonly Fallen[];
  /** Whether the striker met any piece. */
  touched: boolean;
}

export const MOST_IDLE_STROKES = 60;
export const MOST_POINTS = 12;

export function judge(situation: Situation, shot: Shot): Verdict {
  const facts = factsOf(situation, shot);
  const verdict = ruleOn(situation, shot, facts);
  if (situation.idleStrokes + 1 >= MOST_IDLE_STROKES && isIdle(shot.fell)) {
    return { ...verdict, ending: { finish: 'stalled', winner: null, points: 0 } };
  }
  return situation.rules === 'icf'
    ? withLastCoinTable(verdict, situation, shot, facts)
    : withSimpleEnding(withSimpleTurn(verdict, facts), situation, shot);
}

export function isIdle(fell: readonly Fallen[]): boolean {
  return fell.every((fallen) => fallen === 'striker');
}

function factsOf({ colour, onTable, dues, opened, queen }: Situation, { fell }: Shot): Facts {
  const coveredBy = queen === colour ? 'covered-by-shooter' : 'covered-by-opponent';
  return {
    own: fallenOf(fell, colour),
    opposing: fallenOf(fell, otherColour(colour)),
    striker: fell.includes('striker'),
    queen: fell.includes('queen'),
    allNine: onTable[colour] === COINS_A_SIDE,
    owing: dues[colour] > 0,
    opened: opened[colour],
    earlier: queen === 'on-table' || queen === 'pending' ? queen : coveredBy,
  };
}

/** The stroke by the federation's tables, as if the board went on. */
function ruleOn(situation: Situation, { fell, touched }: Shot, facts: Facts): Verdict {
  const { colour, onTable, breakTries } = situation;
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
    const down = COINS_A_SIDE - onTable[debtor] + fallenOf(fell, debtor) - returns[debtor];
    const paid = Math.min(dues[debtor], down);
    returns[debtor] += paid;
    dues[debtor] -= paid;
  }
  return { ...row, overruled: null, due, returns, dues, ending: null };
}

function withLastCoinTable(
  verdict: Verdict,
  situation: Situation,
  shot: Shot,
  facts: Facts,
): Verdict {
  const { colour, onTable, score, dues } = situation;
  const other = otherColour(colour);
  const ownLeft = coinsLeft(situation, shot, colour);
  const opposingLeft = coinsLeft(situation, shot, other);
  const shooter = { left: opposingLeft, score: score[colour] };
  const opponent = { left: facts.striker ? onTable[colour] : ownLeft, score: score[other] };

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

function withSimpleTurn(verdict: Verdict, { striker, opposing }: Facts): Verdict {
  if (verdict.turn === 'passes' || (!striker && opposing === 0)) return verdict;
  return passed(verdict, striker ? 'striker' : 'opposing-coin');
}

function withSimpleEnding(verdict: Verdict, situation: Situation, shot: Shot): Verdict {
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
  let finish: Ending['finish'] = winner === colour ? 'cleared' : 'cleared-for-opponent';
  if (cleared.length > 1) finish = 'both-cleared';
  return { ...verdict, ending: { finish, winner, points } };
}

function passed(verdict: Verdict, overruled: Verdict['overruled']): Verdict {
  const queen = verdict.queen === 'pending' ? 'returns' : verdict.queen;
  return { ...verdict, overruled, turn: 'passes', queen };
}

function coinsLeft({ onTable }: Situation, { fell }: Shot, colour: Colour): number {
  return onTable[colour] - fallenOf(fell, colour);
}

function fallenOf(fell: readonly Fallen[], colour: Colour): number {
  return fell.filter((fallen) => fallen === colour).length;
}
