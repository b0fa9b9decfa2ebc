// The errors that the host throws. Each entry point catches them, and tells the client with
// `toRefusalInfo` in log.ts.

import type { PlayerID } from 'boardgame.io';
import type { Problem } from '../../games/traits';
import type { RefusalCode } from '../../protocol/refusals';

/** Why something was refused, before that becomes an HTTP response or a frame. */
export interface RefusalInfo {
  code: RefusalCode;
  message: string;
  problem?: Problem;
  /** Set where the stock server's HTTP status is not the usual one for the code. */
  status?: number;
  /** Seconds until a rate allows one more, where that can be over a minute. */
  retryAfter?: number;
}

/** `cause` stays on the host. */
type RefusedOptions = Pick<RefusalInfo, 'problem' | 'status' | 'retryAfter'> & ErrorOptions;

/** Thrown for input that the host will not take. Nothing has changed when it is. */
export class Refused extends Error {
  readonly info: RefusalInfo;

  constructor(code: RefusalCode, message: string, { cause, ...more }: RefusedOptions = {}) {
    super(message, { cause });
    this.info = { code, message, ...more };
  }
}

/** The game's own code has failed, in its setup or at a play. `withGameLogging` logs the `cause`. */
export class GameFault extends Refused {
  readonly at: { move: string; seat: PlayerID; stateID: number } | undefined;

  constructor(message: string, cause: unknown, at?: GameFault['at']) {
    super(at ? 'game-failed' : 'bad-setup', message, { cause });
    this.at = at;
  }
}

/** A fault of the host's that trying again will not mend. It is logged, and the client is told it. */
export class LastingFault extends Error {}

/** A game's `playerView` has thrown `cause` for a seat, or for spectators. */
export class ViewFault extends Error {
  readonly viewer: PlayerID | null;

  constructor(viewer: PlayerID | null, cause: unknown) {
    const whom = viewer === null ? 'spectators, whose playerID is null' : `seat ${viewer}`;
    super(`The game's playerView fails for ${whom}`, { cause });
    this.viewer = viewer;
  }
}

export function matchNotFound(matchID: string): Refused {
  return new Refused('match-not-found', `Match ${matchID} not found`);
}
