/**
 * Splits the text of a move list into fields and moves, without knowing the rules.
 *
 * Only lines before the first move, or after a code fence, can be skipped as titles, and only if
 * nothing in them looks like a move. Any other word that is not understood is passed on, for the
 * parser to refuse. Every pattern here must take linear time, since the text can be hostile.
 *
 * Text saved in a legacy encoding arrives with U+FFFD for each dash, ellipsis or no-break space.
 * So that character serves both as the sign within a move and as a space between moves.
 */

import { CASTLE } from '../cells';
import { holdsPosition, parseField, type FieldText } from './fields';
import { isResult } from './result';

/** Lines count from 1. */
export type Field = FieldText & { line: number };

/** A word that stands where a move should. */
export interface MoveToken {
  text: string;
  line: number;
  /** Absent if the word is not a move. */
  cells?: { from: string; to: string };
  /** The move number written just before it. */
  number?: number;
  /** The leg that a heading just before it names. */
  leg?: number;
}

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const CODE_FENCE = /^(```+|~~~+) ?[a-z]*$/;
const LEG_HEADING = /^[ ,;|\uFFFD]*(?:leg|manche)[ ,;|\uFFFD]?([12])\b:?/;

/** Two cells with any sign between them, or none. A space alone is not a sign. */
const MOVE = /(?<from>[a-z]\d|o)(?! [a-z]\d| [o0])[^a-wyz\d]*(?<to>[a-z]\d|o|0)(?![a-z\d])/;
const RESULT = /(?<=^|[ ,;|\uFFFD])(?:1[/⁄]2|[01])[-:\uFFFD](?:1[/⁄]2|[01])(?![a-z\d])/;
const NUMBER = /(?<number>\d+)(?:(?<dot>[.):]+)(?!\d)|(?=[ ,;|\uFFFD]|$))/;
/** Bullets and annotations too, but no opening bracket: the moves of an aside were not played. */
const SEPARATOR = /[ ,;|\uFFFD.:)!?+*•>`-]+/;
const OTHER_WORD = /(?<word>[^ ,;|]+)/;
const TOKEN = new RegExp(
  [MOVE, RESULT, NUMBER, SEPARATOR, OTHER_WORD].map(({ source }) => source).join('|'),
  'g',
);

export function scanMoveList(text: string): { fields: Field[]; tokens: MoveToken[] } {
  const fields: Field[] = [];
  const tokens: MoveToken[] = [];
  let amongMoves = false;
  /** What has been read since the last move, and applies to the next. */
  let pending: Pick<MoveToken, 'number' | 'leg'> = {};

  function addTokens(content: string, line: number): void {
    amongMoves = true;
    const firstWordAt = content.search(/[a-z\d]/);
    for (const { 0: written, groups = {}, index } of content.matchAll(TOKEN)) {
      const { from, to, number, dot, word } = groups;
      // A bare number further along a line is something else, such as the time taken.
      if (number && (dot || index === firstWordAt)) pending.number = Number(number);
      if (!from && !word) continue;
      const cells = from ? { from, to: to === '0' ? CASTLE : to } : undefined;
      tokens.push({ text: written, line, cells, ...pending });
      pending = {};
    }
  }

  for (const [index, raw] of text.split(LINE_BREAK).entries()) {
    const line = index + 1;
    const normalised = withoutComment(normalise(raw), amongMoves);
    const [heading = '', leg] = LEG_HEADING.exec(normalised) ?? [];
    if (leg) pending = { leg: Number(leg) };
    const content = normalised.slice(heading.length).trim();
    const field = isResult(content) ? { name: 'result', text: content } : parseField(content);

    if (CODE_FENCE.test(content)) amongMoves = false;
    else if (field && !looksLikeMoves(field.text)) fields.push({ ...field, line });
    else if (field?.name === 'moves') addTokens(content.replace(/^[^:=]*[:=]/, ''), line);
    else if (amongMoves || looksLikeMoves(content) || holdsPosition(content)) {
      addTokens(content, line);
    }
  }
  return { fields, tokens };
}

