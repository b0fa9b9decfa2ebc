/**
 * A match as plain text: optional `name: value` fields, then the moves.
 *
 *     legs: 2
 *     1. b5-b4 b1-b2
 *     2. b4-b3 b2xb4
 */

import type { Parsed } from '../../parse';
import type { Outcome } from '../../traits';
import { findMove, outcomeOf, play, startMatch, type MoveProblem, type RingoState } from '../match';
import { excerpt, makeMove } from '../notation';
import type { RingoMove } from '../rules';
import {
  makeSetup,
  parseSetup,
  type RingoOptions,
  type RingoSetup,
  type SetupProblem,
} from '../setup';
import { makeResult, parseResult } from './result';
import { scanMoveList, type Field, type MoveToken } from './scan';

const VERSION = 1;

/** In characters: room for the longest fair match that the rules allow from the usual start. */
export const MOVE_LIST_LIMIT = 200_000;

/** `line` and `move` count from 1, and `move` counts both sides' moves through both legs. */
interface MoveLocation {
  line: number;
  move: number;
  found: string;
}

/** The site puts these into words. */
export type MoveListProblem =
  | { code: 'too-long' | 'no-moves' }
  | { code: 'newer-version' | 'repeated-option'; line: number; found: string }
  | ({ code: 'unreadable' | 'cut-off' | 'missing-moves' } & MoveLocation)
  | ({ code: 'illegal-move'; cause: MoveProblem } & MoveLocation)
  | { code: 'bad-setup'; line: number; cause: SetupProblem };

export interface MoveList {
  setupData: RingoSetup;
  moves: RingoMove[];
  /** How the match ended after them, if not by its rules. */
  ending?: Outcome;
}

/**
 * A title, the options that are not defaults, an `ending` that the moves do not show, and a numbered
 * line for each pair of moves.
 */
export function makeMoveList(options: RingoOptions, moves: RingoMove[], ending?: Outcome): string {
  const lines: string[] = [];
  let G = startMatch(options);
  let ply = 0;
  for (const move of moves) {
    if (ply === 0) lines.push('', ...(options.legs === 2 ? [`Leg ${G.leg}`] : []));
    if (ply % 2 === 0) lines.push(`${ply / 2 + 1}.`);
    lines[lines.length - 1] += ` ${makeMove(move)}`;
    // An edited record can hold an illegal move. It is written, for the parser to refuse.
    const found = findMove(G, move.from, move.to);
    const next = 'code' in found ? G : play(G, found);
    ply = next.leg === G.leg ? ply + 1 : 0;
    G = next;
  }
  const result = ending && makeResult(ending, G.leg);
  const fields = {
    version: VERSION,
    moves: moves.length,
    ...makeSetup(options),
    ...(result && { result }),
  };
  const header = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
  return `${['Ringo', ...header, ...lines].join('\n')}\n`;
}

/** Reads a list as people type or save it, and plays every move to check it. */
export function parseMoveList(text: string): Parsed<MoveList, MoveListProblem> {
  if (text.length > MOVE_LIST_LIMIT) return { error: { code: 'too-long' } };
  const { fields, tokens } = scanMoveList(text);
  const version = findField(fields, 'version');
  if (version && Number(version.text) > VERSION) {
    return { error: { code: 'newer-version', line: version.line, found: excerpt(version.text) } };
  }
  const options = parseOptions(
    fields.filter(({ name }) => !['version', 'moves', 'result'].includes(name)),
  );
  if ('error' in options) return options;
  const played = parseMoves(options.value, tokens);
  if ('error' in played) return played;
  const { moves, G } = played.value;

  const count = moves.length;
  const declaredCount = findField(fields, 'moves');
  if (declaredCount && Number(declaredCount.text) > count) {
    const last = tokens.at(-1) ?? declaredCount;
    return {
      error: { code: 'cut-off', line: last.line, move: count + 1, found: excerpt(last.text) },
    };
  }
  if (count === 0 && !declaredCount?.text && options.value.position === undefined) {
    return { error: { code: 'no-moves' } };
  }
  const ending = parseEnding(fields, G);
  if ('error' in ending) return ending;
  return { value: { setupData: makeSetup(options.value), moves, ending: ending.value } };
}

