// A match's options (`setupData`): checking them, and building the first state from them.

import * as v from 'valibot';
import { integerIn, type Parsed } from '../parse';
import type { Problem } from '../traits';
import { coinsOf, rackedBoard } from './board';
import {
  coinsOverlap,
  type Colour,
  COINS_A_SIDE,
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
import { TARGET } from './points';
import { assignIds } from './rack';
import { rulebookOf } from './rulebook';
import { type CarromState, LENGTHS, QUEEN_STATES } from './state';
import { RULE_SETS } from './striker';

const MOST_DUES = 99;
/** The options that say how a board stands, beside where its `pieces` lie. */
const LAYOUT_FIELDS = ['queen', 'dues', 'opened', 'won', 'out', 'shooter'] as const;

const coordinate = v.pipe(v.number(), v.finite());
const seatNumber = integerIn(0, 3);
const byColour = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.partial(v.strictObject({ white: schema, black: schema }));

const SETUP = v.partial(
  v.strictObject({
    rules: v.picklist(RULE_SETS),
    length: v.picklist(LENGTHS),
    target: v.picklist([TARGET, 'none']),
    guide: v.boolean(),
    pockets: v.picklist(POCKET_KINDS),
    spin: v.boolean(),
    handicap: v.picklist(HANDICAPS),
    // Not strict, so that `G.pieces` can be passed back with its ids.
    pieces: v.array(v.object({ kind: v.picklist(KINDS), x: coordinate, y: coordinate })),
    queen: v.picklist(QUEEN_STATES),
    dues: byColour(integerIn(0, MOST_DUES)),
    opened: byColour(v.boolean()),
    won: v.array(v.strictObject({ kind: v.picklist(KINDS), seat: seatNumber })),
    out: v.array(seatNumber),
    shooter: seatNumber,
  }),
);
export type CarromSetup = v.InferOutput<typeof SETUP>;

type Layout = readonly (Point & { kind: PieceKind })[];

export type SetupProblem = Problem<
  | 'player-count'
  | 'bad-option'
  | 'other-rules'
  | 'too-many-pieces'
  | 'queen-count'
  | 'coin-count'
  | 'off-table'
  | 'over-pocket'
  | 'overlap'
  | 'payable-due'
>;

export function parseSetup(setupData: unknown, numPlayers = 2): Parsed<CarromSetup, SetupProblem> {
  if (Array.isArray(setupData)) {
    return { error: { code: 'bad-option', message: 'setupData must be an object of options' } };
  }
  const parsed = v.safeParse(SETUP, setupData ?? {}, { abortEarly: true });
  if (!parsed.success)
    return { error: { code: 'bad-option', message: describeIssue(parsed.issues[0]) } };
  const setup = parsed.output;
  const error = checkPlayers(setup, numPlayers) ?? checkRules(setup) ?? checkLayout(setup);
  return error ? { error } : { value: setup };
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
    ...(setup.target === TARGET && { target: TARGET }),
    numPlayers,
    ...rackedBoard(0, { rules, numPlayers, coins }),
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
    shooter: (setup.shooter ?? 0) + 0,
    ...(setup.won && { won: setup.won }),
    ...(setup.out && { out: [...new Set(setup.out)] }),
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

function checkPlayers(setup: CarromSetup, numPlayers: number): SetupProblem | undefined {
  if (!rulebookOf(setup).playerCounts.includes(numPlayers)) {
    const message = `Carrom is for 2 or 4 players, or 3 with rules: points, not ${numPlayers}`;
    return { code: 'player-count', message };
  }
  const { won = [], out = [], shooter = 0 } = setup;
  const last = Math.max(shooter, ...new Set([...out, ...won.map(({ seat }) => seat)]));
  if (last >= numPlayers) {
    return { code: 'player-count', message: `${numPlayers} players have no seat ${last}` };
  }
  if (!out.includes(shooter) && numPlayers - new Set(out).size >= 2) return undefined;
  return { code: 'player-count', message: 'The shooter and one other player must not be out' };
}

/** The first option that belongs to the other game. One that is at its default says nothing. */
function checkRules(setup: CarromSetup): SetupProblem | undefined {
  const { length = 'board', handicap = '9-9', target = 'none', queen } = setup;
  const ofColours = {
    length: length !== 'board',
    handicap: handicap !== '9-9',
    queen: queen === 'white' || queen === 'black',
    dues: setup.dues,
    opened: setup.opened,
  };
  const ofPoints = {
    target: target !== 'none',
    queen: queen === 'covered',
    won: setup.won,
    out: setup.out,
    shooter: setup.shooter,
  };
  const isPoints = setup.rules === 'points';
  const [field] = Object.entries(isPoints ? ofColours : ofPoints).find(([, set]) => set) ?? [];
  if (!field) return undefined;
  const value = setup[field as keyof CarromSetup];
  const option = typeof value === 'object' ? field : `${field}: ${value}`;
  const message = isPoints
    ? `The points game is one board, on which nobody owns a colour, so it cannot have ${option}`
    : `${option} goes only with rules: points`;
  return { code: 'other-rules', message };
}

function checkLayout(setup: CarromSetup): SetupProblem | undefined {
  const { pieces, queen } = setup;
  if (!pieces) {
    const stray = LAYOUT_FIELDS.find((field) => setup[field] !== undefined);
    return stray && { code: 'bad-option', message: `${stray} goes only with pieces` };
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
  const checkCoins = setup.rules === 'points' ? checkPointsCoins : checkColourCoins;
  return checkCoins(setup, pieces) ?? checkSpots(pieces);
}

function checkColourCoins(
  { dues, handicap }: CarromSetup,
  pieces: Layout,
): SetupProblem | undefined {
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
  return undefined;
}

/** Pieces that are neither on the table nor `won` belong to nobody. */
function checkPointsCoins(
  { won = [], queen }: CarromSetup,
  pieces: Layout,
): SetupProblem | undefined {
  if (countOf(won, 'queen') > Number(queen === 'covered')) {
    return { code: 'queen-count', message: 'The queen can be won only once, and only if covered' };
  }
  const fits = (colour: Colour): boolean => countOf([...pieces, ...won], colour) <= COINS_A_SIDE;
  if (pieces.length > 0 && COLOURS.every(fits)) return undefined;
  const message = `A layout needs a piece, and at most ${COINS_A_SIDE} coins of a colour with those won`;
  return { code: 'coin-count', message };
}

/** The first piece that is off the table, over a pocket or on another. */
export function checkSpots(pieces: Layout): SetupProblem | undefined {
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
