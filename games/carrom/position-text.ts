// A position as text that needs no escaping in a URL: `q0_0w-120.5_88b40_300`. Each piece is a
// letter, x and y. Marks may follow: `*pending`, `*covered-w`, `*due-b2`, `*opened-w`,
// and for a handicap `*coins-b7`. The points game has its own, which name seats: `*won-0wwb`,
// `*out-2` and, always, `*turn-1`.

import type { Parsed } from '../parse';
import type { Problem } from '../traits';
import { coinsOf, colourOf, shootersEdge } from './board';
import { COINS_A_SIDE, type Colour, COLOURS, countOf, type PieceKind } from './geometry';
import { makeHandicap } from './handicap';
import { place } from './play';
import { wonBy } from './points';
import { KIND_BY_LETTER } from './rack';
import { toView } from './seats';
import { type CarromSetup, parseSetup, type SetupProblem } from './setup';
import { spotBesideRing } from './spots';
import type { CarromState } from './state';

export type PositionProblem = SetupProblem | Problem<'too-long' | 'unreadable'>;

const MOST_CHARACTERS = 2000;

const BAD_HANDICAP: PositionProblem = {
  code: 'bad-option',
  message: 'A handicap gives one colour 7, 5 or 3 coins, and is written like *coins-b7',
};

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`;
const PIECE = String.raw`(?<letter>[qwb])\s*(?<x>${NUMBER})[\s_,]+(?<y>${NUMBER})`;
const MARK = String.raw`\*(?:pending|(?<mark>covered|due|opened|coins)-(?<whose>[wb])(?<count>\d*))`;
const SEAT_MARK = String.raw`\*(?<seatMark>won|out|turn)-(?<seat>\d)(?<letters>(?<=won-\d)[qwb]+)?`;
const TOKEN = new RegExp(String.raw`(?:${PIECE}|${MARK}|${SEAT_MARK})[\s,;]*`, 'gy');

export function makePosition(G: CarromState): string {
  return G.rules === 'points' ? pointsPosition(G) : colourPosition(G);
}

/** Writes the position as it lies, since three players do not sit alike from every seat. */
function pointsPosition(G: CarromState): string {
  const tokens = G.pieces.map(({ kind, x, y }) => `${kind[0]}${x}_${y}`);
  if (G.queen === 'pending') tokens.push('*pending');
  for (let seat = 0; seat < G.numPlayers; seat++) {
    const letters = wonBy(G, seat).map((kind) => kind[0]);
    if (letters.length > 0) tokens.push(`*won-${seat}${letters.join('')}`);
    if (G.out?.includes(seat)) tokens.push(`*out-${seat}`);
  }
  return `${tokens.join('')}*turn-${G.shooter}`;
}

/**
 * Writes the position turned so that the shooter sits at seat 0, and recoloured so that they play
 * white. A stroke then has the same result in the copy. Coins that wait to be placed are put down.
 */
function colourPosition(G: CarromState): string {
  if (G.placings.length > 0) return colourPosition(place(G, spotBesideRing(G.pieces)));
  const own = colourOf(G, G.shooter);
  const letter = (kind: PieceKind): string => (kind === 'queen' ? 'q' : kind === own ? 'w' : 'b');
  const tokens = G.pieces.map((piece) => {
    const { x, y } = toView(shootersEdge(G), piece);
    return `${letter(piece.kind)}${x}_${y}`;
  });
  if (G.queen === 'pending') tokens.push('*pending');
  for (const colour of COLOURS) {
    const coins = coinsOf(G, colour);
    if (G.queen === colour) tokens.push(`*covered-${letter(colour)}`);
    if (G.dues[colour] > 0) tokens.push(`*due-${letter(colour)}${G.dues[colour]}`);
    if (G.opened[colour] && countOf(G.pieces, colour) === coins) {
      tokens.push(`*opened-${letter(colour)}`);
    }
    if (coins < COINS_A_SIDE) tokens.push(`*coins-${letter(colour)}${coins}`);
  }
  return tokens.join('');
}

/** Reads a position as `setupData`, and checks that a match can start from it with every seat taken. */
export function parsePosition(text: string): Parsed<CarromSetup, PositionProblem> {
  const read = readPositionText(text);
  return 'error' in read ? read : parseSetup(read.value, 4);
}

/**
 * Reads a position without checking it. Accepts upper case, any dash, and spaces, commas or semicolons
 * between the parts.
 */
export function readPositionText(text: string): Parsed<CarromSetup, PositionProblem> {
  if (text.length > MOST_CHARACTERS) {
    const message = `A position has at most ${MOST_CHARACTERS} characters, not ${text.length}`;
    return { error: { code: 'too-long', message } };
  }
  const clean = text
    .trim()
    .toLowerCase()
    .replaceAll(/[\p{Pd}−]/gu, '-');
  const pieces: CarromSetup['pieces'] = [];
  const setup: CarromSetup = { pieces };
  const coins = { white: COINS_A_SIDE, black: COINS_A_SIDE };
  let read = 0;
  for (const token of clean.matchAll(TOKEN)) {
    const { letter, x, y, mark, whose, count, seatMark, seat, letters = '' } = token.groups ?? {};
    const colour = KIND_BY_LETTER[whose] as Colour;
    read += token[0].length;
    if (letter) pieces.push({ kind: KIND_BY_LETTER[letter], x: Number(x), y: Number(y) });
    else if (seatMark === 'turn') setup.shooter = Number(seat);
    else if (seatMark === 'out') (setup.out ??= []).push(Number(seat));
    else if (seatMark === 'won') {
      setup.won ??= [];
      for (const won of letters) setup.won.push({ kind: KIND_BY_LETTER[won], seat: Number(seat) });
    } else if (mark === 'due') setup.dues = { ...setup.dues, [colour]: Number(count || 1) };
    else if (mark === 'opened') setup.opened = { ...setup.opened, [colour]: true };
    else if (mark === 'coins') {
      coins[colour] = Number(count);
      setup.handicap = makeHandicap([coins.white, coins.black]);
      if (!setup.handicap) return { error: BAD_HANDICAP };
    } else setup.queen = mark === 'covered' ? colour : 'pending';
  }
  if (setup.shooter !== undefined) {
    setup.rules = 'points';
    if (countOf(pieces, 'queen') === 0) setup.queen ??= 'covered';
  }
  if (read === clean.length) return { value: setup };
  const found = clean.slice(read, read + 20);
  const message = `Cannot read "${found}" at character ${read + 1}: a piece is written like w-120_88`;
  return { error: { code: 'unreadable', message } };
}
