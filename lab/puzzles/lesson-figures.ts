/** The evidence for the strategy lessons: how often the tablebases say that the attackers win. */

import { seededRandom } from '../../games/random';
import { CASTLE, ringOf } from '../../games/ringo/cells';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { applyMove, legalMoves, type Board } from '../../games/ringo/rules';
import { hasValue, type LookUp } from './results';
import { playGame } from './self-play';

const GAMES = 400;

const leadOf = ({ attackers, defenders }: Board): number => attackers.length - defenders.length;
const guardsOf = ({ defenders }: Board): number =>
  defenders.filter((cell) => ringOf(cell) === 1).length;

/** Kinds of quiet position. */
const KINDS: Record<string, (board: Board) => boolean> = {
  'two or more pieces ahead': (board) => leadOf(board) >= 2,
  'one ahead': (board) => leadOf(board) === 1,
  'level or behind': (board) => leadOf(board) <= 0,
  'one ahead, on a1': (board) => leadOf(board) === 1 && board.attackers.includes('a1'),
  'one ahead, not on a1': (board) => leadOf(board) === 1 && !board.attackers.includes('a1'),
  'one ahead, no defender on ring 1': (board) => leadOf(board) === 1 && guardsOf(board) === 0,
  'one ahead, one defender on ring 1': (board) => leadOf(board) === 1 && guardsOf(board) === 1,
  'one ahead, more on ring 1': (board) => leadOf(board) === 1 && guardsOf(board) > 1,
};

function isQuiet(board: Board): boolean {
  return (['attackers', 'defenders'] as const).every((toMove) =>
    legalMoves({ ...board, toMove }, STANDARD).every(({ captured }) => !captured),
  );
}

/** The boards after each step into the castle that a defender can answer by capturing there. */
function exposedEntries(board: Board): Board[] {
  return legalMoves(board, STANDARD)
    .filter(({ to }) => to === CASTLE)
    .map((move) => applyMove(board, move))
    .filter((after) => legalMoves(after, STANDARD).some(({ captured }) => captured === CASTLE));
}

export function lessonFigures(seed: string, lookUp: LookUp): string {
  const attackersWin = (board: Board): boolean =>
    lookUp(board) === (board.toMove === 'attackers' ? 'win' : 'loss');
  const row = (label: string, boards: Board[]): string => {
    const share = (100 * boards.filter(attackersWin).length) / boards.length;
    return `${label.padEnd(44)}${share.toFixed(1).padStart(5)}% of ${boards.length}`;
  };

  const boards = Array.from({ length: GAMES }, (_, game) =>
    playGame(seededRandom(`${seed}/lessons/${game}`)),
  )
    .flat()
    .filter((board) => hasValue(board) && board.castle === 0 && board.toMove === 'attackers');
  const quiet = boards.filter(isQuiet);
  return [
    ...Object.entries(KINDS).map(([label, isOfKind]) => row(label, quiet.filter(isOfKind))),
    row(
      'won, and then an entry that can be captured',
      boards.filter(attackersWin).flatMap(exposedEntries),
    ),
  ].join('\n');
}