/** Where the moves end the match, that is its result, whatever the list says. */
function parseEnding(fields: Field[], G: RingoState): Parsed<Outcome | undefined, MoveListProblem> {
  const results = outcomeOf(G) ? [] : fields.filter(({ name }) => name === 'result');
  const endings = results.map(({ text }) => parseResult(text, G.leg));
  const other = endings.findIndex((each) => JSON.stringify(each) !== JSON.stringify(endings[0]));
  return other < 0 ? { value: endings[0] } : repeated(results[other]);
}

function repeated({ name, line }: Field): { error: MoveListProblem } {
  return { error: { code: 'repeated-option', line, found: excerpt(name) } };
}

function findField(fields: Field[], name: string): Field | undefined {
  return fields.findLast((field) => field.name === name);
}

function parseOptions(fields: Field[]): Parsed<RingoOptions, MoveListProblem> {
  const setupData = new Map<string, unknown>();
  for (const field of fields) {
    const { name, text } = field;
    const value: unknown = /^([1-9]|true|false)$/.test(text) ? JSON.parse(text) : text;
    if (setupData.has(name) && setupData.get(name) !== value) return repeated(field);
    setupData.set(name, value);
  }
  const parsed = parseSetup(Object.fromEntries(setupData));
  if ('value' in parsed) return parsed;
  const cause = parsed.error;
  const culprit = ('field' in cause && cause.field) || 'position';
  const line = fields.find(({ name }) => excerpt(name) === culprit)?.line ?? 1;
  return { error: { code: 'bad-setup', line, cause } };
}

const START_OF_MOVE = /^[a-h](\d[^a-wyz\d]*[a-h]?)?$/;

function parseMoves(
  options: RingoOptions,
  tokens: MoveToken[],
): Parsed<{ moves: RingoMove[]; G: RingoState }, MoveListProblem> {
  const moves: RingoMove[] = [];
  let G = startMatch(options);
  let lastNumber: MoveNumber | undefined;
  for (const [index, token] of tokens.entries()) {
    const location = { line: token.line, move: index + 1, found: excerpt(token.text) };
    if (!token.cells) {
      const isCutOff = index === tokens.length - 1 && START_OF_MOVE.test(token.text);
      return { error: { code: isCutOff ? 'cut-off' : 'unreadable', ...location } };
    }

    const number = token.number === undefined ? undefined : { value: token.number, index };
    const skipsLeg = options.legs === 2 && (token.leg ?? 1) > G.leg;
    if (skipsLeg || (number && skipsMoves(G, number, lastNumber))) {
      return { error: { code: 'missing-moves', ...location } };
    }
    lastNumber = number ?? lastNumber;

    const move = findMove(G, token.cells.from, token.cells.to);
    if ('code' in move) return { error: { code: 'illegal-move', ...location, cause: move } };
    moves.push(move);
    G = play(G, move);
  }
  return { value: { moves, G } };
}

/** A written move number, and the index of the move that follows it. */
interface MoveNumber {
  value: number;
  index: number;
}

/**
 * Whether a number is higher than the moves before it allow, which means that some were lost.
 * People number each pair or each move, and in a second leg they start again or carry on.
 */
function skipsMoves(G: RingoState, number: MoveNumber, previous?: MoveNumber): boolean {
  if (number.value <= 1 + Math.ceil(G.plies / 2)) return false;
  // A list that starts from a position may keep the numbers of the game that it was taken from.
  if (!previous) return G.options.position === undefined;
  const rise = number.value - previous.value;
  return rise < 0 || rise > Math.ceil((number.index - previous.index) / 2);
}
