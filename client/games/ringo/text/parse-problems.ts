/** Why a position, an option or a move list was refused, in the current language. */

import { MOVE_LIST_LIMIT, type MoveListProblem } from '../../../../games/ringo/move-list';
import type { PositionProblem } from '../../../../games/ringo/notation';
import type { OptionProblem, SetupProblem } from '../../../../games/ringo/setup';
import { translated } from '../../../ui/language';
import { explainMoveProblem } from './move-problems';

const positionText = translated<
  (found: string, ring?: number) => Record<PositionProblem['code'], string>
>(
  (found, ring) => ({
    'position-parts': `A position has three parts: the rings, the attackers in the castle and the side to move. “${found}” does not.`,
    'position-rings': `A position has 5 or 6 rings, with “/” between them, but this one has ${found}.`,
    'position-ring-length': `Ring ${ring} must have 8 cells, but it reads “${found}”.`,
    'position-piece': `Ring ${ring} holds “${found}”, where only A, D or a dot may stand.`,
    'position-castle': `The castle holds 0, 1 or 2 attackers, not “${found}”.`,
    'position-side': `The side to move is a or d, not “${found}”.`,
  }),
  (found, ring) => ({
    'position-parts': `Una posizione ha tre parti: gli anelli, gli attaccanti nel castello e chi muove. «${found}» non le ha.`,
    'position-rings': `Una posizione ha 5 o 6 anelli, separati da «/», ma questa ne ha ${found}.`,
    'position-ring-length': `L’anello ${ring} deve avere 8 caselle, e invece è «${found}».`,
    'position-piece': `L’anello ${ring} contiene «${found}», ma sono ammessi solo A, D e il punto.`,
    'position-castle': `Nel castello ci sono 0, 1 o 2 attaccanti, non «${found}».`,
    'position-side': `Chi muove si indica con a oppure d, non con «${found}».`,
  }),
);

const optionText = translated<(field?: string) => Record<OptionProblem['code'], string>>(
  (field) => ({
    'setup-type': 'The options cannot be read.',
    'unknown-option': `Ringo has no option “${field}”.`,
    'option-value': `The option “${field}” cannot have that value.`,
    'rings-mismatch': 'The position and the option “rings” disagree on the number of rings.',
    'position-finished': 'In this position the game is already over.',
  }),
  (field) => ({
    'setup-type': 'Le opzioni sono illeggibili.',
    'unknown-option': `Ringo non ha l’opzione «${field}».`,
    'option-value': `L’opzione «${field}» non può avere quel valore.`,
    'rings-mismatch': 'La posizione e l’opzione «rings» indicano un numero di anelli diverso.',
    'position-finished': 'In questa posizione la partita è già finita.',
  }),
);

type LineCode = Exclude<Extract<MoveListProblem, { line: number }>['code'], 'bad-setup'>;

const listText = translated(
  {
    tooLong: `A move list holds at most ${MOVE_LIST_LIMIT.toLocaleString('en')} characters.`,
    noMoves: 'This text holds no move such as b5-b4.',
    line: 'Line',
    move: 'move',
    onLine: (found: string): Record<LineCode, string> => ({
      'newer-version': `the list is in format ${found}, which is newer than this site.`,
      unreadable: `“${found}” is not a move such as b5-b4.`,
      'cut-off': 'the list is cut off here.',
      'missing-moves': `going by the numbering, moves are missing before “${found}”.`,
      'repeated-option': `the option “${found}” already has another value.`,
      'illegal-move': `“${found}” is not legal.`,
    }),
  },
  {
    tooLong: `Una lista di mosse può avere al massimo ${MOVE_LIST_LIMIT.toLocaleString('it')} caratteri.`,
    noMoves: 'Questo testo non contiene mosse come b5-b4.',
    line: 'Riga',
    move: 'mossa',
    onLine: (found) => ({
      'newer-version': `la lista è nel formato ${found}, più recente di questo sito.`,
      unreadable: `«${found}» non è una mossa come b5-b4.`,
      'cut-off': 'la lista si interrompe qui.',
      'missing-moves': `stando alla numerazione, mancano delle mosse prima di «${found}».`,
      'repeated-option': `l’opzione «${found}» ha già un altro valore.`,
      'illegal-move': `«${found}» non è una mossa legale.`,
    }),
  },
);

export function explainSetupProblem(problem: SetupProblem): string {
  if ('found' in problem) return positionText()(problem.found, problem.ring)[problem.code];
  return optionText()(problem.field)[problem.code];
}

export function explainListProblem(problem: MoveListProblem): string {
  const words = listText();
  if (!('line' in problem)) return problem.code === 'too-long' ? words.tooLong : words.noMoves;
  const line = `${words.line} ${problem.line}`;
  if (problem.code === 'bad-setup') return `${line}. ${explainSetupProblem(problem.cause)}`;
  const where = 'move' in problem ? `${line}, ${words.move} ${problem.move}` : line;
  const told = `${where}: ${words.onLine(problem.found)[problem.code]}`;
  return 'cause' in problem ? `${told} ${explainMoveProblem(problem.cause.code)}` : told;
}
