// What `tavolo import` and the host's owner route say to each other.

import type { LogEntry, Server, State } from 'boardgame.io';

/** A call between Cloudflare's objects carries at most 32 MiB. */
export const MAX_IMPORT_BYTES = 30_000_000;

/** A match as a boardgame.io `StorageAPI` gives it. */
export interface StockMatch {
  metadata: Server.MatchData;
  state: State;
  /** Older stores have none. */
  initialState?: State;
  log?: LogEntry[];
}

export interface ImportReply {
  /** `present`: the host took this very copy before, and has left it as it is now. */
  outcome: 'imported' | 'present';
  /** The log does not replay to the stored state, so the host lacks the positions before that. */
  lacksPositions: boolean;
}
