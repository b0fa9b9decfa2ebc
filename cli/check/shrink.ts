// Shortens the way to a fault, by cutting plays out of it for as long as the same fault follows.

import type { Play } from './jobs';
import type { Placed, Sandbox } from './sandbox';

/** The effort for one fault: plays replayed, and seconds for a game that is slow. */
const MOST_PLAYS = 10_000;
const MOST_SECONDS = 10;

/** A call that hung once is not given its whole time again. */
const HANG_SECONDS = 0.5;

/** Up to this length, any two plays are cut together, such as one of each seat. */
const PAIRS_UP_TO = 16;

/** Shorter scripts, the boldest cuts first. The last play, which shows the fault, always stays. */
function* cutsOf(plays: Play[]): Generator<Play[]> {
  const cuttable = plays.length - 1;
  // Halves, then every size from 6 down, since one round of the table is often what can go.
  for (
    let size = cuttable;
    size > 0;
    size = size > 12 ? Math.ceil(size / 2) : Math.min(size - 1, 6)
  ) {
    const stride = size > 6 ? Math.ceil(size / 2) : 1;
    for (let from = 0; from + size <= cuttable; from += stride) yield plays.toSpliced(from, size);
  }
  if (plays.length > PAIRS_UP_TO) return;
  for (let first = 0; first < cuttable; first++) {
    for (let second = first + 2; second < cuttable; second++) {
      yield plays.filter((_, index) => index !== first && index !== second);
    }
  }
}

export async function shrink(sandbox: Sandbox, fault: Placed): Promise<Placed> {
  const { start, key } = fault;
  const timeout = fault.kind === 'hang' ? HANG_SECONDS : undefined;
  const deadline = performance.now() + 1000 * MOST_SECONDS;
  let played = 0;

  async function findShorter({ plays }: Placed): Promise<Placed | undefined> {
    for (const script of cutsOf(plays)) {
      const seconds = (deadline - performance.now()) / 1000;
      if (played > MOST_PLAYS || seconds < 0) break;
      const { findings, length } = await sandbox.play({ start, script, seconds }, timeout);
      played += length + 1;
      const shorter = findings.find(
        (found) => found.key === key && found.plays.length < plays.length,
      );
      if (shorter) return shorter;
    }
    return undefined;
  }

  let best = fault;
  for (let next; (next = await findShorter(best));) best = next;
  return best;
}
