// What a step has changed. Storage keeps that, and where nothing in it is secret, clients are sent it.

import { diff, type Delta } from '../../../../protocol/delta';
import type { StateAndLog } from './views';

export interface StepDelta {
  state: Delta | undefined;
  log: Delta | undefined;
}

/** A cache of one, since a commit asks twice running: for its frames, and for its row. */
let latest: { before: StateAndLog; after: StateAndLog; delta: StepDelta } | undefined;

export function diffSteps(before: StateAndLog, after: StateAndLog): StepDelta {
  if (latest?.before !== before || latest.after !== after) {
    const delta = { state: diff(before.state, after.state), log: diff(before.log, after.log) };
    latest = { before, after, delta };
  }
  return latest.delta;
}
