// The tables of the rules, one function each, row for row. The first row that fits applies.

import type { Finish, Ruling, Verdict } from './state';

/** A stroke in the words of the tables. "Own" coins are the shooter's side's. */
export interface Facts {
  /** What fell. */
  own: number;
  opposing: number;
  striker: boolean;
  queen: boolean;
  /** How things stood before. Under a handicap, "all nine" is all that the side plays with. */
  allNine: boolean;
  owing: boolean;
  opened: boolean;
  earlier: 'on-table' | 'pending' | 'covered-by-shooter' | 'covered-by-opponent';
}

/** A row's result. In every row the striker also costs a due and the own coins beside it. */
export type Row = Pick<Verdict, 'ruling' | 'turn' | 'queen'>;

export function row(ruling: Ruling, turn: Row['turn'], queen: Row['queen'] = null): Row {
  return { ruling, turn, queen };
}

export function missedBreak({ striker }: Facts, triesLeft: number): Row {
  if (striker) return row('break-striker', 'passes');
  if (triesLeft > 1) return row('break-missed', 'keeps');
  return row('break-lost', 'passes');
}

export function plainStroke({ own, opposing, striker }: Facts): Row {
  if (striker && own > 0) return row('striker-and-own', 'keeps');
  if (striker) return row('striker', 'passes');
  if (own > 0) return row('own', 'keeps');
  return row(opposing > 0 ? 'only-opposing' : 'nothing', 'passes');
}

export function queenStroke({ own, striker, allNine, owing, opened }: Facts): Row {
  if (owing) return row('queen-while-owing', 'passes', 'returns');
  if (striker && own > 0) return row('queen-striker-and-own', 'keeps', 'returns');
  if (striker && allNine) return row('queen-striker-all-nine', 'passes', 'returns');
  if (striker) return row('queen-striker', 'keeps', 'returns');
  if (own >= (allNine ? 2 : 1)) return row('queen-and-cover', 'keeps', 'covered');
  if (own === 1) return row('queen-and-first-coin', 'keeps', 'pending');
  if (opened) return row('queen-alone', 'keeps', 'pending');
  return row('queen-without-right', 'passes', 'returns');
}

export function coveringStroke({ own, striker }: Facts): Row {
  if (striker && own > 0) return row('cover-striker-and-own', 'keeps', 'pending');
  if (striker) return row('cover-striker', 'passes', 'returns');
  if (own > 0) return row('covered', 'keeps', 'covered');
  return row('cover-missed', 'passes', 'returns');
}

export const QUEEN_POINTS = 3;
/** From this score on, the queen counts for nothing, and a fixed award is one point. */
const QUEEN_LIMIT = 22;

/** What a side would score if it won the board. */
interface Stakes {
  /** The other side's coins on the board, with any that fell beside the striker. */
  left: number;
  /** The side's points so far in this game. */
  score: number;
}

export interface Award {
  finish: Finish;
  to: 'shooter' | 'opponent';
  points: number;
}

const forQueen = ({ score }: Stakes): number => (score >= QUEEN_LIMIT ? 0 : QUEEN_POINTS);
const threeOrOne = (stakes: Stakes): number => forQueen(stakes) || 1;

/** The shooter's last coin fell, and not the opponent's. Without an award the board goes on. */
export function ownLastCoin(facts: Facts, shooter: Stakes, opponent: Stakes): Award | undefined {
  const { striker, queen, earlier } = facts;
  if (earlier === 'on-table' && !queen) {
    return { finish: 'queen-left', to: 'opponent', points: threeOrOne(opponent) + Number(striker) };
  }
  if (striker) return undefined;
  const queenPoints = earlier === 'covered-by-opponent' ? 0 : forQueen(shooter);
  return { finish: 'cleared', to: 'shooter', points: shooter.left + queenPoints };
}

/** The opponent's last coin fell, and not the shooter's. */
export function opposingLastCoin({ striker, earlier }: Facts, opponent: Stakes): Award {
  const queenPoints = earlier === 'covered-by-shooter' ? 0 : forQueen(opponent);
  const points = opponent.left + queenPoints + Number(striker);
  return { finish: 'cleared-for-opponent', to: 'opponent', points };
}

export function bothLastCoins(facts: Facts, shooter: Stakes, opponent: Stakes): Award {
  const { striker, queen, earlier } = facts;
  const award = (to: Award['to'], points: number): Award => ({
    finish: 'both-cleared',
    to,
    points,
  });
  if (striker && earlier === 'covered-by-shooter') return award('opponent', 1 + 1);
  if (striker) return award('opponent', threeOrOne(opponent) + 1);
  if (queen || earlier === 'pending') return award('shooter', threeOrOne(shooter));
  if (earlier === 'covered-by-shooter') return award('shooter', threeOrOne(shooter));
  return award('opponent', threeOrOne(opponent));
}
