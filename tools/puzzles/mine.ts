/** Plays games and takes at most one puzzle from each, until there are enough of every kind. */

import { seededRandom } from '../../games/random';
import type { RingoPuzzle } from '../../games/ringo/puzzles/puzzle';
import type { Board, Side } from '../../games/ringo/rules';
import { Composer, type Composed } from './compose';
import { DistinctPuzzles } from './likeness';
import type { LookUp } from './results';
import { playGame, shuffled } from './self-play';

type Goal = RingoPuzzle['goal'];

/** How many puzzles are wanted of each depth, from 2 up. */
const WANTED: Record<Goal, Record<Side, number[]>> = {
  win: { attackers: [24, 32, 34, 34, 30, 26, 24], defenders: [14, 16, 16, 14, 12, 10, 8] },
  hold: { attackers: [12, 12, 12, 12], defenders: [18, 22, 22, 22] },
};
const LEAST_DEPTH = 2;

export interface Kind {
  goal: Goal;
  side: Side;
  depth: number;
  wanted: number;
  found: RingoPuzzle[];
}

export interface Mined {
  kinds: Kind[];
  /** Shuffled, so that the puzzles of the day vary. */
  puzzles: RingoPuzzle[];
  games: number;
}

interface MiningOptions {
  seed: string;
  mostGames: number;
  lookUp: LookUp;
  onGame?(games: number, puzzles: number): void;
}

function emptyKinds(): Kind[] {
  return (['win', 'hold'] as const).flatMap((goal) =>
    (['attackers', 'defenders'] as const).flatMap((side) =>
      WANTED[goal][side].map((wanted, index) => {
        return { goal, side, depth: LEAST_DEPTH + index, wanted, found: [] };
      }),
    ),
  );
}

/** A deep puzzle whose first move every weak bot finds is really the puzzle that follows it. */
function isWorthAsking({ depth, missRate }: Composed): boolean {
  return depth === LEAST_DEPTH || missRate >= (depth > 3 ? 0.25 : 0.05);
}

export function mine({ seed, mostGames, lookUp, onGame }: MiningOptions): Mined {
  const kinds = emptyKinds();
  const composer = new Composer(lookUp);
  const distinct = new DistinctPuzzles();
  const isOpen = ({ found, wanted }: Kind): boolean => found.length < wanted;

  function take(board: Board, goal: Goal): boolean {
    const open = kinds.filter(
      (kind) => kind.goal === goal && kind.side === board.toMove && isOpen(kind),
    );
    const deepest = open.at(-1)?.depth;
    if (!deepest) return false;
    const composed = goal === 'win' ? composer.win(board, deepest) : composer.hold(board);
    const kind = open.find(({ depth }) => depth === composed?.depth);
    if (!composed || !kind || !isWorthAsking(composed) || !distinct.add(composed.puzzle))
      return false;
    kind.found.push(composed.puzzle);
    return true;
  }

  const all = (): RingoPuzzle[] => kinds.flatMap(({ found }) => found);
  let games = 0;
  while (games < mostGames && kinds.some(isOpen)) {
    const random = seededRandom(`${seed}/${games++}`);
    shuffled(playGame(random), random).some((board) => take(board, 'win') || take(board, 'hold'));
    onGame?.(games, all().length);
  }
  return { kinds, puzzles: shuffled(all(), seededRandom(seed)), games };
}
