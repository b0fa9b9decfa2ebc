import { CASTLE, isNeutral, type Place } from '../../../../games/ringo/cells';
import { type Board, occupant, type RingoMove } from '../../../../games/ringo/rules';
import { translated } from '../../../ui/language';
import { type Hand, movesFrom } from '../input/hand';
import type { Scene } from '../scene';

/** What a screen reader says of the board, and the help for its keys. */
export const spoken = translated(
  {
    board: 'Ringo board',
    keys: 'Left and right arrows go round a ring, down goes inward and up outward. You can also type a cell’s name, or O for the castle. Enter picks a piece up and puts it down. Escape lets go.',
    legend: [
      ['← →', 'round'],
      ['↓ ↑', 'in, out'],
      ['↵', 'choose'],
    ],
    castle: 'castle',
    neutral: 'neutral zone',
    occupants: { attackers: 'attacker', defenders: 'defender', none: 'empty' },
    garrison: ['empty', 'one attacker', 'two attackers'],
    held: 'picked up',
    movable: 'can move',
    destination: 'move here',
    capturing: (place: string) => `capturing ${place}`,
    castleAttacker: 'the attacker in the castle',
    lastMoved: 'moved last',
    pieces: (attackers: string, defenders: string, garrison: string) =>
      `Attackers: ${attackers}. Defenders: ${defenders}. Castle: ${garrison}.`,
    none: 'none',
    choices: (from: string, choices: string) => `${from} picked up. It can go to: ${choices}.`,
    stuck: (from: string) => `${from} has no move.`,
    hint: (from: string, to: string) => `Hint: ${from} to ${to}.`,
  },
  {
    board: 'Tavoliere di Ringo',
    keys: 'Le frecce sinistra e destra girano lungo un anello, giù va verso il centro e su verso l’esterno. Puoi anche digitare il nome di una casella, oppure O per il castello. Invio prende e posa una pedina. Esc la lascia.',
    legend: [
      ['← →', 'gira'],
      ['↓ ↑', 'anello'],
      ['↵', 'scegli'],
    ],
    castle: 'castello',
    neutral: 'zona neutrale',
    occupants: { attackers: 'attaccante', defenders: 'difensore', none: 'vuota' },
    garrison: ['vuoto', 'un attaccante', 'due attaccanti'],
    held: 'in mano',
    movable: 'può muovere',
    destination: 'muovi qui',
    capturing: (place) => `catturando ${place}`,
    castleAttacker: 'l’attaccante nel castello',
    lastMoved: 'ultima mossa',
    pieces: (attackers, defenders, garrison) =>
      `Attaccanti: ${attackers}. Difensori: ${defenders}. Castello: ${garrison}.`,
    none: 'nessuno',
    choices: (from, choices) => `${from} in mano. Può andare in: ${choices}.`,
    stuck: (from) => `${from} non ha mosse.`,
    hint: (from, to) => `Suggerimento: ${from}, ${to}.`,
  },
);

const nameOf = (place: Place) => (place === CASTLE ? spoken().castle : place);

function describeCapture({ captured }: RingoMove): string | undefined {
  return captured && spoken().capturing(captured === CASTLE ? spoken().castleAttacker : captured);
}

const phrase = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(', ');

/** "a3, empty, neutral zone, move here, capturing b3" */
export function describePlace(place: Place, { board, lastMove }: Scene, hand: Hand): string {
  const words = spoken();
  const arrival = movesFrom(hand, hand.held).find(({ to }) => to === place);
  return phrase(
    nameOf(place),
    place === CASTLE
      ? words.garrison[board.castle]
      : words.occupants[occupant(board, place) ?? 'none'],
    isNeutral(place) && words.neutral,
    place === lastMove?.to && words.lastMoved,
    place === hand.held ? words.held : movesFrom(hand, place).length > 0 && words.movable,
    arrival && phrase(words.destination, describeCapture(arrival)),
  );
}

export function describeBoard({ attackers, defenders, castle }: Board): string {
  const words = spoken();
  const list = (cells: Place[]) => cells.toSorted().join(', ') || words.none;
  return words.pieces(list(attackers), list(defenders), words.garrison[castle]);
}

/** Where the held piece can go or, with none in hand, the hint. */
export function describeHand(hand: Hand, hint?: RingoMove): string {
  if (!hand.held) return hint ? spoken().hint(hint.from, nameOf(hint.to)) : '';
  const choices = movesFrom(hand, hand.held).map((move) =>
    phrase(nameOf(move.to), describeCapture(move)),
  );
  if (choices.length === 0) return spoken().stuck(hand.held);
  return spoken().choices(hand.held, choices.join('; '));
}
