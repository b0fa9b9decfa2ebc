/** `--position`: whether the attackers win one board, by the cheapest proof that there is. */

import { ATTACKERS, Bitboard, DEFENDERS } from '../../games/ringo/bot/bitboard';
import { makePosition, parsePosition } from '../../games/ringo/notation';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { victory, type Board } from '../../games/ringo/rules';
import { UsageError } from '../usage';
import { RINGS } from './retrograde/grid';
import { MAX_DEFENDERS } from './retrograde/placements';
import { isExact, MAX_ATTACKERS } from './retrograde/tablebase';
import { solveTablebases, TooLarge } from './run';
import { PROOF_SPREAD, tablebaseOf, type Values } from './values';

/** How far, in plies, every line is tried before any tablebase is solved. */
const SHORT_PLIES = 7;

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
  const winner = victory(board, STANDARD)?.winner;
  if (winner) return winner === 'attackers';
  const short = searchShort(new Bitboard(board, STANDARD), SHORT_PLIES);
  if (short !== undefined) return short;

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

/** Whether the attackers win, if one side can force its own win within so many plies. */
function searchShort(board: Bitboard, plies: number): boolean | undefined {
  const moves = new Int16Array(64 * (plies + 1));
  function wins(side: number, left: number, start: number): boolean {
    const isOwnTurn = board.side === side;
    const end = board.isLost() ? start : board.generate(moves, start);
    if (end === start) return !isOwnTurn;
    if (left === 0) return false;
    for (let index = start; index < end; index++) {
      board.make(moves[index]);
      const won = wins(side, left - 1, end);
      board.unmake(moves[index]);
      if (won === isOwnTurn) return won;
    }
    return !isOwnTurn;
  }
  if (wins(ATTACKERS, plies, 0)) return true;
  return wins(DEFENDERS, plies, 0) ? false : undefined;
}
