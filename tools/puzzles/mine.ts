/** Plays games and takes a few puzzles from each, until there are enough of every kind. */

import { seededRandom, type Random } from '../../games/random';
import { makePosition } from '../../games/ringo/notation';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import type { RingoPuzzle } from '../../games/ringo/puzzles/puzzle';
import { applyMove, legalMoves, victory, type Board, type Side } from '../../games/ringo/rules';
import { Composer } from './compose';
import { DistinctPuzzles } from './likeness';
import { hasValue, type LookUp } from './results';
import { playGame, shuffled } from './self-play';

type Goal = RingoPuzzle['goal'];

/** How many puzzles are wanted of each depth, from 2 up. */
const WANTED: Record<Goal, Record<Side, number[]>> = {
  win: { attackers: [28, 32, 34, 34, 30, 24, 18], defenders: [16, 16, 14, 12, 12, 10, 8] },
  hold: { attackers: [6, 8, 10, 14], defenders: [16, 22, 26, 26] },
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

/** The boards that the players could have reached with one move, in a random order. */
function candidatesOf(game: Board[], random: Random): Board[] {
  const boards = game
    .flatMap((board) => legalMoves(board, STANDARD).map((move) => applyMove(board, move)))
    .filter((board) => hasValue(board) && !victory(board, STANDARD));
  const distinct = new Map(boards.map((board) => [makePosition(board, STANDARD.rings), board]));
  return shuffled([...distinct.values()], random);
}

/** Yields all that it has found after each game. */
export function* mine(seed: string, lookUp: LookUp): Generator<Mined, void> {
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

  for (let games = 1; kinds.some(isOpen); games++) {
    const random = seededRandom(`${seed}/${games}`);
    let taken = 0;
    for (const board of candidatesOf(playGame(random), random)) {
      if ((take(board, 'win') || take(board, 'hold')) && ++taken === MOST_OF_A_GAME) break;
    }
    const all = kinds.flatMap(({ found }) => found);
    yield { kinds, puzzles: shuffled(all, seededRandom(seed)), games };
  }
}
