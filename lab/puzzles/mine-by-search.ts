/**
 * Mines the puzzles that need no tablebases: wins in one, and wins with six or seven attackers, for
 * which the tablebases cannot show that the other moves fail. Each is a position of a game as played.
 */

import { showProgress } from '../../cli/progress';
import { seededRandom } from '../../games/random';
import type { RingoPuzzle } from '../../games/ringo/puzzles/puzzle';
import type { Board, Side } from '../../games/ringo/rules';
import { composeFastestWin } from './compose';
import { DistinctPuzzles } from './likeness';
import { playGame, shuffled } from './self-play';

/** The most puzzles that are wanted of each length, from 1 up, by the side and the count of attackers. */
const WANTED: Record<Side, Record<number, number[] | undefined>> = {
  attackers: { 2: [2], 3: [2], 6: [3, 12, 18, 18, 14, 8], 7: [3, 12, 18, 18, 14, 8] },
  defenders: { 2: [8] },
};

/** Returns the new puzzles, which are like none of the `known`. It takes at most one from a game. */
export function mineBySearch(seed: string, known: RingoPuzzle[], games: number): RingoPuzzle[] {
  const wanted = structuredClone(WANTED);
  const distinct = new DistinctPuzzles();
  for (const puzzle of known) distinct.add(puzzle);

  function take(board: Board): RingoPuzzle | undefined {
    const open = wanted[board.toMove][board.attackers.length + board.castle] ?? [];
    const found = composeFastestWin(board, (moves) => open[moves - 1] > 0);
    if (!found || !distinct.add(found.puzzle)) return undefined;
    open[found.depth - 1]--;
    return found.puzzle;
  }

  const puzzles: RingoPuzzle[] = [];
  for (let game = 1; game <= games; game++) {
    for (const board of playGame(seededRandom(`${seed}/search/${game}`))) {
      const puzzle = take(board);
      if (!puzzle) continue;
      puzzles.push(puzzle);
      break;
    }
    showProgress(game, games, `of the games, ${puzzles.length} puzzles`);
  }
  return shuffled(puzzles, seededRandom(seed));
}
