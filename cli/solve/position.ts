/** `--position`: whether the attackers win one board, by the cheapest proof that there is. */

import { makePosition, parsePosition } from '../../games/ringo/notation';
import { Prover, STANDARD } from '../../games/ringo/puzzles/prover';
import { opponent, victory, type Board, type Side } from '../../games/ringo/rules';
import { UsageError } from '../usage';
import { RINGS } from './retrograde/grid';
import { MAX_DEFENDERS } from './retrograde/placements';
import { isExact, MAX_ATTACKERS } from './retrograde/tablebase';
import { solveTablebases, TooLarge } from './run';
import { PROOF_SPREAD, tablebaseOf, type Values } from './values';

/** Every line with up to this many moves of the side to move is tried before any tablebase is solved. */
const SHORT_MOVES = 4;

export function parseBoard(text: string): Board {
  const parsed = parsePosition(text);
  if ('error' in parsed) throw new UsageError(`${parsed.error.message}.`);
  const { board, rings } = parsed.value;
  const attackers = board.attackers.length + board.castle;
  const refuse = (limit: string, found: number): never => {
    throw new UsageError(
      `The solver takes ${limit}, and ${makePosition(board, rings)} has ${found}.`,
    );
  };
  if (rings !== RINGS) refuse(`${RINGS} rings`, rings);
  if (attackers > MAX_ATTACKERS.win) refuse(`up to ${MAX_ATTACKERS.win} attackers`, attackers);
  if (board.defenders.length > MAX_DEFENDERS) {
    refuse(`up to ${MAX_DEFENDERS} defenders`, board.defenders.length);
  }
  return board;
}

/** Lets six or seven attackers spread ever wider, until they win or the tablebases are exact. */
export async function attackersWin(
  board: Board,
  values: Values,
  threads: number,
): Promise<boolean> {
  const winner = victory(board, STANDARD)?.winner ?? shortWinner(board);
  if (winner) return winner === 'attackers';

  for (let spread = PROOF_SPREAD; ; spread++) {
    const tablebase = tablebaseOf(board, 'win', spread);
    if (typeof tablebase === 'boolean') continue;
    try {
      await solveTablebases([tablebase], values.cache, threads);
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      throw new UsageError(`${makePosition(board, RINGS)} is out of reach. ${error.message}`);
    }
    const wins = values.reaches(board, 'win', spread);
    if (wins || isExact(tablebase)) return wins;
  }
}

/** The side that can force a short win, if one can. */
function shortWinner(board: Board): Side | undefined {
  const prover = new Prover();
  if (prover.winsIn(board, SHORT_MOVES) !== undefined) return board.toMove;
  return prover.losesIn(board, SHORT_MOVES - 1) === undefined ? undefined : opponent(board.toMove);
}