/** Lower case, with plain dashes and single spaces, and no quote or invisible character. */
function normalise(line: string): string {
  return (
    line
      // In short runs, because `normalize` takes quadratic time over a run of combining marks.
      .replace(/\P{ASCII}{1,32}/gu, (run) => run.normalize('NFKC'))
      .toLowerCase()
      .replace(/(?<=(?:^|[ .])[a-h]\d)#(?=[a-h]\d|o\b)/g, '-')
      .replace(/[\p{Cf}"'“”‘’]|\p{Cc}(?<!\t)/gu, '')
      .replace(/[\p{Pd}−→]+>?/gu, '-')
      .replace(/[×✕]/g, 'x')
      .replace(/\s+/g, ' ')
      .trim()
  );
}

/** What follows the `#` of a move number. `# 2. c5-c4` is a line that was commented out. */
const HASH_NUMBER = /^(?:(\d+)|(?: (\d+)(?![.\d])))[.):]*(.*)$/;
/** A title with a number, which may have moves after it: `game #3`, `game #3, al v bo:`. */
const NUMBERED_TITLE = /^[^#\d:=]+# ?\d+(?![.\d])(?:[^#:\d]*:)?/;

/** A `#` starts a comment, unless it is a number sign with moves after it: `#2 c5-c4`. */
function withoutComment(line: string, amongMoves: boolean): string {
  const plain = line.replace(/^(leg|manche) ?#(?=[12]\b)/, '$1 ');
  const untitled = plain.replace(NUMBERED_TITLE, '');
  const dropsTitle = !amongMoves && startsWithMoves(untitled.split('#')[0]);
  const [first, ...parts] = (dropsTitle ? untitled : plain).split('#');
  const kept = [first];
  for (const part of parts) {
    const [, attached, spaced, rest] = HASH_NUMBER.exec(part) ?? [];
    if (!rest || !startsWithMoves(rest)) break;
    kept.push(`${attached ?? spaced}.`, rest);
  }
  return kept.join(' ').replace(/ +/g, ' ').trim();
}

/** Whether a text is moves, and not a remark on one such as `c5-c4 was better`. */
function startsWithMoves(text: string): boolean {
  const wordAt = text.search(REAL_WORD);
  if (wordAt < 0) return looksLikeMoves(text);
  return (text.slice(0, wordAt).match(/[a-h]\d/g)?.length ?? 0) >= 4;
}

const MOVE_LIKE = [
  // The line starts with a cell and goes on like a move, or ends there: `1. b5-`, `b5 b4`.
  /^(\d+[.)]* ?)?[a-z]\d( ?[-x]|[a-z]\d|$| [a-z]\d)/,
  // A move anywhere, even with a stray character at an end: `see b5>b4`, `bb5-b4`. Not `A1/B2`.
  /(?<![a-z\d]{2})[a-h]\d ?([^ a-z\d/&+]{1,3}|x) ?([a-h]\d(?![a-z\d]{2})|[o0]\b)/,
  // A move with no sign, as a word of its own: `b5b4`.
  /(^|[ .)\uFFFD])[a-h]\d([a-h]\d|o|0)\b/,
];
const CELL_LIKE = /\b([a-h]\d|\d[a-h])\b/g;
const REAL_WORD = /\p{L}[\p{L}\uFFFD]{2}/u;
/**
 * A move number, and then a word with a digit or a sign in it: `1. bS-bA`, but not `1. Al v Bo`.
 */
const NUMBERED_MOVE = /^\d+[.)]+ ?([a-z]+\d|[a-z]*[^a-z\d .)])/;

/** Whether a line is meant as moves, however badly typed, and so must not be skipped as a title. */
function looksLikeMoves(line: string): boolean {
  const spaced = line.replace(/[ ,;|]+/g, ' ').trim();
  if (MOVE_LIKE.some((pattern) => pattern.test(spaced))) return true;
  const cellCount = spaced.match(CELL_LIKE)?.length ?? 0;
  // A title may start with a number or name a room, but it has real words: `1. Runde, Tisch A4`.
  if (REAL_WORD.test(spaced)) return cellCount >= 4;
  return cellCount >= 2 || NUMBERED_MOVE.test(spaced);
}
