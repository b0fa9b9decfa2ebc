import { type RingoIdea, tacticOf } from '../../games/ringo/analysis/ideas';
import { Prover, STANDARD } from '../../games/ringo/puzzles/prover';
import {
  boardsOf,
  LONGEST_REFUTATION,
  readLine,
  type RingoPuzzle,
} from '../../games/ringo/puzzles/puzzle';
import { applyMove, type Board, legalMoves } from '../../games/ringo/rules';

const prover = new Prover();

/** A quiet move that holds is about what it prevents: the idea that punishes another move. */
function threatOf(board: Board): RingoIdea[] {
  const ideas = legalMoves(board, STANDARD).flatMap((move) => {
    const after = applyMove(board, move);
    return tacticOf(after, STANDARD, prover.winningLine(after, LONGEST_REFUTATION))?.idea ?? [];
  });
  return ideas.slice(0, 1);
}

/**
 * The ideas of the player's moves, in the order of the line. Wins end much alike, so the last move of
 * one counts only if no other has an idea. Nor does the point of a sacrifice count by itself.
 */
export function themesOf(puzzle: RingoPuzzle): RingoIdea[] {
  const boards = boardsOf(puzzle);
  const line = readLine(boards[0], puzzle.line);
  const themes = new Set<RingoIdea>();
  for (let ply = 0; ply < line.length; ply += 2) {
    if (puzzle.goal === 'win' && ply === line.length - 1 && themes.size > 0) break;
    const tactic = tacticOf(boards[ply], STANDARD, line.slice(ply));
    if (tactic) themes.add(tactic.idea);
    if (tactic?.kind === 'sacrifice') ply += 2;
  }
  return themes.size > 0 ? [...themes] : threatOf(boards[0]);
}
