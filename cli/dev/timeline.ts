// The match as the workbench remembers it. It outlasts the host, which each change of rules replaces.
import { isDeepStrictEqual } from 'node:util';
import { EXPORT_VERSION, type MatchExport, type SeatPlay } from '../../protocol/export';
import type {
  MatchSetup,
  MatchSummary,
  Script,
  StepSummary,
  WholeState,
} from '../../protocol/workbench';

interface Step extends StepSummary {
  /** As it was when the step was played. Absent for a play that has never worked. */
  recorded?: WholeState;
  /** Under the present rules. Absent if the replay did not get this far. */
  state?: WholeState;
}

export interface Timeline extends Pick<MatchSummary, 'cursor' | 'failure' | 'report'> {
  setup: MatchSetup;
  steps: Step[];
  /** Start from the recorded first state, for a `setup` that the seed does not reproduce. */
  keepsStart: boolean;
  replayed: boolean;
}

export function newTimeline(setup: MatchSetup): Timeline {
  const steps: Step[] = [{ status: 'unreached' }];
  return { setup, steps, cursor: 0, keepsStart: false, replayed: false };
}

export function fromExport({ numPlayers, setupData, seed, steps, fault }: MatchExport): Timeline {
  return {
    ...newTimeline({ numPlayers, setupData, seed }),
    steps: steps.map(({ play, state }) => ({ play, recorded: state, status: 'unreached' })),
    cursor: steps.length - 1,
    report: fault,
  };
}

export function toExport({ setup, steps, report }: Timeline, game: string): MatchExport {
  return {
    format: 'tavolo-export',
    version: EXPORT_VERSION,
    game,
    ...setup,
    fault: report,
    steps: steps.map(({ play, state, recorded }) => ({ play, state: state ?? recorded })),
  };
}

export function toScript({ setup, steps, keepsStart }: Timeline, credentials: string[]): Script {
  const [first, ...rest] = steps;
  return {
    ...setup,
    start: keepsStart ? first.recorded : undefined,
    steps: rest.map(({ play, recorded }) =>
      play ? { play } : { gameover: recorded!.ctx.gameover },
    ),
    credentials,
  };
}

/** Without the state of two of boardgame.io's plugins, which holds nothing from move to move. */
function essentials({
  G,
  ctx,
  plugins: { log: _log, events: _events, ...plugins },
}: WholeState): WholeState {
  return { G, ctx, plugins };
}

export function firstDifference({ steps }: Timeline): number | undefined {
  const index = steps.findIndex(({ status }) => status === 'differs');
  return index < 0 ? undefined : index;
}

export function lastReached({ steps }: Timeline): number {
  return steps.findLastIndex(({ state }) => state);
}

/**
 * Takes in what a replay gave. The cursor goes to the first step that differs, unless that step
 * differed already: an author who works on something else is not sent back at every save.
 */
export function withReplay(
  timeline: Timeline,
  states: WholeState[],
  failure: Timeline['failure'],
): Timeline {
  // Until something is played, there is no match to hold the rules to.
  const isBlank = timeline.steps.length === 1 && lastReached(timeline) === 0;
  const steps = timeline.steps.map(({ play, recorded: played }, index): Step => {
    const state = states.at(index);
    if (!state) return { play, recorded: played, status: 'unreached' };
    const recorded = isBlank ? state : (played ?? state);
    const same = isDeepStrictEqual(essentials(recorded), essentials(state));
    return { play, recorded, state, status: same ? 'same' : 'differs' };
  });
  const next = { ...timeline, steps, failure, replayed: steps.length > 1 };

  const differsAt = firstDifference(next);
  const last = Math.max(states.length - 1, 0);
  if (differsAt !== undefined && differsAt !== firstDifference(timeline)) {
    return { ...next, cursor: differsAt };
  }
  const { cursor } = timeline;
  const wasAtEnd = cursor >= lastReached(timeline) || cursor === firstDifference(timeline);
  const isMended = differsAt === undefined && wasAtEnd;
  const failsAnew = failure !== undefined && failure.stateID !== timeline.failure?.stateID;
  const follows = isMended || failsAnew || cursor >= lastReached(timeline);
  return { ...next, cursor: follows ? last : Math.min(cursor, last) };
}

/** A step that has just been played, in place of any from `stateID` on. */
export function withPlay(
  timeline: Timeline,
  stateID: number,
  play: SeatPlay | undefined,
  state: WholeState,
): Timeline {
  const step: Step = { play, state, recorded: state, status: 'same' };
  const steps = [...timeline.steps.slice(0, stateID), step];
  const { setup, keepsStart } = timeline;
  return { setup, keepsStart, steps, cursor: stateID, replayed: false };
}

export function upToCursor(timeline: Timeline): Timeline {
  const steps = timeline.steps.slice(0, timeline.cursor + 1);
  return { ...timeline, steps, failure: undefined, report: undefined, replayed: false };
}

/** The match as it plays under the present rules, as if it had been played so. */
export function accepted(timeline: Timeline): Timeline {
  const steps = timeline.steps
    .slice(0, Math.max(lastReached(timeline), 0) + 1)
    .map((step): Step => (step.state ? { ...step, recorded: step.state, status: 'same' } : step));
  const failure = timeline.failure?.stateID === 0 ? timeline.failure : undefined;
  return { ...timeline, steps, failure, report: undefined, replayed: false };
}

export function summarize({ setup, steps, ...rest }: Timeline, canRestore: boolean): MatchSummary {
  const { state, recorded, status } = steps[rest.cursor];
  const before = steps[rest.cursor - 1]?.state;
  return {
    ...setup,
    ...rest,
    steps: steps.map((step) => ({ play: step.play, status: step.status })),
    state: state && essentials(state),
    before: before && essentials(before),
    recorded: status === 'differs' ? essentials(recorded!) : undefined,
    canRestore,
  };
}
