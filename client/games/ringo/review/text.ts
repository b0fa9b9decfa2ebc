import { makeMove } from '../../../../games/ringo/notation';
import type { RingoMove, Side } from '../../../../games/ringo/rules';
import { translated } from '../../../ui/language';
import { commentary } from '../text/commentary';

const LATI = { attackers: 'gli attaccanti', defenders: 'i difensori' };

export const text = translated(
  {
    ahead: (side: Side, chance: string) => `${commentary().sides[side]} ${chance}`,
    winsIn: (side: Side, moves: number) => `${commentary().sides[side]} win in ${moves}`,
    accuracy: (percent: number) => `Accuracy ${percent}%`,
    challenge: (side: Side) => `Find a better move for the ${side}.`,
    missedWin: (better: RingoMove, moves: number) =>
      moves === 1
        ? `${makeMove(better)} wins at once.`
        : `${makeMove(better)} wins in ${commentary().moves(moves)}, whatever the reply.`,
    hiddenWin: (moves: number) => `There is a win in ${commentary().moves(moves)}.`,
    allowsWin: (side: Side, moves: number) =>
      moves === 1
        ? `This lets the ${side} win with their next move.`
        : `The ${side} can now force a win in ${commentary().moves(moves)}.`,
    draws: 'This is a draw.',
    answer: (reply: RingoMove) => `The bot would answer with ${makeMove(reply)}.`,
  },
  {
    ahead: (side, chance) => `${commentary().sides[side]} ${chance}`,
    winsIn: (side, moves) => `${commentary().sides[side]}: vittoria in ${moves}`,
    accuracy: (percent) => `Precisione ${percent}%`,
    challenge: (side) => `Trova una mossa migliore per ${LATI[side]}.`,
    missedWin: (better, moves) =>
      moves === 1
        ? `${makeMove(better)} vince subito.`
        : `${makeMove(better)} vince in ${commentary().moves(moves)}, contro ogni risposta.`,
    hiddenWin: (moves) => `C’è una vittoria in ${commentary().moves(moves)}.`,
    allowsWin: (side, moves) =>
      moves === 1
        ? `Così ${LATI[side]} possono vincere alla prossima mossa.`
        : `Ora ${LATI[side]} possono forzare la vittoria in ${commentary().moves(moves)}.`,
    draws: 'Così è patta.',
    answer: (reply) => `Il bot risponderebbe ${makeMove(reply)}.`,
  },
);
