// One request to a push service: encrypted as in RFC 8291, and signed as in RFC 8292 (VAPID).

import { encryptNotification } from '@block65/webcrypto-web-push';
import { sign } from 'hono/jwt';
import { encodeBase64Url } from 'hono/utils/encode';
import type { PushKey, PushMessage, Subscriber } from '../../../protocol/push';
import { logError } from '../../host/log';

const TIMEOUT_MS = 10_000;
const TOKEN_SECONDS = 12 * 3600;
/** Apple asks that a token be made at most once an hour. */
const TOKEN_REUSE_MS = 6 * 3_600_000;
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;
/** Microsoft's service throttles with 406. */
const THROTTLED = [406, 429];
/** How much of a refusal's body is logged. Services give their reason there. */
const REASON_LENGTH = 200;
/** How long a service keeps a message for a phone that is switched off. */
const KEEP_SECONDS = 3 * 24 * 3600;

export interface VapidKeys extends PushKey {
  privateKey: JsonWebKey;
}

export interface Subscription extends Subscriber {
  /** The site's origin, which the token gives as the sender's contact. */
  site: string;
}

/** A service worker that renews a subscription does not know the language, which then stays. */
export type NewSubscription = Omit<Subscription, 'language'> & Partial<Subscription>;

/** A signed VAPID token, as the value of `Authorization`. */
export interface Token {
  header: string;
  /** The service and the sender that it names. */
  parties: string;
  madeAt: number;
}

export interface SendResult {
  /** `gone`: the subscription has ended. `failed` may pass on another try, and `refused` will not. */
  outcome: 'sent' | 'gone' | 'failed' | 'refused';
  /** The service has asked for no request before this time. */
  notBefore?: number;
}

export async function generateKeys(): Promise<VapidKeys> {
  const { subtle } = crypto;
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256' };
  const pair = (await subtle.generateKey(algorithm, true, ['sign'])) as CryptoKeyPair;
  const point = (await subtle.exportKey('raw', pair.publicKey)) as ArrayBuffer;
  const jwk = (await subtle.exportKey('jwk', pair.privateKey)) as JsonWebKey;
  // Hono goes by the key's own `alg`, which workerd exports as `undefined`.
  return {
    publicKey: encodeBase64Url(point).replaceAll('=', ''),
    privateKey: { ...jwk, alg: 'ES256' },
  };
}

/**
 * `last` if it can be used again, or else a new one. Not the library's `vapidHeaders`, which refuses
 * the plain http of a service on loopback.
 */
export async function tokenFor(to: Subscription, keys: VapidKeys, last?: Token): Promise<Token> {
  const madeAt = Date.now();
  const aud = new URL(to.endpoint).origin;
  const parties = `${aud} ${to.site}`;
  if (last?.parties === parties && madeAt < last.madeAt + TOKEN_REUSE_MS) return last;
  const claims = { aud, sub: to.site, exp: Math.floor(madeAt / 1000) + TOKEN_SECONDS };
  const header = `vapid t=${await sign(claims, keys.privateKey, 'ES256')}, k=${keys.publicKey}`;
  return { header, parties, madeAt };
}

/** A service keeps only the last message of a topic. A hash fits any id into its 32 characters. */
async function topicOf(matchID: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(matchID));
  return encodeBase64Url(hash.slice(0, 24));
}

async function post(to: Subscription, token: Token, message: PushMessage): Promise<Response> {
  const plaintext = new TextEncoder().encode(JSON.stringify(message));
  return fetch(to.endpoint, {
    method: 'POST',
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: {
      Authorization: token.header,
      'Content-Encoding': 'aes128gcm',
      'Content-Type': 'application/octet-stream',
      TTL: `${KEEP_SECONDS}`,
      Topic: await topicOf(message.matchID),
      Urgency: message.silent ? 'normal' : 'high',
    },
    // Padding would fill the 4 kB that is the most any service takes, only to hide a short text's length.
    body: await encryptNotification({ ...to, expirationTime: null }, plaintext, { pad: false }),
  });
}

/** The time that `Retry-After` names, in seconds from now or as a date. */
function notBeforeOf({ headers }: Response): number | undefined {
  const value = headers.get('Retry-After') ?? '';
  const time = /^\d+$/.test(value) ? Date.now() + Number(value) * 1000 : Date.parse(value);
  return time ? Math.min(time, Date.now() + MAX_RETRY_AFTER_MS) : undefined;
}

/** Never throws. It logs a failure, but not the endpoint, which is the subscriber's secret. */
export async function send(
  to: Subscription,
  token: Token,
  message: PushMessage,
): Promise<SendResult> {
  const { host, pathname, search } = new URL(to.endpoint);
  const log = (what: string) => logError('push', message.matchID, `${host} ${what}`);
  const response = await post(to, token, message).catch((error) => {
    log(`was not reached: ${error}`);
  });
  if (!response) return { outcome: 'failed' };
  const { status } = response;
  const body = await response.text().catch(() => '');
  if (status < 300) return { outcome: 'sent' };
  if (status === 404 || status === 410) return { outcome: 'gone' };
  const reason = body.replaceAll(pathname + search, '/…').slice(0, REASON_LENGTH);
  log(`answered ${status} ${reason}`.trim());
  if (status < 500 && !THROTTLED.includes(status)) return { outcome: 'refused' };
  return { outcome: 'failed', notBefore: notBeforeOf(response) };
}
