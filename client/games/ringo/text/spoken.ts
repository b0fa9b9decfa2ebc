import { CASTLE, isNeutral, type Place } from '../../../../games/ringo/cells';
import { type Board, occupant, type RingoMove } from '../../../../games/ringo/rules';
import { translated } from '../../../ui/language';
import { type PieceSelection, movesFrom } from '../selection';
import type { BoardSnapshot } from '../snapshot';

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
    early: { movable: 'can premove', destination: 'premove here' },
    pending: (from: string, to: string) => `Chosen: ${from} to ${to}. Escape cancels.`,
    capturing: (place: string) => `capturing ${place}`,
    castleAttacker: 'the attacker in the castle',
    lastMoved: 'moved last',
    pieces: (attackers: string, defenders: string, inCastle: string) =>
      `Attackers: ${attackers}. Defenders: ${defenders}. Castle: ${inCastle}.`,
    none: 'none',
    choices: (from: string, choices: string) => `${from} picked up. It can go to: ${choices}.`,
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
    early: { movable: 'può fare una premossa', destination: 'premossa qui' },
    pending: (from, to) => `Mossa scelta: ${from}, ${to}. Esc la annulla.`,
    capturing: (place) => `catturando ${place}`,
    castleAttacker: 'l’attaccante nel castello',
    lastMoved: 'ultima mossa',
    pieces: (attackers, defenders, inCastle) =>
      `Attaccanti: ${attackers}. Difensori: ${defenders}. Castello: ${inCastle}.`,
    none: 'nessuno',
    choices: (from, choices) => `${from} in mano. Può andare in: ${choices}.`,
    hint: (from, to) => `Suggerimento: ${from}, ${to}.`,
  },
);

const nameOf = (place: Place) => (place === CASTLE ? spoken().castle : place);

function describeCapture({ captured }: RingoMove): string | undefined {
  return captured && spoken().capturing(captured === CASTLE ? spoken().castleAttacker : captured);
}

const phrase = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(', ');

/** A cell's label, such as "a3, empty, neutral zone, move here, capturing b3". */
export function describePlace(
  place: Place,
  { board, lastMove }: BoardSnapshot,
  selection: PieceSelection,
): string {
  const words = spoken();
  const { movable, destination } = selection.early ? words.early : words;
  const arrival = movesFrom(selection, selection.held).find(({ to }) => to === place);
  return phrase(
    nameOf(place),
    place === CASTLE
      ? words.garrison[board.castle]
      : words.occupants[occupant(board, place) ?? 'none'],
    isNeutral(place) && words.neutral,
    place === lastMove?.to && words.lastMoved,
    place === selection.held ? words.held : movesFrom(selection, place).length > 0 && movable,
    arrival && phrase(destination, describeCapture(arrival)),
  );
}

export function describeBoard({ attackers, defenders, castle }: Board): string {
  const words = spoken();
  const list = (cells: Place[]) => cells.toSorted().join(', ') || words.none;
  return words.pieces(list(attackers), list(defenders), words.garrison[castle]);
}

/** Where the held piece can go or, if none is held, the pending move or the hint. */
export function describeSelection(selection: PieceSelection, hint?: RingoMove): string {
  const { pending } = selection;
  if (pending) return spoken().pending(pending.from, nameOf(pending.to));
  if (!selection.held) return hint ? spoken().hint(hint.from, nameOf(hint.to)) : '';
  const choices = movesFrom(selection, selection.held).map((move) =>
    phrase(nameOf(move.to), describeCapture(move)),
  );
  return choices.length > 0 ? spoken().choices(selection.held, choices.join('; ')) : '';
}
