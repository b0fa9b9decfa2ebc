// Checks a `G` that comes from a file or from browser storage. Every state that play can reach
// passes. Some that it cannot reach pass too, if they are safe to draw, describe and play on.

import * as v from 'valibot';
import { badField, type FieldProblem, integerIn, type Parsed, parseWith } from '../parse';
import { BREAK_TRIES, coinsDown, seatsInPlay, shootersSpans } from './board';
import {
  CENTRE,
  COINS_A_SIDE,
  COLOURS,
  countOf,
  FIRST_ID,
  isFree,
  KINDS,
  magnitude,
  MOST_PIECES,
  OUTER_CIRCLE_RADIUS,
  type Piece,
  POCKET_KINDS,
} from './geometry';
import { makeHandicap } from './handicap';
import { MOST_IDLE_STROKES, MOST_POINTS } from './judge';
import { POINTS_GAME, TARGET } from './points';
import { outcomeOf, rulebookOf } from './rulebook';
import { GAME_BOARDS, MATCH_GAMES } from './score';
import { SIDES } from './seats';
import { nearestPlacing } from './spots';
import { type CarromState, FINISHES, LENGTHS, QUEEN_STATES, RULINGS } from './state';
import { isWithin, markedSpans, MAX_SPEED, RULE_SETS } from './striker';

/**
 * In mm, or mm/s. Far looser than the rules' `EPSILON`, so that rounding never loses a saved game.
 */
const TOLERANCE = 0.001;
/** A coin with all the energy of a full stroke would stop within nine seconds. */
const LONGEST_STROKE_MS = 10_000;
/** The rules set no limit, but a stroke adds at most one. */
const MOST_DUES = 99_999;

/** A list whose length is checked first, so that a huge one is refused without being read. */
function listOf<Item>(item: v.GenericSchema<Item>, most: number): v.GenericSchema<Item[]> {
  const isShortList = (input: unknown): boolean => Array.isArray(input) && input.length <= most;
  return v.pipe(v.custom<Item[]>(isShortList), v.array(item));
}

const byColour = <Value>(schema: v.GenericSchema<Value>) =>
  v.object({ white: schema, black: schema });

const colour = v.picklist(COLOURS);
const sideCoins = v.pipe(
  v.strictTuple([v.number(), v.number()]),
  v.check((coins) => makeHandicap(coins) !== undefined),
);
const dues = byColour(integerIn(0, MOST_DUES));
const boardScore = { finish: v.picklist(FINISHES), points: integerIn(0, MOST_POINTS) };

const piece = v.pipe(
  v.object({
    id: integerIn(0, MOST_PIECES - 1),
    kind: v.picklist(KINDS),
    x: v.number(),
    y: v.number(),
  }),
  v.check((spot) => isFree(spot, [], TOLERANCE)),
);

const stroke = v.pipe(
  v.object({ x: v.number(), vx: v.number(), vy: v.number() }),
  // The simple rules allow every place that the federation's do.
  v.check(({ x }) => isWithin(markedSpans('simple'), x)),
  v.check(({ vx, vy }) => magnitude(vx, vy) <= MAX_SPEED + TOLERANCE),
);

const verdict = v.object({
  ruling: v.picklist(RULINGS),
  turn: v.picklist(['keeps', 'passes']),
  queen: v.nullable(v.picklist(['returns', 'pending', 'covered'])),
  overruled: v.nullable(v.picklist(['opposing-coin', 'striker', 'last-coin'])),
  due: v.boolean(),
  returns: byColour(integerIn(0, COINS_A_SIDE)),
  dues,
  ending: v.nullable(v.object({ ...boardScore, winner: v.nullable(colour) })),
});

const boardResult = v.object({ ...boardScore, winner: v.nullable(v.picklist(SIDES)) });

