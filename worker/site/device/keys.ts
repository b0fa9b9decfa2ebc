// What a cookie's secret gives: the device's id, and the key that seals its credentials. The id is
// stored and the key is not, so storage alone reveals no credentials.

import { decodeBase64, encodeBase64 } from 'hono/utils/encode';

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

export async function unseal({ sealingKey }: DeviceKeys, sealed: string): Promise<string> {
  const bytes = decodeBase64(sealed);
  const [iv, data] = [bytes.subarray(0, IV_BYTES), bytes.subarray(IV_BYTES)];
  const credentials = await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, sealingKey, data);
  return new TextDecoder().decode(credentials);
}
