/**
 * Checks a `G` that comes from a file or from browser storage. The schema bounds each field by
 * itself, and then the fields are checked against each other. It does not prove that some sequence
 * of moves reaches the state, only that the state is safe to draw and to play on.
 */

import * as v from 'valibot';
import { badField, integerIn, parseWith, type FieldProblem, type Parsed } from '../parse';
import { allCells, CASTLE, isPlace } from './cells';
import { legResult, QUIET_PLY_LIMIT, type Leg } from './leg';
import { legJustEnded, type FinishedLeg, type RingoState } from './match';
import { makePosition, RING_COUNTS } from './notation';
import { occupant, opponent, victory, type Board } from './rules';
import { CHOICES, parseSetup, startingBoard, type RingoOptions } from './setup';

const MAX_RINGS = Math.max(...RING_COUNTS);
const CELLS = allCells(MAX_RINGS);

/**
 * No leg is longer: each piece restarts the quiet count at most once a ring, and once if captured.
 */
const MAX_PLIES = QUIET_PLY_LIMIT * CELLS.length * (MAX_RINGS + 1);

const side = v.picklist(['attackers', 'defenders']);
const cell = v.picklist(CELLS);
const place = v.picklist([...CELLS, CASTLE]);
const pieces = v.pipe(v.array(cell), v.maxLength(CELLS.length));
const pieceCount = integerIn(0, CELLS.length);

const boardSchema = v.object({
  attackers: pieces,
  defenders: pieces,
  castle: integerIn(0, 2),
  toMove: side,
});
const lostSchema = v.object({ attackers: pieceCount, defenders: pieceCount });
const legEnd = { moves: integerIn(1, MAX_PLIES / 2), board: boardSchema, lost: lostSchema };

const finishedLegSchema = v.variant('reason', [
  v.object({
    winner: side,
    reason: v.picklist(['castle', 'one-attacker', 'no-defenders', 'blocked']),
    ...legEnd,
  }),
  v.object({ winner: v.null(), reason: v.picklist(['repetition', 'fifty-moves']), ...legEnd }),
]);

const stateSchema: v.GenericSchema<unknown, RingoState> = v.object({
  options: v.object({
    legs: v.picklist(CHOICES.legs),
    attackers: v.picklist(CHOICES.attackers),
    rings: v.picklist(CHOICES.rings),
    neutralLimit: v.boolean(),
    neutralLeap: v.boolean(),
    position: v.optional(v.string()),
  }),
  leg: v.picklist([1, 2]),
  board: boardSchema,
  plies: integerIn(0, MAX_PLIES),
  lost: lostSchema,
  quietMoves: v.pipe(v.array(v.string()), v.maxLength(QUIET_PLY_LIMIT)),
  lastMove: v.nullable(v.object({ from: cell, to: place, captured: v.optional(place), side })),
  finishedLegs: v.pipe(v.array(finishedLegSchema), v.maxLength(2)),
});

/** The state without any unknown fields, or the first field that is wrong. */
export function parseState(input: unknown, numPlayers: number): Parsed<RingoState, FieldProblem> {
  if (numPlayers !== 2) return badField('numPlayers');
  const parsed = parseWith(stateSchema, input);
  if ('error' in parsed) return parsed;
  const field = findInconsistentField(parsed.value);
  return field ? badField(field) : parsed;
}

/** Each check relies on those before it. */
function findInconsistentField(G: RingoState): string | undefined {
  const { options } = G;
  const setup = parseSetup(options);
  if ('error' in setup || setup.value.position !== options.position) return 'options.position';
  if (G.leg > options.legs) return 'leg';
  if (!fitsRings(G.board, options.rings)) return 'board';

  const start = startingBoard(options);
  if (!accountsForPieces(G, start)) return 'lost';
  if ((G.plies % 2 === 0) !== (G.board.toMove === start.toMove)) return 'plies';
  if (!quietMovesFit(G)) return 'quietMoves';
  const wrongLeg = G.finishedLegs.findIndex((leg) => !isValidEnding(leg, options, start));
  if (wrongLeg >= 0) return `finishedLegs.${wrongLeg}`;
  if (!finishedLegsFit(G)) return 'finishedLegs';
  return lastMoveFits(G) ? undefined : 'lastMove';
}

/** Every piece is on the board, and on a cell of its own. */
function fitsRings({ attackers, defenders }: Board, rings: number): boolean {
  const cells = [...attackers, ...defenders];
  return new Set(cells).size === cells.length && cells.every((name) => isPlace(name, rings));
}

function accountsForPieces({ board, lost }: Pick<Leg, 'board' | 'lost'>, start: Board): boolean {
  const attackersOn = ({ attackers, castle }: Board): number => attackers.length + castle;
  return (
    attackersOn(board) + lost.attackers === attackersOn(start) &&
    board.defenders.length + lost.defenders === start.defenders.length
  );
}

function quietMovesFit({ quietMoves, plies, options }: RingoState): boolean {
  const cellName = `[a-h][1-${options.rings}]`;
  const quietMove = new RegExp(`^${cellName}-${cellName}$`);
  return quietMoves.length <= plies && quietMoves.every((written) => quietMove.test(written));
}

/** The leg's last board shows its winner, or no winner if it was drawn. */
function isValidEnding(leg: FinishedLeg, options: RingoOptions, start: Board): boolean {
  if (!fitsRings(leg.board, options.rings) || !accountsForPieces(leg, start)) return false;
  const won = victory(leg.board, options);
  return won ? won.winner === leg.winner && won.reason === leg.reason : leg.winner === null;
}

/** Every earlier leg is listed, and the current one exactly when it is over. */
function finishedLegsFit(G: RingoState): boolean {
  const { options, finishedLegs } = G;
  const result = legResult(G, options);
  if (!result) return finishedLegs.length === G.leg - 1;
  // The move that ends a first leg also starts the second, so only the last leg is ever seen over.
  if (G.leg !== options.legs || finishedLegs.length !== G.leg) return false;
  const { reason, moves, board } = finishedLegs[G.leg - 1];
  return (
    reason === result.reason &&
    moves === Math.ceil(G.plies / 2) &&
    makePosition(board, options.rings) === makePosition(G.board, options.rings)
  );
}

/** There is a last move unless the match has just begun, and the board shows its result. */
function lastMoveFits(G: RingoState): boolean {
  const atStart = G.leg === 1 && G.plies === 0;
  if (!G.lastMove) return atStart;
  const { from, to, captured = CASTLE, side: mover } = G.lastMove;
  const { board } = legJustEnded(G) ?? G;
  return (
    !atStart &&
    [from, captured].every((name) => isPlace(name, G.options.rings)) &&
    mover === opponent(board.toMove) &&
    occupant(board, to) === mover &&
    !occupant(board, from)
  );
}
