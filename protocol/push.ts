// Web Push: what a browser gives the site to be notified, and what the site then sends it.

import * as v from 'valibot';
import type { MatchSummary } from './device';

export const PUSH_PATH = '/api/device/push';

const base64url = (pattern: RegExp, what: string) =>
  v.pipe(v.string('must be text'), v.regex(pattern, `must be ${what}, in base64url`));

/** A browser's `PushSubscription`, and the language in which to write to it, by default the last. */
export const subscriberSchema = v.object(
  {
    endpoint: v.pipe(
      v.string('must be text'),
      v.maxLength(2048, 'is too long'),
      v.url('must be a URL'),
    ),
    keys: v.object(
      {
        p256dh: base64url(/^B[\w-]{86}=?$/, 'an uncompressed P-256 point'),
        auth: base64url(/^[\w-]{22}(==)?$/, '16 bytes'),
      },
      'must be an object',
    ),
    language: v.optional(v.picklist(['en', 'it'], 'must be "en" or "it"')),
  },
  'must be an object',
);

export type Subscriber = Required<v.InferOutput<typeof subscriberSchema>>;

/** The key to subscribe with, in base64url. Each device has its own. */
export interface PushKey {
  publicKey: string;
}

/** What a push holds. A service worker of an earlier release may read it, so it only gains fields. */
export interface PushMessage {
  /** A match has one notification at a time: a new one replaces the last. */
  matchID: string;
  title: string;
  body: string;
  language: Subscriber['language'];
  /** Whether to show it without sound or vibration. */
  silent: boolean;
  /** The number for the app's badge. */
  waitingTurns: number;
}

/** What a tab tells the service worker, so that a tap on a notification can find it. */
export interface TabMessage {
  /** The id of the match that the tab shows. */
  showing: string | null;
}

export function isWaitingTurn({ status, yourTurn }: MatchSummary): boolean {
  return status === 'playing' && yourTurn !== undefined;
}
