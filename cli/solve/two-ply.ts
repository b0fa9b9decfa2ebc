import type { PlayerID, State } from 'boardgame.io';
import { Bot } from 'boardgame.io/ai';
import { ringOf } from '../../games/ringo/cells';
import type { RingoState } from '../../games/ringo/match';
import { applyMove, legalMoves, victory, type Board, type Variant } from '../../games/ringo/rules';

const WIN = 10_000;
const PIECE = 100;

/** A baseline for Ringo that shares no code with the search. It looks at its move and the reply. */
export class TwoPlyBot extends Bot {
  async play({ G, ctx }: State<RingoState>, playerID: PlayerID): ReturnType<Bot['play']> {
    const scores = legalMoves(G.board, G.options).map(
      (move) => -negamax(applyMove(G.board, move), G.options, 1),
    );
    const best = Math.max(...scores);
    const actions = this.enumerate(G, ctx, playerID);
    return { action: this.random(actions.filter((_, index) => scores[index] === best)) };
  }
}

function negamax(board: Board, variant: Variant, plies: number): number {
  const won = victory(board, variant);
  if (won) return (won.winner === board.toMove ? 1 : -1) * (WIN + plies);
  if (plies === 0) return board.toMove === 'attackers' ? evaluate(board) : -evaluate(board);
  const replies = legalMoves(board, variant);
  return Math.max(...replies.map((move) => -negamax(applyMove(board, move), variant, plies - 1)));
}

/** For the attackers: pieces, and then nearness to the castle, for both sides. */
function evaluate({ attackers, defenders, castle }: Board): number {
  const total = (cells: Board['attackers']): number =>
    cells.reduce((sum, cell) => sum + PIECE - ringOf(cell), 0);
  return castle * PIECE + total(attackers) - total(defenders);
}
