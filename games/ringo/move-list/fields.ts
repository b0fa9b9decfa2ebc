/**
 * The `name: value` lines of a move list. A title can have that form too (`Round: 3`), so a line
 * counts as a field only if its label is a field's name, or looks like a typo for one.
 */

import { CHOICES, OPTION_NAMES } from '../setup';

export interface FieldText {
  /** The field's proper name, or the label as written if it is misspelt. */
  name: string;
  text: string;
}

const FIELD_NAMES = [...OPTION_NAMES, 'version', 'moves'];

/** What a decoder leaves in place of a character that it cannot read. */
const UNDECODED = '\uFFFD';

const PLAIN_FIELD = /^\uFFFD?([a-z][a-z _\uFFFD-]{0,31})[:=] ?(.*)$/;
/** Any label and any signs around a value that an option could have: `- legs 2`, `rigns: six`. */
const LOOSE_FIELD =
  /^(.{1,40}?)[^a-z\d]{0,8}((?<!\d)\d|\b(?:true|false|yes|no|on|off|two|four|five|six))[^a-z\d]*$/;
/** Two of a position's slashes, with a ring between them. */
const POSITION = /[ad.\uFFFD]\/[ad.\uFFFD]{3,9}\/[ad.\uFFFD]/;

/** The field on a normalised line, if it holds one. */
export function parseField(line: string): FieldText | undefined {
  const spaced = line.replace(/[ ,;|]+/g, ' ').trim();
  return parsePlainField(spaced) ?? parseLooseField(spaced);
}

export function holdsPosition(line: string): boolean {
  return POSITION.test(line);
}

function parsePlainField(line: string): FieldText | undefined {
  const [, label, value] = PLAIN_FIELD.exec(line) ?? [];
  if (!label) return undefined;
  const name = findName(label);
  if (holdsPosition(value)) return { name: name ?? label.trim(), text: restorePosition(value) };
  return name ? { name, text: value.replaceAll(UNDECODED, ' ').trim() } : undefined;
}

function parseLooseField(line: string): FieldText | undefined {
  const [, label, text] = LOOSE_FIELD.exec(line) ?? [];
  if (!label) return undefined;
  const name = findName(label);
  // Without its colon, a line such as `Position 3` or `Ringo 2` is more likely a title.
  if (!/[:=]/.test(line)) return name && name in CHOICES ? { name, text } : undefined;
  if (name) return { name, text };
  return FIELD_NAMES.some((known) => resembles(label, known)) ? { name: label, text } : undefined;
}

/**
 * In a position, an undecoded character was an ellipsis, unless it stands between the parts or
 * before a first ring that is complete without it. There it was a no-break space.
 */
function restorePosition(text: string): string {
  return text
    .replace(/[ \uFFFD](\d)[ \uFFFD]+([ad])\uFFFD*$/, ' $1 $2')
    .replaceAll(UNDECODED, '...')
    .replace(/^\.{3}(?=[ad.]{8}\/)/, '');
}

const withoutSigns = (label: string): string => label.replace(/[^a-z\d]/g, '');

function findName(label: string): string | undefined {
  const bare = withoutSigns(label);
  return FIELD_NAMES.find((name) => name.toLowerCase() === bare);
}

/** Whether a label has a word of the name (`leap`), its first five letters, or all but a few. */
function resembles(label: string, name: string): boolean {
  const typed = withoutSigns(label);
  const proper = name.toLowerCase();
  const typosAllowed = Math.floor(proper.length / 4);
  return (
    label.split(/[^a-z]+/).includes(proper) ||
    name.split(/(?=[A-Z])/).some((word) => word.toLowerCase() === typed) ||
    typed.startsWith(proper.slice(0, 5)) ||
    isWithinTypos(typed, proper, typosAllowed)
  );
}

/** A typo is a letter that is added, dropped, changed, or swapped with the next. */
function isWithinTypos(typed: string, proper: string, typos: number): boolean {
  if (typed === proper) return true;
  if (Math.abs(typed.length - proper.length) > typos) return false;
  const rest = (fromTyped: number, fromProper: number, left = typos - 1): boolean =>
    isWithinTypos(typed.slice(fromTyped), proper.slice(fromProper), left);
  if (typed[0] === proper[0]) return rest(1, 1, typos);
  if (typos === 0) return false;
  const swapped = typed[0] === proper[1] && typed[1] === proper[0];
  return rest(1, 0) || rest(0, 1) || rest(1, 1) || (swapped && rest(2, 2));
}
