import type { Problem } from '../games/traits';
import type { RefusalCode } from '../protocol/refusals';
import { logError } from './log';

export interface Grounds {
  code: RefusalCode;
  message: string;
  problem?: Problem;
  /** Set where the stock server's HTTP status is not the usual one for the code. */
  status?: number;
}

/** Thrown for input that the host will not take. Nothing has changed when it is. */
export class Refused extends Error {
  readonly grounds: Grounds;

  constructor(code: RefusalCode, message: string, more?: Pick<Grounds, 'problem' | 'status'>) {
    super(message);
    this.grounds = { code, message, ...more };
  }
}

export function matchNotFound(matchID: string): Refused {
  return new Refused('match-not-found', `Match ${matchID} not found`);
}

/** Any other error is the host's own fault: it is logged, and its text stays private. */
export function groundsOf(error: unknown, event: string, matchID?: string): Grounds {
  if (error instanceof Refused) return error.grounds;
  logError(event, matchID, error);
  return { code: 'unavailable', message: 'The host could not do that. Try again.' };
}

/** How a result crosses between objects, where a thrown error would lose its fields. */
export type Reply<Value> = { value: Value } | { grounds: Grounds };

export async function unwrap<Value>(pending: Promise<Reply<Value>>): Promise<Value> {
  const reply = await pending;
  if ('value' in reply) return reply.value;
  const { code, message, ...more } = reply.grounds;
  throw new Refused(code, message, more);
}
