/** Ringo's part in a review. */

import type { Analyst, Judgement, PlayedMove } from '../../analyst';
import { faultOf } from '../../grades';
import type { Move } from '../../traits';
import { Ringo } from '../game';
import { findMove, movesOf, outcomeOf, play, type RingoState } from '../match';
import { parseState } from '../parse-state';
import { applyMove, legalMoves, type RingoMove } from '../rules';
import { endsLeg, evaluate, proofOf, type RingoEvaluation, worthOf } from './evaluate';
import { lossOf, type Worth } from './loss';
import { findReason, type Option, type Reason } from './reasons';

/** Only a move at fault has one. */
export type RingoComment = { better: RingoMove; reason: Reason } | undefined;

/** A legal move, with what it captures. */
function ringoMoveOf(G: RingoState, { args: [from, to] }: Move): RingoMove {
  return findMove(G, from, to) as RingoMove;
}

/** Whether the move captures, and no capture answers it. */
function takesFreely({ board, options }: RingoState, move: RingoMove): boolean {
  if (!move.captured) return false;
  return !legalMoves(applyMove(board, move), options).some(({ captured }) => captured);
}

function judge(
  { G, move }: PlayedMove<RingoState>,
  evaluationOf: (G: RingoState) => RingoEvaluation,
): Judgement<RingoComment> {
  function tryMove(tried: RingoMove): Option & Worth {
    const next = play(G, tried);
    const { score, chance } = worthOf(G, tried, evaluationOf);
    const reply = endsLeg(next) ? undefined : ringoMoveOf(next, evaluationOf(next).best);
    const dropsPiece = !tried.captured && reply !== undefined && takesFreely(next, reply);
    return { move: tried, score, chance, reply, dropsPiece, proof: proofOf(score, G.board.toMove) };
  }

  const before = evaluationOf(G);
  const best = ringoMoveOf(G, before.best);
  const played = tryMove(ringoMoveOf(G, move));
  const unfaulted = { chance: played.chance, comment: undefined };
  if (movesOf(G).length === 1) return unfaulted;
  if (best.from === played.move.from && best.to === played.move.to)
    return { ...unfaulted, loss: 0 };
  const seeming = lossOf(before, played);
  if (!faultOf(seeming)) return { ...unfaulted, loss: seeming };

  // The move played has been searched a ply deeper than the best one, and the trouble that showed
  // there may follow either. So before anybody is blamed, the best one is searched as deep.
  const better = tryMove(best);
  if (before.proof?.winner === G.board.toMove && before.score > better.score) {
    Object.assign(better, { score: before.score, chance: before.chance, proof: before.proof });
  }
  const loss = lossOf(better, played);
  if (!faultOf(loss)) return { ...unfaulted, loss };
  const reason = findReason(G.board, G.options, played, better);
  return { ...unfaulted, loss, comment: { better: best, reason } };
}

export const ringoAnalyst: Analyst<RingoState, RingoEvaluation, RingoComment> = {
  game: Ringo,
  moveNames: ['move'],
  parseState,
  outcomeOf,
  play: (G, move) => play(G, ringoMoveOf(G, move)),
  endsRound: endsLeg,
  evaluate,
  judge,
  lineLength: 5,
};
