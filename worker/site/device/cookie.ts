// The cookie that identifies a browser. It holds a random secret, which the host never stores: the
// name of the browser's object and the key to its credentials are both derived from it, so
// storage alone reveals no credentials.

import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { decodeBase64, encodeBase64 } from 'hono/utils/encode';
import { randomText, secretFor } from '../../host/secrets';

const NAME = 'tavolo-device';
const SECRET_LENGTH = 32;
const SECRET = new RegExp(`^[a-z\\d]{${SECRET_LENGTH}}$`, 'i');

/** The longest that browsers keep a cookie. */
const MAX_AGE_SECONDS = 400 * 86_400;

/**
 * `__Host-` makes the cookie `Secure`, and keeps other subdomains from setting it. Browsers refuse
 * such a cookie over plain http, which is how a home network is served.
 */
function prefixFor({ req }: Context): 'host' | undefined {
  const secure = req.url.startsWith('https:') || req.header('X-Forwarded-Proto') === 'https';
  return secure ? 'host' : undefined;
}

/** Nothing if the cookie is missing, or is not one that this site could have set. */
export function readSecret(c: Context): string | undefined {
  const secret = getCookie(c, NAME, prefixFor(c));
  return secret !== undefined && SECRET.test(secret) ? secret : undefined;
}

/** Renews the cookie or, without a secret, sets a new one. Returns the secret. */
export function writeSecret(c: Context, secret = randomText(SECRET_LENGTH)): string {
  setCookie(c, NAME, secret, {
    prefix: prefixFor(c),
    httpOnly: true,
    sameSite: 'Strict',
    maxAge: MAX_AGE_SECONDS,
  });
  return secret;
}

const IV_BYTES = 12;

const utf8 = (text: string) => new TextEncoder().encode(text);

export interface DeviceKeys {
  deviceID: string;
  sealingKey: CryptoKey;
}

/** The secret is long and random, so a labelled hash of it is enough for each. */
export async function deriveKeys(secret: string): Promise<DeviceKeys> {
  const derive = (label: string) => crypto.subtle.digest('SHA-256', utf8(`${label}:${secret}`));
  const [id, key] = await Promise.all([derive('id'), derive('key')]);
  return {
    deviceID: encodeBase64(id),
    sealingKey: await crypto.subtle.importKey('raw', key, 'AES-GCM', false, ['encrypt', 'decrypt']),
  };
}

export async function seal({ sealingKey }: DeviceKeys, credentials: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const data = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, sealingKey, utf8(credentials));
  return encodeBase64(Uint8Array.of(...iv, ...new Uint8Array(data)).buffer);
}

/**
 * The sealed form of `secretFor(secret, purpose)`, made without the cookie. So a club can give a
 * browser its next seat while that browser is away.
 */
export function sealedFor(sealedSecret: string, purpose: string): string {
  return `${sealedSecret} ${purpose}`;
}

export async function unseal({ sealingKey }: DeviceKeys, sealed: string): Promise<string> {
  const [base64, purpose] = sealed.split(' ');
  const bytes = decodeBase64(base64);
  const [iv, data] = [bytes.subarray(0, IV_BYTES), bytes.subarray(IV_BYTES)];
  const plain = await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, sealingKey, data);
  const secret = new TextDecoder().decode(plain);
  return purpose ? secretFor(secret, purpose) : secret;
}
