// Match ids, credentials and seeds: all that must be hard to guess.

const ALPHABET = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** 83 random bits, in letters and digits only so that chat apps keep a link whole. */
const ID_RANDOM_LENGTH = 14;

const SECRET_LENGTH = 22;

function toLetters(numbers: Iterable<number>): string {
  return Array.from(numbers, (number) => ALPHABET[number % ALPHABET.length]).join('');
}

/** Random letters and digits. The default length holds 130 bits. */
export function randomText(length = SECRET_LENGTH): string {
  return toLetters(crypto.getRandomValues(new Uint32Array(length)));
}

/**
 * Like `randomText`, but the same for the same idempotency key and purpose. So a request that is
 * repeated finds what the first one made, and the host need not store the key.
 */
export async function secretFor(key: string | undefined, ...purpose: string[]): Promise<string> {
  if (key === undefined) return randomText();
  const input = new TextEncoder().encode(JSON.stringify([...purpose, key]));
  const numbers = new Uint16Array(await crypto.subtle.digest('SHA-512', input));
  return toLetters(numbers.subarray(0, SECRET_LENGTH));
}

function withChecksum(text: string): string {
  const base = ALPHABET.length;
  let sum = 1;
  for (const character of text) sum = (sum * 67 + character.charCodeAt(0)) % (base * base);
  return text + ALPHABET[Math.floor(sum / base)] + ALPHABET[sum % base];
}

export function toMatchID(secret: string): string {
  return withChecksum(secret.slice(0, ID_RANDOM_LENGTH));
}

const OWN_FORM = /^[a-z\d]{16}$/i;

/** Whether the host has made this id, which then ends in two check characters. */
export function isMatchID(text: string): boolean {
  return OWN_FORM.test(text) && text === withChecksum(text.slice(0, ID_RANDOM_LENGTH));
}

/**
 * Whether a match may have this id, which may have been imported. Names with a slash are the host's
 * own. Where nobody else chooses ids, a mistyped one of the host's fails its check and wakes no object.
 */
export function isPossibleID(text: string, host: { permissive: boolean; uuid?: unknown }): boolean {
  if (OWN_FORM.test(text) && !host.permissive && !host.uuid) return isMatchID(text);
  return /^[^\p{C}/]{1,128}$/u.test(text);
}

/**
 * Only this hash is stored and compared, so neither storage nor timing reveals the credentials.
 * They are long and random, so a fast hash without salt is enough.
 */
export async function hashCredentials(credentials: unknown): Promise<string | undefined> {
  if (typeof credentials !== 'string') return undefined;
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(credentials));
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}