function stateSchema(numPlayers: number): v.GenericSchema<CarromState> {
  const seat = integerIn(0, numPlayers - 1);
  const racked = v.nullable(v.picklist(['next-board', 'no-room']));
  const lastStroke = v.object({
    move: v.literal('strike'),
    seat,
    colour,
    stroke,
    ms: integerIn(0, LONGEST_STROKE_MS),
    fell: listOf(v.picklist([...KINDS, 'striker']), MOST_PIECES + 1),
    verdict,
    racked,
  });
  const lastPlacing = v.object({ move: v.literal('place'), seat, piece, racked });
  const lastLeaving = v.object({ move: v.literal('leave'), seat, racked });
  return v.object({
    rules: v.picklist(RULE_SETS),
    length: v.picklist(LENGTHS),
    guide: v.boolean(),
    pockets: v.optional(v.picklist(POCKET_KINDS)),
    spin: v.optional(v.boolean()),
    coins: v.optional(sideCoins),
    target: v.optional(v.literal(TARGET)),
    numPlayers: v.literal(numPlayers),
    out: v.optional(listOf(seat, numPlayers - 1)),
    pieces: listOf(piece, MOST_PIECES),
    breaker: seat,
    shooter: seat,
    breakTries: integerIn(0, BREAK_TRIES),
    queen: v.picklist(QUEEN_STATES),
    dues,
    opened: byColour(v.boolean()),
    idleStrokes: integerIn(0, MOST_IDLE_STROKES),
    placings: listOf(v.object({ kind: colour, seat }), 2 * COINS_A_SIDE),
    won: v.optional(listOf(v.object({ kind: v.picklist(KINDS), seat }), MOST_PIECES)),
    sheet: v.pipe(listOf(listOf(boardResult, GAME_BOARDS + 1), MATCH_GAMES), v.nonEmpty()),
    last: v.nullable(v.variant('move', [lastStroke, lastPlacing, lastLeaving])),
  });
}

const SCHEMAS = new Map(POINTS_GAME.playerCounts.map((count) => [count, stateSchema(count)]));

/** Returns a copy without unknown fields, or names the first field that is wrong. */
export function parseState(input: unknown, numPlayers: number): Parsed<CarromState, FieldProblem> {
  const schema = SCHEMAS.get(numPlayers);
  if (!schema) return badField('numPlayers');
  const parsed = parseWith(schema, input);
  if ('error' in parsed) return parsed;
  const G = parsed.value;
  const field = findMisfit(G) ?? findConflict(G) ?? findDeadEnd(G);
  return field ? badField(field) : parsed;
}

/** The field at fault if the state has something that its rules do not. */
function findMisfit(G: CarromState): string | undefined {
  if (!rulebookOf(G).playerCounts.includes(G.numPlayers)) return 'numPlayers';
  const misfits =
    G.rules === 'points'
      ? {
          won: !G.won,
          length: G.length !== 'board',
          coins: G.coins,
          placings: G.placings.length > 0,
          queen: G.queen === 'white' || G.queen === 'black',
          shooter: !seatsInPlay(G).includes(G.shooter),
        }
      : { won: G.won, target: G.target, out: G.out, queen: G.queen === 'covered' };
  return Object.entries(misfits).find(([, isMisfit]) => isMisfit)?.[0];
}

/** The field at fault if two pieces share an id or a spot, or there are too many pieces. */
function findConflict(G: CarromState): string | undefined {
  const { pieces, queen } = G;
  for (const [index, each] of pieces.entries()) {
    const earlier = pieces.slice(0, index);
    if (!hasIdOfItsKind(each) || earlier.some(({ id }) => id === each.id))
      return `pieces.${index}.id`;
    if (!isFree(each, earlier, TOLERANCE)) return `pieces.${index}`;
  }
  if (countOf(pieces, 'queen') !== (queen === 'on-table' ? 1 : 0)) return 'queen';
  if (COLOURS.some((kind) => G.won && countOf(G.won, kind) > coinsDown(G, kind))) return 'won';
  if (COLOURS.every((kind) => coinsDown(G, kind) >= 0)) return undefined;
  return G.placings.length > 0 ? 'placings' : 'coins';
}

function hasIdOfItsKind({ id, kind }: Piece): boolean {
  return id >= FIRST_ID[kind] && id < FIRST_ID[kind] + (kind === 'queen' ? 1 : COINS_A_SIDE);
}

/** The field at fault if an unfinished match has no coin to play for, or no legal move. */
function findDeadEnd(G: CarromState): string | undefined {
  if (outcomeOf(G)) return undefined;
  const { pieces, placings, breakTries } = G;
  // Bots play a prepared break, which needs the pieces to be still in the rack, off the baselines.
  const isRacked = pieces.every(({ x, y }) => magnitude(x, y) < OUTER_CIRCLE_RADIUS);
  if (breakTries > 0 && !isRacked) return 'breakTries';
  const isCleared = COLOURS.some((kind) => countOf([...pieces, ...placings], kind) === 0);
  if (isCleared && G.rules !== 'points') return 'pieces';
  if (placings.length > 0) return nearestPlacing(pieces, CENTRE) ? undefined : 'placings';
  return shootersSpans(G).length > 0 ? undefined : 'pieces';
}
