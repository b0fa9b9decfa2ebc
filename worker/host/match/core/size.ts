// The limits on how large a step and a match may grow.

import type { State } from 'boardgame.io';
import { byteLength } from '../../../../protocol/json';
import type { Limits } from '../../../../protocol/limits';
import { Refused } from '../../refused';
import type { MatchSize, MatchState } from './model';
import type { StateAndLog } from './views';

/**
 * A copy of a state and its new log entries, exactly as storage keeps them, without the undo and redo
 * stacks that a step's `link` replaces. Throws `Refused` if they are too large.
 */
export function toStored(made: State, { stepBytes }: Limits): StateAndLog {
  const state = { ...made, deltalog: undefined, transients: undefined, _undo: [], _redo: [] };
  let json: string;
  try {
    json = JSON.stringify({ state, log: made.deltalog ?? [] });
  } catch (cause) {
    throw new Refused('game-failed', 'The game made a state that is not JSON', { cause });
  }
  if (byteLength(json) <= stepBytes) return JSON.parse(json);
  throw new Refused('too-large', `A state and its move may have at most ${stepBytes} bytes`);
}

/** The refusal of any further play, if the match has reached a limit. */
export function refusalIfFull(
  { step }: MatchState,
  size: MatchSize,
  { movesPerMatch, logBytes, matchBytes }: Limits,
): Refused | undefined {
  const limit = [
    step.state._stateID >= movesPerMatch && `${movesPerMatch} moves`,
    size.logBytes >= logBytes && `${logBytes} bytes of log`,
    size.matchBytes >= matchBytes && `${matchBytes} bytes`,
  ].find(Boolean);
  if (!limit || step.state.ctx.gameover !== undefined) return undefined;
  return new Refused('too-many-moves', `The match has reached its limit of ${limit}`);
}
