// One request to a push service: encrypted as in RFC 8291, and signed as in RFC 8292 (VAPID).

import { encryptNotification } from '@block65/webcrypto-web-push';
import { sign } from 'hono/jwt';
import { encodeBase64Url } from 'hono/utils/encode';
import type { PushKey, PushMessage, Subscriber } from '../../../protocol/push';
import { logError } from '../../log';

const TIMEOUT_MS = 10_000;
const TOKEN_SECONDS = 12 * 3600;
/** How long a service keeps a message for a phone that is switched off. */
const KEEP_SECONDS = 3 * 24 * 3600;

export interface VapidKeys extends PushKey {
  privateKey: JsonWebKey;
}

export interface Subscription extends Subscriber {
  /** The site's origin, which the token gives as the sender's contact. */
  site: string;
}

/** `gone`: the subscription has ended. `failed` may pass on another try, and `refused` will not. */
export type Delivery = 'sent' | 'gone' | 'failed' | 'refused';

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

// Not the library's `vapidHeaders`, which refuses the plain http of a service on loopback.
async function authorization({ endpoint, site }: Subscription, keys: VapidKeys): Promise<string> {
  const exp = Math.floor(Date.now() / 1000) + TOKEN_SECONDS;
  const claims = { aud: new URL(endpoint).origin, sub: site, exp };
  return `vapid t=${await sign(claims, keys.privateKey, 'ES256')}, k=${keys.publicKey}`;
}

/** A service keeps only the last message of a topic. A hash fits any id into its 32 characters. */
async function topicOf(matchID: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(matchID));
  return encodeBase64Url(hash.slice(0, 24));
}

async function post(to: Subscription, keys: VapidKeys, message: PushMessage): Promise<number> {
  const plaintext = new TextEncoder().encode(JSON.stringify(message));
  const response = await fetch(to.endpoint, {
    method: 'POST',
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: {
      Authorization: await authorization(to, keys),
      'Content-Encoding': 'aes128gcm',
      'Content-Type': 'application/octet-stream',
      TTL: `${KEEP_SECONDS}`,
      Topic: await topicOf(message.matchID),
      Urgency: message.silent ? 'normal' : 'high',
    },
    // Padding would fill the 4 kB that is the most any service takes, only to hide a short text's length.
    body: await encryptNotification({ ...to, expirationTime: null }, plaintext, { pad: false }),
  });
  await response.body?.cancel();
  return response.status;
}

/** Never throws. It logs a failure, but not the endpoint, which is the subscriber's secret. */
export async function send(
  to: Subscription,
  keys: VapidKeys,
  message: PushMessage,
): Promise<Delivery> {
  const log = (what: string) =>
    logError('push', message.matchID, `${new URL(to.endpoint).host} ${what}`);
  const status = await post(to, keys, message).catch((error) => log(`was not reached: ${error}`));
  if (!status) return 'failed';
  if (status < 300) return 'sent';
  if (status === 404 || status === 410) return 'gone';
  log(`answered ${status}`);
  return status === 429 || status >= 500 ? 'failed' : 'refused';
}
