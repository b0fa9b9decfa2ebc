/** Ringo's ideas in words and on the board, for the review and for puzzles. */
import type { VNode } from 'preact';
import type { Reason, RingoIdea, Tactic, TacticKind } from '../../../../games/ringo/analysis/ideas';
import { CASTLE, type Place } from '../../../../games/ringo/cells';
import { makeMove } from '../../../../games/ringo/notation';
import { translated } from '../../../ui/language';
import { Hint } from '../drawing/Marks';
import { CASTLE_RADIUS, centreOf, pieceRadius, translate } from '../geometry';
import './review.css';

/** A tactic's places as a list, and its moves as they are written. */
type Clause = (places: string, line: string[]) => string;

const text = translated(
  {
    names: {
      'loose-piece': 'A piece left to be jumped',
      fork: 'A fork or a trap',
      exchange: 'An exchange',
      guard: 'An unguarded first ring',
      entry: 'An unprepared entry',
      'neutral-gate': 'The safe cell a1',
      'double-threat': 'A double threat on the castle',
      sacrifice: 'A sacrifice',
      zugzwang: 'Having to move',
    } satisfies Record<RingoIdea, string>,
    castle: 'the attacker inside',
    and: ' and ',
    allows: (move: string, clause: string) => `This allows ${move}, which ${clause}.`,
    misses: (move: string, clause: string) => `Better was ${move}, which ${clause}.`,
    hidden: 'There is a stronger move.',
    trades: (piece: string) => `takes ${piece} in exchange`,
    clauses: {
      'second-entry': () => 'brings the second attacker into the castle',
      'castle-capture': () => 'takes the attacker in the castle',
      capture: (piece) => `takes ${piece} with no capture in return`,
      sacrifice: (_, [, taking, point]) => `offers a piece: ${taking} is met by ${point}`,
      exchange: (piece) => `takes ${piece} and offers an exchange`,
      blockade: () => 'leaves the other side no move',
      'double-threat': (places) =>
        `doubles the threat on the castle: ${places} cannot be taken at once`,
      entry: () => 'enters the castle while no defender can jump it',
      zugzwang: () => 'leaves only replies that give away a piece or the castle',
      fork: (pieces) => `attacks ${pieces}: any reply gives away a piece or the castle`,
      'neutral-gate': () => 'stands beside the castle and cannot be captured there',
      block: (guards) => `stops ${guards} from jumping the castle`,
      gate: () => 'reaches ring 1 and cannot be taken at once',
      guard: (guards) => `leaves ${guards} ready to jump the castle`,
      cover: (gates) => `closes the safe way into ring 1 at ${gates}`,
      approach: (gates) => `opens a safe way into ring 1 at ${gates}`,
      runner: () => 'heads down the neutral zone with no defender before a1',
      roadblock: (runners) => `blocks the way of ${runners} down the neutral zone`,
    } as Record<TacticKind, Clause>,
  },
  {
    names: {
      'loose-piece': 'Una pedina lasciata in presa',
      fork: 'Una forchetta o una trappola',
      exchange: 'Un cambio',
      guard: 'Il primo anello sguarnito',
      entry: 'Un ingresso non preparato',
      'neutral-gate': 'La casella sicura a1',
      'double-threat': 'Una doppia minaccia al castello',
      sacrifice: 'Un sacrificio',
      zugzwang: 'L’obbligo di muovere',
    },
    castle: 'chi è dentro',
    and: ' e ',
    allows: (move, clause) => `Permette ${move}, che ${clause}.`,
    misses: (move, clause) => `Era meglio ${move}, che ${clause}.`,
    hidden: 'C’è una mossa più forte.',
    trades: (piece) => `cattura ${piece} in cambio`,
    clauses: {
      'second-entry': () => 'porta il secondo attaccante nel castello',
      'castle-capture': () => 'cattura l’attaccante nel castello',
      capture: (piece) => `cattura ${piece} senza subire catture`,
      sacrifice: (_, [, taking, point]) => `offre una pedina: a ${taking} segue ${point}`,
      exchange: (piece) => `cattura ${piece} e offre un cambio`,
      blockade: () => 'lascia l’avversario senza mosse',
      'double-threat': (places) =>
        `raddoppia la minaccia al castello: ${places} non si possono catturare subito`,
      entry: () => 'entra nel castello mentre nessun difensore può saltarlo',
      zugzwang: () => 'lascia solo risposte che cedono una pedina o il castello',
      fork: (pieces) => `attacca ${pieces}: ogni risposta cede una pedina o il castello`,
      'neutral-gate': () => 'arriva accanto al castello, dove non si può catturare',
      block: (guards) => `impedisce a ${guards} di saltare il castello`,
      gate: () => 'raggiunge l’anello 1 senza rischiare subito la cattura',
      guard: (guards) => `lascia ${guards} in grado di saltare il castello`,
      cover: (gates) => `chiude l’accesso sicuro all’anello 1 in ${gates}`,
      approach: (gates) => `apre un accesso sicuro all’anello 1 in ${gates}`,
      runner: () => 'punta ad a1 lungo la zona neutrale, senza difensori davanti',
      roadblock: (runners) => `sbarra a ${runners} la strada nella zona neutrale`,
    },
  },
);

export function ideaName(idea: RingoIdea): string {
  return text().names[idea];
}

/** Whether to tell of a reason would be to give the right move away. */
const isSecret = ({ fault }: Reason, showsAnswer: boolean): boolean =>
  fault === 'misses' && !showsAnswer;

export function clauseOf({ kind, idea, places, line }: Tactic): string {
  const names = places.map((place) => (place === CASTLE ? text().castle : place));
  const list = [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(text().and);
  if (kind === 'capture' && idea === 'exchange') return text().trades(list);
  return text().clauses[kind](list, line.map(makeMove));
}

export function sayWhy(reason: Reason, showsAnswer: boolean): string {
  if (isSecret(reason, showsAnswer)) return text().hidden;
  return text()[reason.fault](makeMove(reason.line[0]), clauseOf(reason));
}

interface ReasonMarksProps {
  reason: Reason;
  rings: number;
  showsAnswer: boolean;
}

/** For an SVG over the board: a ring around each place that `sayWhy` names, and the reply's arrow. */
export function ReasonMarks({ reason, rings, showsAnswer }: ReasonMarksProps): VNode | null {
  if (isSecret(reason, showsAnswer)) return null;
  const radius = (place: Place) => (place === CASTLE ? CASTLE_RADIUS : pieceRadius(rings) + 12);
  return (
    <g class="ringo-idea" data-idea={reason.idea}>
      {reason.places.map((place) => (
        <circle key={place} transform={translate(centreOf(place, rings))} r={radius(place)} />
      ))}
      {reason.fault === 'allows' && <Hint move={reason.line[0]} rings={rings} />}
    </g>
  );
}
