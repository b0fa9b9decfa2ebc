// How a weak level differs from a flawless player, apart from not looking as far: it overlooks
// moves, and it would rather get on with the game than wait.

import type { Random } from '../../random';
import type { RingoState } from '../match';
import { CAPTURED, decode, isInward, NOWHERE } from './move-codes';
import type { Bitboard } from './bitboard';

/** Keeps an estimate with its bias well short of the scores that mean a proven result. */
const MAX_PREFERENCE = 600;
/** After this many plies without progress, eagerness counts double. */
const PATIENCE = 4;

/** The moves that the bot thinks of. It never overlooks a move that wins at once, or all of them. */
export function noticedMoves(
  board: Bitboard,
  moves: number[],
  oversight: number,
  random: Random,
): number[] {
  if (oversight === 0) return moves;
  const noticed = moves.filter((move) => random() >= oversight || winsAtOnce(board, move));
  return noticed.length > 0 ? noticed : moves;
}

function winsAtOnce(board: Bitboard, move: number): boolean {
  board.make(move);
  const wins = board.isLost();
  board.unmake(move);
  return wins;
}

/**
 * What eagerness adds to a move's score. It favours a capture or an attacker's advance, and
 * disfavours going straight back, the more so the longer nothing has happened.
 */
export function preferenceFor(G: RingoState, move: number, eagerness: number): number {
  const { board, quietMoves } = G;
  const strength = Math.min(eagerness * (1 + quietMoves.length / PATIENCE), MAX_PREFERENCE);
  if (CAPTURED[move] !== NOWHERE || (board.toMove === 'attackers' && isInward(move))) {
    return strength;
  }
  const { from, to } = decode(move);
  return quietMoves.at(-2) === `${to}-${from}` ? -strength : 0;
}
