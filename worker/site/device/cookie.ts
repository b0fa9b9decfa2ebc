// The cookie that identifies a browser. It holds a random secret, which the host never stores: the
// name of the browser's object and the key to its credentials are both derived from it.

import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { randomText } from '../../host/secrets';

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
