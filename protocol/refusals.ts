// The host's no, as a client gets it: in a response's header, or in a frame.

import type { Problem } from '../games/traits';
import type { REMEDIES } from './remedies';

/** The header of a refused HTTP request that carries its code. */
export const CODE_HEADER = 'Tavolo-Code';

/** The header that carries the code of its `problem`, if it has one. */
export const PROBLEM_HEADER = 'Tavolo-Problem';

/** The header that makes a create or a join safe to send again. */
export const IDEMPOTENCY_HEADER = 'Idempotency-Key';

/** remedies.ts lists them all. */
export type RefusalCode = keyof typeof REMEDIES;

export interface Refusal {
  code: RefusalCode;
  /** The cause in English, for developers. A site shows its own words for `code`. */
  message: string;
  /** The socket is closed, and connecting again would only be refused again. */
  final: boolean;
  /** The game's own reason for refusing a move, or the host's more exact one. */
  problem?: Problem;
}

/** What a guest's credentials get once the maker has removed them. */
export const REMOVED = {
  code: 'bad-credentials',
  message: 'The maker of the table has removed this player',
  problem: { code: 'removed', message: 'Removed before the first move' },
} as const;
