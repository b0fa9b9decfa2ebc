/**
 * A progress file, left with the site for a few minutes. The link's fragment holds a random secret,
 * which no server gets. The file's id there and the key that encrypts it are both hashes of it.
 */
import { TRANSFER_LIMITS, TRANSFERS_PATH } from '../../protocol/transfer';
import { refusalOf, withRetries } from '../transport/request';

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** The largest file that a link holds. */
export const MAX_LINKED_BYTES = TRANSFER_LIMITS.bytes - IV_BYTES - TAG_BYTES;

/** Enough for a full link on a slow connection. */
const TIMEOUT_MS = 60_000;

/** Plain http has no WebCrypto. */
export const canUseLinks = (): boolean => crypto.subtle !== undefined;

const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

async function derive(secret: string): Promise<{ path: string; key: CryptoKey }> {
  const hash = (label: string) =>
    crypto.subtle.digest('SHA-256', new TextEncoder().encode(`${label}:${secret}`));
  const [id, key] = await Promise.all([hash('id'), hash('key')]);
  return {
    path: `${TRANSFERS_PATH}/${hex(new Uint8Array(id, 0, 16))}`,
    key: await crypto.subtle.importKey('raw', key, 'AES-GCM', false, ['encrypt', 'decrypt']),
  };
}

/** Both requests are safe to repeat. */
function send(path: string, init?: RequestInit): Promise<ArrayBuffer> {
  return withRetries(async () => {
    const response = await fetch(path, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw refusalOf(response);
    return response.arrayBuffer();
  });
}

/** Gives the link's secret. */
export async function upload(file: Blob): Promise<string> {
  const secret = hex(crypto.getRandomValues(new Uint8Array(16)));
  const { path, key } = await derive(secret);
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const data = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, await file.arrayBuffer());
  await send(path, { method: 'PUT', body: new Blob([iv, data]) });
  return secret;
}

/** Nothing if the bytes have been altered. Rejects if the site does not give them. */
export async function retrieve(secret: string): Promise<Blob | undefined> {
  const { path, key } = await derive(secret);
  const body = await send(path);
  const [iv, data] = [body.slice(0, IV_BYTES), body.slice(IV_BYTES)];
  return crypto.subtle.decrypt({ name: 'AES-GCM', iv }, key, data).then(
    (plain) => new Blob([plain]),
    () => undefined,
  );
}
