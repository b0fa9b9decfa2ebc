/**
 * Why one move is worse than another. The search picks the moves that matter, but what is said of
 * them is read from the rules or proved, so it is true even where the search's opinion is wrong.
 */

import { CASTLE, ringOf, type Place } from '../cells';
import {
  applyMove,
  legalMoves,
  opponent,
  type Board,
  type RingoMove,
  type Variant,
} from '../rules';
import type { Proof } from './evaluate';

/** What a move achieves, by the rules alone. */
export interface Gain {
  /**
   * It captures, or enters the castle. Or it goes where no reply captures it, and there is a `threat`
   * to capture on `target`, or an `advance` by an attacker towards the castle.
   */
  kind: 'capture' | 'entry' | 'threat' | 'advance';
  target?: Place;
}

export type Reason =
  /** The better move wins by force, in at most `moves`. */
  | { kind: 'missed-win'; moves: number }
  /** After the move played, the other side does. */
  | { kind: 'allows-win'; moves: number }
  /** The move played draws the leg. */
  | { kind: 'draws' }
  /** The other side's best reply gains something, and is not there after the better move. */
  | { kind: 'allows'; reply: RingoMove; gain: Gain }
  /** The better move gains something that the one played does not. */
  | { kind: 'missed'; gain: Gain }
  /** The better move makes that reply illegal. */
  | { kind: 'prevents'; reply: RingoMove }
  /** Nothing simple tells them apart. */
  | { kind: 'weaker'; reply: RingoMove };

/** A move, and what the search found after it. */
export interface Option {
  move: RingoMove;
  /** The other side's best answer, unless the move ends the leg. */
  reply?: RingoMove;
  /** Counted from before the move. */
  proof?: Proof;
}

function isLegal(board: Board, variant: Variant, move: RingoMove): boolean {
  return legalMoves(board, variant).some(
    ({ from, to, captured }) => from === move.from && to === move.to && captured === move.captured,
  );
}

function gainOf(board: Board, variant: Variant, move: RingoMove): Gain | undefined {
  if (move.captured) return { kind: 'capture' };
  if (move.to === CASTLE) return { kind: 'entry' };
  const after = applyMove(board, move);
  if (legalMoves(after, variant).some(({ captured }) => captured === move.to)) return undefined;
  const target = legalMoves({ ...after, toMove: board.toMove }, variant).find(
    ({ from, captured }) => from === move.to && captured,
  )?.captured;
  if (target) return { kind: 'threat', target };
  const advances = board.toMove === 'attackers' && ringOf(move.to) < ringOf(move.from);
  return advances ? { kind: 'advance' } : undefined;
}

/** The plainest thing that sets the two moves apart. */
export function findReason(board: Board, variant: Variant, played: Option, better: Option): Reason {
  const { reply, proof } = played;
  if (better.proof?.winner === board.toMove)
    return { kind: 'missed-win', moves: better.proof.moves };
  if (proof?.winner === opponent(board.toMove)) return { kind: 'allows-win', moves: proof.moves };
  if (!reply) return { kind: 'draws' };

  const afterBetter = applyMove(board, better.move);
  const isStillLegal = isLegal(afterBetter, variant, reply);
  const theirs = gainOf(applyMove(board, played.move), variant, reply);
  const isAllowed = !isStillLegal || gainOf(afterBetter, variant, reply)?.kind !== theirs?.kind;
  const allows: Reason | undefined =
    theirs && isAllowed ? { kind: 'allows', reply, gain: theirs } : undefined;
  const own = gainOf(board, variant, better.move);
  const isMissed = own?.kind !== gainOf(board, variant, played.move)?.kind;
  const missed: Reason | undefined = own && isMissed ? { kind: 'missed', gain: own } : undefined;

  const isConcrete = (gain?: Gain): boolean => gain?.kind === 'capture' || gain?.kind === 'entry';
  if (allows && isConcrete(theirs)) return allows;
  if (missed && isConcrete(own)) return missed;
  return allows ?? missed ?? { kind: isStillLegal ? 'weaker' : 'prevents', reply };
}
