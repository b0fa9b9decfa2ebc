/** Ringo's part in a review. */

import type { Analyst, Judgement, PlayedMove } from '../../analyst';
import { faultOf } from '../../grades';
import type { Move } from '../../traits';
import { isProven } from '../bot/scores';
import { Ringo } from '../game';
import { findMove, movesOf, outcomeOf, play, type RingoState } from '../match';
import { parseState } from '../parse-state';
import type { RingoMove } from '../rules';
import {
  endsLeg,
  evaluate,
  evaluateWithin,
  type Proof,
  proofOf,
  type RingoEvaluation,
  stakeIn,
  type Worth,
  worthOf,
} from './evaluate';
import { type Reason, whyWrong } from './ideas';

/** What is known of a move at fault, or of one that leaves a piece to be jumped. */
export interface RingoComment {
  better: RingoMove;
  /** The best answer to the move played. There is none if that move drew the leg. */
  reply?: RingoMove;
  /** The mover's win after the better move, or else the other side's after the move played. */
  proof?: Proof;
  reason?: Reason;
}

/**
 * In a one-sided game, a piece hardly changes the chances. A learner should still hear of one that
 * was given away, if that cost this much of the score.
 */
const WORTH_A_WORD = 100;

/** A move and the reply, and two more for the point of a sacrifice. */
const PLIES_FOR_IDEAS = 4;
/** The search for those last two, which are mostly forced. */
const FOLLOW_UP_POSITIONS = 2000;

/** A legal move, with what it captures. */
function ringoMoveOf(G: RingoState, { args: [from, to] }: Move): RingoMove {
  return findMove(G, from, to) as RingoMove;
}

function judge(
  { G, move }: PlayedMove<RingoState>,
  evaluationOf: (G: RingoState) => RingoEvaluation,
): Judgement<RingoComment | undefined> {
  function lineFrom(first: RingoMove, plies = PLIES_FOR_IDEAS): RingoMove[] {
    const line = [first];
    let state = play(G, first);
    while (line.length < plies && !endsLeg(state)) {
      const { best } =
        line.length === 1 ? evaluationOf(state) : evaluateWithin(state, FOLLOW_UP_POSITIONS);
      line.push(ringoMoveOf(state, best));
      state = play(state, line.at(-1)!);
    }
    return line;
  }

  const before = evaluationOf(G);
  const [played, better] = [move, before.best].map((each) => ringoMoveOf(G, each));
  const { score, chance, practical } = worthOf(G, played, evaluationOf);
  // Where even the best move is proved to lose, there is nothing left to give away.
  const lossFrom = (best: Worth): number =>
    isProven(best.score) && best.score < 0 ? 0 : Math.max(0, best.practical - practical);
  const isDoubtful = (best: Worth): boolean =>
    faultOf(lossFrom(best)) !== undefined ||
    (best.score - score >= WORTH_A_WORD && lineFrom(played, 2).at(1)?.captured !== undefined);
  const unfaulted = { chance, practical, stake: stakeIn(G), comment: undefined };
  if (movesOf(G).length === 1) return unfaulted;
  if (better.from === played.from && better.to === played.to) return { ...unfaulted, loss: 0 };
  if (!isDoubtful(before)) return { ...unfaulted, loss: lossFrom(before) };

  // The move played has been searched a ply deeper than the best one, and the trouble that showed
  // there may follow either. So unless it is proved to win, the best one is searched as deep.
  const side = G.board.toMove;
  const best = before.proof?.winner === side ? before : worthOf(G, better, evaluationOf);
  const loss = lossFrom(best);
  if (!isDoubtful(best)) return { ...unfaulted, loss };

  const [missed, allowed] = [proofOf(best.score, side), proofOf(score, side)];
  const proof = missed?.winner === side ? missed : allowed;
  const line = lineFrom(played);
  const reason = whyWrong(G.board, G.options, line, lineFrom(better));
  const comment = { better, reply: line.at(1), proof, reason };
  if (faultOf(loss)) return { ...unfaulted, loss, idea: reason?.idea, comment };
  const dropsPiece = reason?.fault === 'allows' && reason.idea === 'loose-piece';
  return { ...unfaulted, loss, ...(dropsPiece && { comment }) };
}

export const ringoAnalyst: Analyst<RingoState, RingoEvaluation, RingoComment | undefined> = {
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
