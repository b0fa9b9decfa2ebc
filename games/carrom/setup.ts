// A match's options (`setupData`): checking them, and building the first state from them.

import * as v from 'valibot';
import { integerIn, type Parsed } from '../parse';
import type { Problem } from '../traits';
import { coinsOf, rackedBoard } from './board';
import {
  coinsOverlap,
  type Colour,
  COLOURS,
  countOf,
  isInsideFrame,
  isOverPocket,
  KINDS,
  MOST_PIECES,
  type PieceKind,
  POCKET_KINDS,
  type Point,
} from './geometry';
import { HANDICAPS, makeHandicap, parseHandicap } from './handicap';
import { ensureLegalMove } from './play';
import { assignIds } from './rack';
import { PLAYER_COUNTS } from './seats';
import { type CarromState, LENGTHS, QUEEN_STATES } from './state';
import { RULE_SETS } from './striker';

const MOST_DUES = 99;

const coordinate = v.pipe(v.number(), v.finite());
const byColour = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.partial(v.strictObject({ white: schema, black: schema }));

const SETUP = v.partial(
  v.strictObject({
    rules: v.picklist(RULE_SETS),
    length: v.picklist(LENGTHS),
    guide: v.boolean(),
    pockets: v.picklist(POCKET_KINDS),
    spin: v.boolean(),
    handicap: v.picklist(HANDICAPS),
    // Not strict, so that `G.pieces` can be passed back with its ids.
    pieces: v.array(v.object({ kind: v.picklist(KINDS), x: coordinate, y: coordinate })),
    queen: v.picklist(QUEEN_STATES),
    dues: byColour(integerIn(0, MOST_DUES)),
    opened: byColour(v.boolean()),
  }),
);
export type CarromSetup = v.InferOutput<typeof SETUP>;

export type SetupProblem = Problem<
  | 'player-count'
  | 'bad-option'
  | 'too-many-pieces'
  | 'queen-count'
  | 'coin-count'
  | 'off-table'
  | 'over-pocket'
  | 'overlap'
  | 'payable-due'
>;

export function parseSetup(setupData: unknown, numPlayers = 2): Parsed<CarromSetup, SetupProblem> {
  if (!PLAYER_COUNTS.includes(numPlayers)) {
    const message = `Carrom is for 2 or 4 players, not ${numPlayers}`;
    return { error: { code: 'player-count', message } };
  }
  if (Array.isArray(setupData)) {
    return { error: { code: 'bad-option', message: 'setupData must be an object of options' } };
  }
  const parsed = v.safeParse(SETUP, setupData ?? {}, { abortEarly: true });
  if (!parsed.success)
    return { error: { code: 'bad-option', message: describeIssue(parsed.issues[0]) } };
  const error = checkLayout(parsed.output);
  return error ? { error } : { value: parsed.output };
}

export function startMatch(setup: CarromSetup, numPlayers: number): CarromState {
  const { rules = 'simple', length = 'board', guide = true, pieces, queen = 'on-table' } = setup;
  const coins = parseHandicap(setup.handicap);
  const G: CarromState = {
    rules,
    length,
    guide,
    ...(setup.pockets === 'real' && { pockets: setup.pockets }),
    ...(setup.spin && { spin: true }),
    ...(coins && { coins }),
    numPlayers,
    ...rackedBoard(0, { numPlayers, coins }),
    sheet: [[]],
    last: null,
  };
  if (!pieces) return G;

  const owed = (colour: Colour): number => (setup.dues?.[colour] ?? 0) + 0;
  const opened = (colour: Colour): boolean =>
    countOf(pieces, colour) < coinsOf(G, colour) || setup.opened?.[colour] === true;
  return ensureLegalMove({
    ...G,
    pieces: assignIds(pieces),
    breakTries: 0,
    queen,
    dues: { white: owed('white'), black: owed('black') },
    opened: { white: opened('white'), black: opened('black') },
  });
}

/** The options of a rematch. The sides change seats, and a handicap goes with its side. */
export function rematchSetup(setupData: unknown): unknown {
  const setup = v.safeParse(SETUP, setupData);
  // A layout's coins stay with their colours.
  if (!setup.success || setup.output.pieces) return setupData;
  const coins = parseHandicap(setup.output.handicap);
  return coins ? { ...setup.output, handicap: makeHandicap(coins.toReversed()) } : setupData;
}

/** A schema's complaint in a few words, however long the input was. */
function describeIssue(issue: v.BaseIssue<unknown>): string {
  const truncate = (text: string): string => (text.length > 40 ? `${text.slice(0, 40)}…` : text);
  const field = truncate(v.getDotPath(issue) ?? 'setupData');
  if (issue.expected === 'never') return `Unknown option "${field}"`;
  if (issue.received === 'undefined') return `${field} is missing`;
  const expected = issue.expected ?? `${issue.type === 'finite' ? 'a finite' : 'a whole'} number`;
  return `${field} must be ${expected}, not ${truncate(issue.received)}`;
}

function checkLayout(setup: CarromSetup): SetupProblem | undefined {
  const { pieces, queen, dues, opened, handicap } = setup;
  if (!pieces) {
    if (!queen && !dues && !opened) return undefined;
    return { code: 'bad-option', message: 'queen, dues and opened go only with pieces' };
  }
  if (pieces.length > MOST_PIECES) {
    const message = `A layout has at most ${MOST_PIECES} pieces, not ${pieces.length}`;
    return { code: 'too-many-pieces', message };
  }
  const queens = countOf(pieces, 'queen');
  const queenIsDown = queen !== undefined && queen !== 'on-table';
  if (queens !== (queenIsDown ? 0 : 1)) {
    const needs = queenIsDown ? 'no queen once she is pocketed' : 'one queen';
    return { code: 'queen-count', message: `A layout needs ${needs}, but has ${queens}` };
  }
  for (const colour of COLOURS) {
    const coins = countOf(pieces, colour);
    const most = coinsOf({ breaker: 0, coins: parseHandicap(handicap) }, colour);
    if (coins < 1 || coins > most) {
      const message = `A layout needs 1 to ${most} ${colour} coins, but has ${coins}`;
      return { code: 'coin-count', message };
    }
    if (dues?.[colour] && coins < most) {
      return { code: 'payable-due', message: `No due is owed while a ${colour} coin could pay it` };
    }
  }
  return checkSpots(pieces);
}

/** The first piece that is off the table, over a pocket or on another. */
export function checkSpots(
  pieces: readonly (Point & { kind: PieceKind })[],
): SetupProblem | undefined {
  for (const [index, piece] of pieces.entries()) {
    const name = `The ${piece.kind} piece at (${piece.x}, ${piece.y})`;
    if (!isInsideFrame(piece)) return { code: 'off-table', message: `${name} is off the table` };
    if (isOverPocket(piece)) return { code: 'over-pocket', message: `${name} is over a pocket` };
    const under = pieces.slice(0, index).find((other) => coinsOverlap(piece, other));
    if (under) {
      return { code: 'overlap', message: `${name} overlaps the one at (${under.x}, ${under.y})` };
    }
  }
  return undefined;
}
