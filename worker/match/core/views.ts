// Keeps a game's secrets: every state and log entry that leaves the host passes through `viewOf`.

import type { PlayerID } from 'boardgame.io';
import { asJson } from '../../../protocol/json';
import type { HostedGame } from '../../hosted-game';
import { ViewFault } from '../../refused';
import type { StoredStep } from './model';

/** A seat, or `null` for a spectator. */
export type Viewer = PlayerID | null;

type StateAndLog = Pick<StoredStep, 'state' | 'log'>;

/**
 * A state and log entries as `viewer` may see them, after `playerView` and `redact`. Throws
 * `ViewFault` if the game fails at that.
 */
export function viewOf(game: HostedGame, { state, log }: StateAndLog, viewer: Viewer): StateAndLog {
  try {
    const { args } = game.filter(viewer, {
      type: 'update',
      args: ['', { ...state, deltalog: log }],
    });
    const [, seenState, seenLog] = args as [string, StoredStep['state'], StoredStep['log']];
    // A game's own `playerView` may return what JSON cannot hold, and deltas are between JSON values.
    return { state: game.hasSecrets ? asJson(seenState) : seenState, log: seenLog };
  } catch (error) {
    throw new ViewFault(viewer, error);
  }
}

/** Whether every seat and spectator gets the same view of these steps. */
export function looksTheSameToAll(game: HostedGame, steps: Pick<StoredStep, 'log'>[]): boolean {
  return !game.hasSecrets && steps.every(({ log }) => log.every((entry) => !entry.redact));
}
