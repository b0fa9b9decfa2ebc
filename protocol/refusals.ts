import type { Problem } from '../games/traits';

/** The header of a refused HTTP request that carries its code. */
export const CODE_HEADER = 'Tavolo-Code';

/** The header that makes a create or a join safe to send again. */
export const IDEMPOTENCY_HEADER = 'Idempotency-Key';

export type RefusalCode =
  // Any request or message
  | 'malformed'
  | 'too-large'
  | 'too-deep'
  | 'unavailable'
  | 'too-many-requests'
  | 'allowance-spent'
  | 'route-not-found'
  | 'game-not-found'
  | 'match-not-found'
  | 'bad-credentials'
  | 'bad-secret'
  | 'game-failed'
  | 'unsupported'
  // Making and joining a match
  | 'bad-player-count'
  | 'bad-setup'
  | 'bad-clock'
  | 'bad-bot'
  | 'too-many-matches'
  | 'too-many-tables'
  | 'name-required'
  | 'name-too-long'
  | 'seat-not-found'
  | 'seat-taken'
  | 'match-full'
  | 'create-refused'
  | 'join-refused'
  // Holding a socket
  | 'outdated-protocol'
  | 'origin-not-allowed'
  | 'match-expired'
  | 'too-many-spectators'
  | 'match-busy'
  | 'replaced'
  | 'too-many-messages'
  | 'offline'
  // Moving
  | 'not-seated'
  | 'not-your-turn'
  | 'stale-state'
  | 'unknown-move'
  | 'invalid-move'
  | 'too-many-moves'
  | 'match-over'
  // At the table
  | 'not-started'
  | 'not-allowed'
  | 'offered-lately'
  | 'no-offer'
  | 'chat-too-long';

export interface Refusal {
  code: RefusalCode;
  /** The cause in English, for developers. A site shows its own words for `code`. */
  message: string;
  /** The socket is closed, and connecting again would only be refused again. */
  final: boolean;
  /** The game's own reason for refusing a move. */
  problem?: Problem;
}
