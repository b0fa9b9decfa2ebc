import type { Gain } from '../../../../games/ringo/analysis/reasons';
import { CASTLE, type Place } from '../../../../games/ringo/cells';
import { makeMove } from '../../../../games/ringo/notation';
import type { RingoMove, Side } from '../../../../games/ringo/rules';
import { translated } from '../../../ui/language';
import { commentary } from '../text/commentary';

/** A sentence for each thing that a move may gain. Only a threat has a `target`. */
type Sentences = Record<Gain['kind'], (move: RingoMove, target?: Place) => string>;

const piece = (place?: Place) => (place === CASTLE ? 'the attacker in the castle' : place);
const pedina = (place?: Place) => (place === CASTLE ? 'l’attaccante nel castello' : place);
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
    allowsWin: (side: Side, moves: number) =>
      moves === 1
        ? `This lets the ${side} win with their next move.`
        : `After this, the ${side} can force a win in ${commentary().moves(moves)}.`,
    draws: (better: RingoMove) => `This is a draw. ${makeMove(better)} plays on.`,
    weaker: (better: RingoMove, reply: RingoMove) =>
      `The bot would answer with ${makeMove(reply)}, and prefers ${makeMove(better)} here.`,
    allows: {
      capture: ({ from, captured }) => `This lets ${from} take ${piece(captured)}.`,
      entry: ({ from }) => `This lets ${from} enter the castle.`,
      threat: (reply, target) =>
        `This allows ${makeMove(reply)}, which threatens to take ${piece(target)}.`,
      advance: ({ from, to }) =>
        `This lets ${from} advance to ${to}, where it cannot be taken at once.`,
    } as Sentences,
    missed: {
      capture: ({ from, captured }) => `${from} could take ${piece(captured)} instead.`,
      entry: ({ from }) => `${from} could enter the castle instead.`,
      threat: (better, target) => `${makeMove(better)} would threaten to take ${piece(target)}.`,
      advance: ({ from, to }) =>
        `${from} could advance to ${to}, where it cannot be taken at once.`,
    } as Sentences,
    prevents: (better: RingoMove, reply: RingoMove) =>
      `This allows ${makeMove(reply)}, which ${makeMove(better)} would prevent.`,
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
    allowsWin: (side, moves) =>
      moves === 1
        ? `Così ${LATI[side]} possono vincere alla prossima mossa.`
        : `Così ${LATI[side]} possono forzare la vittoria in ${commentary().moves(moves)}.`,
    draws: (better) => `Così è patta. Con ${makeMove(better)} si continua.`,
    weaker: (better, reply) =>
      `Il bot risponderebbe ${makeMove(reply)}, e qui preferisce ${makeMove(better)}.`,
    allows: {
      capture: ({ from, captured }) => `Così ${from} può catturare ${pedina(captured)}.`,
      entry: ({ from }) => `Così ${from} può entrare nel castello.`,
      threat: (reply, target) =>
        `Permette ${makeMove(reply)}, che minaccia di catturare ${pedina(target)}.`,
      advance: ({ from, to }) =>
        `Così ${from} può avanzare in ${to}, senza poter essere catturato subito.`,
    },
    missed: {
      capture: ({ from, captured }) => `${from} poteva invece catturare ${pedina(captured)}.`,
      entry: ({ from }) => `${from} poteva invece entrare nel castello.`,
      threat: (better, target) =>
        `${makeMove(better)} minaccerebbe di catturare ${pedina(target)}.`,
      advance: ({ from, to }) =>
        `${from} poteva avanzare in ${to}, senza poter essere catturato subito.`,
    },
    prevents: (better, reply) =>
      `Permette ${makeMove(reply)}, che ${makeMove(better)} avrebbe impedito.`,
  },
);
