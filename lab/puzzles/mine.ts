/** Plays games and takes a few puzzles from each, until there are enough of every kind. */

import { showProgress } from '../../cli/progress';
import { seededRandom } from '../../games/random';
import type { RingoPuzzle } from '../../games/ringo/puzzles/puzzle';
import type { Board, Side } from '../../games/ringo/rules';
import { candidatesOf } from './candidates';
import { Composer } from './compose';
import { DistinctPuzzles } from './likeness';
import type { LookUp } from './results';
import { playGame, shuffled } from './self-play';

type Goal = RingoPuzzle['goal'];

/** The most puzzles that are wanted of each depth, from 2 up. */
const WANTED: Record<Goal, Record<Side, number[]>> = {
  win: { attackers: [36, 40, 40, 40, 36, 32, 28], defenders: [24, 24, 16, 16, 14, 12, 10] },
  hold: { attackers: [12, 14, 12, 12], defenders: [24, 30, 30, 30] },
};
const LEAST_DEPTH = 2;
const MOST_OF_A_GAME = 3;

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

function emptyKinds(): Kind[] {
  return (['win', 'hold'] as const).flatMap((goal) =>
    (['attackers', 'defenders'] as const).flatMap((side) =>
      WANTED[goal][side].map((wanted, index) => {
        return { goal, side, depth: LEAST_DEPTH + index, wanted, found: [] };
      }),
    ),
  );
}

export function mine(seed: string, lookUp: LookUp, mostGames: number): Mined {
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
    if (!composed || !kind || !distinct.add(composed.puzzle)) return false;
    kind.found.push(composer.withRefutations(composed.puzzle));
    return true;
  }

  const allFound = (): RingoPuzzle[] => kinds.flatMap((kind) => kind.found);
  let games = 0;
  while (games < mostGames && kinds.some(isOpen)) {
    const random = seededRandom(`${seed}/${++games}`);
    let taken = 0;
    for (const board of candidatesOf(playGame(random), random)) {
      if ((take(board, 'win') || take(board, 'hold')) && ++taken === MOST_OF_A_GAME) break;
    }
    showProgress(games, mostGames, `of the games, ${allFound().length} puzzles`);
  }
  return { kinds, puzzles: shuffled(allFound(), seededRandom(seed)), games };
}
