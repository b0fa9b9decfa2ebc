/**
 * Players' names. A name shows as something, cannot pass for a bot's or for one of the site's own
 * labels, and leaves the text around it alone. The host stores `storedName`. Older matches and
 * imported records hold unchecked names, so whatever shows one calls `shownName` or `isolatedName`.
 */

/** Line breaks, control characters, and symbols that are drawn as a blank. */
const BLANK = /[\p{Cc}\p{Zl}\p{Zp}\u2800\ufffc\u{13441}\u{13442}\u{1d159}]/gu;

/**
 * Invisible characters, which include Hangul fillers and bidi controls. The first group holds those
 * that spelling and emoji need: a flag's tags, the joiners and the variation selectors.
 */
const INVISIBLE =
  /(🏴[\u{e0061}-\u{e007a}]{4,6}\u{e007f}|\p{Join_C}|\p{VS}|\u180e)|[\p{DI}\p{Cf}\p{Cs}]/gu;

/** Marks that stack on one letter. Burmese, Tibetan and pointed Hebrew need up to four. */
const STACK = /([\p{Mn}\p{Me}\p{Join_C}\u180e]{4})[\p{Mn}\p{Me}\p{Join_C}\u180e]+/gu;

/** Marks with no letter before them, which would attach to the text before the name. */
const LOOSE_MARKS = /(?<=^|\s)[\p{M}\p{Cf}]+/gu;

/** The name without what is invisible or would disturb other text. It may come out empty. */
export function cleanName(name: string): string {
  return name
    .replace(BLANK, ' ')
    .replace(INVISIBLE, '$1')
    .replace(LOOSE_MARKS, '')
    .replace(STACK, '$1')
    .replace(/(\s)\s+/g, '$1')
    .trim();
}

/** Digits, small capitals and letters of other scripts that look like a letter of the labels. */
const LOOK_ALIKES: Record<string, string> = {
  a: 'аα',
  b: '8вьβʙᏴꓐ',
  e: '3еεᴇᎬꓰ',
  i: '1lіιıɪ',
  l: '1iіιӏʟᏞꓡ',
  o: '0оοօᴏꓳ',
  p: 'рρ',
  s: '5ѕ',
  t: '7тτᴛᎢꓔ',
  u: 'υս',
  v: 'ѵνᴠᏙꓦ',
  y: 'уγυ',
};

/** Tests a name against a pattern of letters, whatever its case, punctuation and look-alikes. */
function readsAs(name: string, pattern: string): boolean {
  const letters = name.normalize('NFKC').replace(/[^\p{L}\p{N}🤖]/gu, '');
  const loose = pattern.replace(/[a-z]/g, (letter) => `[${letter}${LOOK_ALIKES[letter] ?? ''}]`);
  return new RegExp(loose, 'iu').test(letters);
}

/** What the host and the site call a seated bot. Some letters look like the dot between the words. */
const BOT_NAME = '^bot.?(level|livello)';

/** What the site calls one of several bots, or a partner. */
const ONE_OF_BOTS = '^(partnerbot|botcompagno|bot[0-9]+).?(level|livello)';

/** What the site calls a bot of the ladder. */
const BOT_ON_STEP = '^(partnerbot|botcompagno|bot[0-9]*).?(step|gradino)[0-9]';

/** What else the site writes where a name may stand, and whatever suggests a bot. */
const LABEL = `${BOT_NAME}|${ONE_OF_BOTS}|${BOT_ON_STEP}|🤖|^((the|il)?bot[0-9]*|you|tu|freeseat|postolibero)$`;

/** Quotation marks show that somebody chose these words. A name gets them only once. */
function quoted(name: string): string {
  return /^“[^“”]*”$/.test(name) ? name : `“${name}”`;
}

/**
 * The name that the host keeps, or '' if nothing of it would show. A copy of a bot's name is quoted
 * and not refused, since a program that plays through the Lobby API may well choose one.
 */
export function storedName(name: string): string {
  const clean = cleanName(name);
  return readsAs(clean, BOT_NAME) ? quoted(clean) : clean;
}

/** A person's name as it is shown on its own. */
export function shownName(name: string): string {
  const clean = cleanName(name) || '?';
  return readsAs(clean, LABEL) ? quoted(clean) : clean;
}

/**
 * A person's name as it goes into a sentence: between Unicode's isolates FSI and PDI, so that a
 * right-to-left name does not reorder the words around it.
 */
export function isolatedName(name: string): string {
  return `\u2068${shownName(name)}\u2069`;
}
