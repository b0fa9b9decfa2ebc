/** Sentences about a match: what a move did, and why a game ended. */

import { CASTLE, isNeutral } from '../../../../games/ringo/cells';
import {
  type FinishedLeg,
  legJustEnded,
  type RingoReason,
  type RingoState,
} from '../../../../games/ringo/match';
import type { RingoMove } from '../../../../games/ringo/rules';
import type { Outcome } from '../../../../games/traits';
import type { Step } from '../../../../protocol/record';
import { translated } from '../../../ui/language';

const moves = (count: number) => (count === 1 ? '1 move' : `${count} moves`);
const mosse = (count: number) => (count === 1 ? '1 mossa' : `${count} mosse`);

export const commentary = translated(
  {
    moves,
    sides: { attackers: 'Attackers', defenders: 'Defenders' },
    leg: (leg: number) => `Leg ${leg}`,
    piece: { attackers: 'Attacker', defenders: 'Defender' },
    step: (from: string, to: string) => `${from} to ${to}.`,
    shelter: (from: string, to: string) => `${from} to ${to}, into the neutral zone.`,
    entry: (from: string) => `${from} enters the castle.`,
    capture: (from: string, to: string, over: string) => `${from} to ${to}, capturing ${over}.`,
    castleJump: (from: string, to: string) => `${from} to ${to}, capturing in the castle.`,
    legOver: ({ winner, moves: count }: FinishedLeg) =>
      winner ? `Leg 1 to the ${winner}, in ${moves(count)}.` : 'Leg 1 is drawn.',
    sidesSwap: 'Sides swap.',
  },
  {
    moves: mosse,
    sides: { attackers: 'Attaccanti', defenders: 'Difensori' },
    leg: (leg) => `Manche ${leg}`,
    piece: { attackers: 'Attaccante', defenders: 'Difensore' },
    step: (from, to) => `da ${from} in ${to}.`,
    shelter: (from, to) => `da ${from} in ${to}, nella zona neutrale.`,
    entry: (from) => `da ${from} entra nel castello.`,
    capture: (from, to, over) => `da ${from} in ${to}, cattura ${over}.`,
    castleJump: (from, to) => `da ${from} in ${to}, cattura nel castello.`,
    legOver: ({ winner, moves: count }) =>
      winner
        ? `Manche 1 ${winner === 'attackers' ? 'agli attaccanti' : 'ai difensori'}, in ${mosse(count)}.`
        : 'La manche 1 è patta.',
    sidesSwap: 'Ruoli invertiti.',
  },
);

/** The move counts of a fair match's legs, and whether either was a draw. */
interface LegSummary {
  fewer: number;
  more: number;
  oneDrawn: boolean;
}

type Reasons = Record<RingoReason, string>;

const reasons = translated<(summary: LegSummary) => Reasons>(
  ({ fewer, more, oneDrawn }) => ({
    castle: 'Two attackers are in the castle.',
    'one-attacker': 'Only one attacker is left.',
    'no-defenders': 'No defender is left.',
    blocked: 'The side to move has no legal move.',
    repetition: 'The same position came up three times.',
    'fifty-moves': 'Fifty moves each passed with no capture or advance.',
    points: oneDrawn ? 'One leg won and the other drawn: 1½–½.' : 'Both legs won: 2–0.',
    'fewer-moves': `One leg each, and the faster win decides: ${moves(fewer)} against ${more}.`,
    'equal-moves': `One leg each, both won in ${moves(fewer)}.`,
    'both-drawn': 'Both legs were drawn.',
  }),
  ({ fewer, more, oneDrawn }) => ({
    castle: 'Due attaccanti sono nel castello.',
    'one-attacker': 'È rimasto un solo attaccante.',
    'no-defenders': 'Non è rimasto nessun difensore.',
    blocked: 'Chi deve muovere non ha mosse legali.',
    repetition: 'La stessa posizione si è ripetuta tre volte.',
    'fifty-moves': 'Cinquanta mosse a testa senza catture né avanzate.',
    points: oneDrawn ? 'Una manche vinta e una patta: 1½–½.' : 'Vinte entrambe le manche: 2–0.',
    'fewer-moves': `Una manche a testa, decide la vittoria più rapida: ${mosse(fewer)} contro ${more}.`,
    'equal-moves': `Una manche a testa, entrambe vinte in ${mosse(fewer)}.`,
    'both-drawn': 'Entrambe le manche sono finite patte.',
  }),
);

/** Why a leg or the match ended. Empty for a reason that is not one of Ringo's. */
export function explain({ reason }: Pick<Outcome, 'reason'>, G: RingoState): string {
  const [fewer = 0, more = 0] = G.finishedLegs.map((leg) => leg.moves).sort((a, b) => a - b);
  const known: Record<string, string> = reasons()({
    fewer,
    more,
    oneDrawn: G.finishedLegs.some(({ winner }) => !winner),
  });
  return Object.hasOwn(known, reason) ? known[reason] : '';
}

function describeMove({ from, to, captured }: RingoMove): string {
  const words = commentary();
  if (to === CASTLE) return words.entry(from);
  if (captured === CASTLE) return words.castleJump(from, to);
  if (captured) return words.capture(from, to, captured);
  return isNeutral(to) && !isNeutral(from) ? words.shelter(from, to) : words.step(from, to);
}

export function narrate({ G }: Step<RingoState>): string {
  if (!G.lastMove) return '';
  const words = commentary();
  const endedLeg = legJustEnded(G);
  const sentence = `${words.piece[G.lastMove.side]} ${describeMove(G.lastMove)}`;
  return endedLeg ? `${sentence} ${words.legOver(endedLeg)} ${words.sidesSwap}` : sentence;
}
