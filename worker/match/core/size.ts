// The limits on how large a step and a match may grow.

import { byteLength } from '../../../protocol/json';
import type { Limits } from '../../../protocol/limits';
import { Refused } from '../../refused';
import type { MatchSize, MatchState, StoredStep } from './model';

export function checkStepSize({ state, log }: StoredStep, { stepBytes }: Limits): void {
  if (byteLength(JSON.stringify([state, log])) <= stepBytes) return;
  throw new Refused('too-large', `A state and its move may have at most ${stepBytes} bytes`);
}

/** Throws `Refused` if the match has reached a limit. The table can still end it. */
export function checkRoomForMove({ step }: MatchState, size: MatchSize, limits: Limits): void {
  const { movesPerMatch, logBytes, matchBytes } = limits;
  if (step.state._stateID >= movesPerMatch) {
    throw new Refused('too-many-moves', `A match may have at most ${movesPerMatch} moves`);
  }
  if (size.logBytes >= logBytes) {
    throw new Refused(
      'too-many-moves',
      `The match's log has reached its limit of ${logBytes} bytes`,
    );
  }
  if (size.matchBytes >= matchBytes) {
    throw new Refused('too-many-moves', `The match has reached its limit of ${matchBytes} bytes`);
  }
}
