// Match ids, credentials and seeds: all that must be hard to guess.

const ALPHABET = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** 83 random bits, in letters and digits only so that chat apps keep a link whole. */
const ID_RANDOM_LENGTH = 14;

/** Random letters and digits. The default length holds 130 bits. */
export function randomText(length = 22): string {
  const numbers = crypto.getRandomValues(new Uint32Array(length));
  return Array.from(numbers, (number) => ALPHABET[number % ALPHABET.length]).join('');
}

function withChecksum(text: string): string {
  const base = ALPHABET.length;
  let sum = 1;
  for (const character of text) sum = (sum * 67 + character.charCodeAt(0)) % (base * base);
  return text + ALPHABET[Math.floor(sum / base)] + ALPHABET[sum % base];
}

export function newMatchID(): string {
  return withChecksum(randomText(ID_RANDOM_LENGTH));
}

/** An id ends in two check characters, so a mistyped or made-up one wakes no object. */
export function isMatchID(text: string): boolean {
  return /^[a-z\d]{16}$/i.test(text) && text === withChecksum(text.slice(0, ID_RANDOM_LENGTH));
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
