import type { Parsed } from '../parse';
import type { Problem } from '../traits';
import { CASTLE } from './cells';
import { findMove, play, startMatch, type MoveProblem } from './match';
import { excerpt, makeMove } from './notation';
import type { RingoMove } from './rules';
import {
  makeSetup,
  OPTION_NAMES,
  parseSetup,
  type Options,
  type RingoSetup,
  type SetupProblem,
} from './setup';

const VERSION = 1;

/** In characters: room for the longest fair match that the rules allow from the usual start. */
export const MOVE_LIST_LIMIT = 200_000;

/** `line` and `move` count from 1, and `move` counts both sides' moves through both legs. */
export type MoveListProblem =
  | Problem<'too-long' | 'no-moves'>
  | (Problem<'newer-version'> & { line: number; found: string })
  | (Problem<'unreadable' | 'cut-off'> & { line: number; move: number; found: string })
  | (Problem<'illegal-move'> & { line: number; move: number; found: string; cause: MoveProblem })
  | (Problem<'bad-setup'> & { line: number; cause: SetupProblem });

export interface MoveList {
  setupData: RingoSetup;
  moves: RingoMove[];
}

/** A title, the options that are not defaults, and a numbered line for each pair of moves. */
export function makeMoveList(options: Options, moves: RingoMove[]): string {
  const fields = { version: VERSION, moves: moves.length, ...makeSetup(options) };
  const lines = ['Ringo', ...Object.entries(fields).map(([name, value]) => `${name}: ${value}`)];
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
  return `${lines.join('\n')}\n`;
}

/** Reads a list as people type or save it, and plays every move to check it. */
export function parseMoveList(text: string): Parsed<MoveList, MoveListProblem> {
  if (text.length > MOVE_LIST_LIMIT) {
    const message = `A move list holds at most ${MOVE_LIST_LIMIT} characters`;
    return { error: { code: 'too-long', message } };
  }
  const { fields, words } = scan(text);
  const version = fields.get('version');
  if (version && Number(version.text) > VERSION) {
    const { line } = version;
    const found = excerpt(version.text);
    const message = `Line ${line}: version ${found} is newer than this reader's, ${VERSION}`;
    return { error: { code: 'newer-version', message, line, found } };
  }
  const options = readOptions(fields);
  if ('error' in options) return options;
  const moves = readMoves(options.value, words);
  if ('error' in moves) return moves;

  const count = moves.value.length;
  const promised = fields.get('moves');
  if (promised && Number(promised.text) > count) {
    return cutOff(words.at(-1) ?? promised, count + 1);
  }
  if (count === 0 && !promised && !fields.has('position')) {
    return { error: { code: 'no-moves', message: 'The text holds no move such as b5-b4' } };
  }
  return { value: { setupData: makeSetup(options.value), moves: moves.value } };
}

interface Word {
  text: string;
  line: number;
}

const FIELD_NAMES = [...OPTION_NAMES, 'version', 'moves'];
const FIELD = /^([a-z][a-z _-]{0,30}?) ?[:=] ?(.+?)[ ,;]?$/;
/** What marks a misspelt option, where any other `name: text` is a title. */
const OPTION_VALUE = /^(\d|true|false|[ad./]{8,} .*)$/;
const LEG_HEADING = /^(leg|manche) ?[12]\b:?/;
const STARTS_MOVES = /^(\d+[.)]* ?)?[a-z]\d( ?[-x]|[a-z]\d|$| [a-z]\d)|\b[a-h]\d[-x]([a-h]\d|o)\b/;
const MOVE = /^([a-z]\d|o)[-x:]?([a-z]\d|o|0)[.!?+]*$/;
const START_OF_MOVE = /^[a-h](\d[-x]?[a-h]?)?$/;
/** Move numbers, bullets and results. */
const FILLER = /^(\d*[.):]*|[-*•]|[01]-[01]|1⁄2-1⁄2|1\/2-1\/2)$/;

/** Sorts the text into `name: value` fields and the words that should be moves. */
function scan(text: string): { fields: Map<string, Word>; words: Word[] } {
  const fields = new Map<string, Word>();
  const words: Word[] = [];
  for (const [index, raw] of text.split(/\r\n|[\n\r\u2028\u2029]/).entries()) {
    const line = index + 1;
    const content = tidy(raw).replace(LEG_HEADING, '').trim();
    const [, label = '', value = ''] = FIELD.exec(content) ?? [];
    const name = FIELD_NAMES.find((known) => known.toLowerCase() === label.replace(/[ _-]/g, ''));
    const listsMoves = STARTS_MOVES.test(value);
    if (label && !listsMoves && (name || OPTION_VALUE.test(value))) {
      fields.set(name ?? label, { text: value, line });
    } else if (words.length > 0 || STARTS_MOVES.test(content)) {
      for (const word of splitMoves(name === 'moves' ? value : content)) {
        words.push({ text: word, line });
      }
    }
  }
  return { fields, words };
}

function tidy(line: string): string {
  return line
    .normalize('NFKC')
    .toLowerCase()
    .replace(/#.*|[\p{Cf}"'“”‘’]|\p{Cc}(?<!\t)/gu, '')
    .replace(/[\p{Pd}−→]+>?/gu, '-')
    .replace(/[×✕]/g, 'x')
    .replace(/[\s,;|]+/g, ' ')
    .trim();
}

function splitMoves(content: string): string[] {
  return content
    .replace(/([a-z]\d) ?([-x]) ?(?=[a-z0])/g, '$1$2')
    .replace(/\b\d+[.)]+(?=[a-z])/g, '')
    .split(' ')
    .filter((word) => !FILLER.test(word));
}

function readOptions(fields: Map<string, Word>): Parsed<Options, MoveListProblem> {
  const setupData = Object.fromEntries(
    [...fields]
      .filter(([name]) => name !== 'version' && name !== 'moves')
      .map(([name, { text }]) => [
        name,
        /^([1-9]|true|false)$/.test(text) ? JSON.parse(text) : text,
      ]),
  );
  const parsed = parseSetup(setupData);
  if ('value' in parsed) return parsed;
  const cause = parsed.error;
  const line = fields.get(('field' in cause && cause.field) || 'position')?.line ?? 1;
  return { error: { code: 'bad-setup', message: `Line ${line}: ${cause.message}`, line, cause } };
}

function readMoves(options: Options, words: Word[]): Parsed<RingoMove[], MoveListProblem> {
  const moves: RingoMove[] = [];
  let G = startMatch(options);
  for (const word of words) {
    const place = { line: word.line, move: moves.length + 1, found: excerpt(word.text) };
    const where = `Line ${place.line}, move ${place.move}: "${place.found}"`;
    const [, from, to] = MOVE.exec(word.text) ?? [];
    if (!from) {
      if (word === words.at(-1) && START_OF_MOVE.test(word.text)) return cutOff(word, place.move);
      const message = `${where} is not a move such as b5-b4`;
      return { error: { code: 'unreadable', message, ...place } };
    }
    const move = findMove(G, from, to === '0' ? CASTLE : to);
    if ('code' in move) {
      const message = `${where} is illegal: ${move.message}`;
      return { error: { code: 'illegal-move', message, ...place, cause: move } };
    }
    moves.push(move);
    G = play(G, move);
  }
  return { value: moves };
}

function cutOff({ line, text }: Word, move: number): { error: MoveListProblem } {
  const message = `Line ${line}: the list is cut off at move ${move}`;
  return { error: { code: 'cut-off', message, line, move, found: excerpt(text) } };
}
