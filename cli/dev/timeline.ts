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
import type { WrittenPosition } from '../../protocol/match-file';

interface Step extends Omit<StepSummary, 'edited'> {
  /** What the author wrote, in place of a play or of the setup. */
  edit?: WrittenPosition;
  /** As it was when the step was played. Absent for a play that has never worked. */
  recorded?: WholeState;
  /** Under the present rules. Absent if the replay did not get this far. */
  state?: WholeState;
}

export interface Timeline extends Pick<MatchSummary, 'cursor' | 'failure' | 'report' | 'savedAs'> {
  setup: MatchSetup;
  steps: Step[];
  replayed: boolean;
}

/** A match that is at its last step, and that nothing has been found out about. */
function timelineOf(setup: MatchSetup, steps: Step[]): Timeline {
  return { setup, steps, cursor: steps.length - 1, replayed: false };
}

export function newTimeline(setup: MatchSetup, start?: WrittenPosition): Timeline {
  return timelineOf(setup, [{ edit: start, status: 'unreached' }]);
}

/** The match up to the cursor, and then this position. One for other players starts a new match. */
export function withEdit({ setup, steps, cursor }: Timeline, edit: WrittenPosition): Timeline {
  const { numPlayers = setup.numPlayers } = edit.ctx ?? {};
  if (numPlayers !== setup.numPlayers) return newTimeline({ ...setup, numPlayers }, edit);
  if (cursor === 0) {
    const earlier = steps[0].edit;
    return newTimeline(setup, { ...earlier, ...edit, ctx: { ...earlier?.ctx, ...edit.ctx } });
  }
  return timelineOf(setup, [...steps.slice(0, cursor + 1), { edit, status: 'unreached' }]);
}

/** With `keep`, it starts from the recorded first state, for a `setup` that the seed does not reproduce. */
export function withStartKept(timeline: Timeline, keep: boolean): Timeline {
  const [first] = timeline.steps;
  const steps = timeline.steps.with(0, { ...first, edit: keep ? first.recorded : undefined });
  return { ...timeline, steps };
}

export function fromExport({ numPlayers, setupData, seed, steps, fault }: MatchExport): Timeline {
  const recorded = steps.map(({ play, edited, state }): Step => ({
    play,
    edit: edited && state,
    recorded: state,
    status: 'unreached',
  }));
  return { ...timelineOf({ numPlayers, setupData, seed }, recorded), report: fault };
}

export function toExport({ setup, steps, report }: Timeline, game: string): MatchExport {
  return {
    format: 'tavolo-export',
    version: EXPORT_VERSION,
    game,
    ...setup,
    fault: report,
    steps: steps.map(({ play, edit, state, recorded }) => ({
      play,
      edited: edit && true,
      state: state ?? recorded,
    })),
  };
}

export function toScript({ setup, steps }: Timeline, credentials: string[]): Script {
  const [first, ...rest] = steps;
  return {
    ...setup,
    start: first.edit,
    steps: rest.map(({ play, edit, recorded }) => {
      if (edit) return { edit };
      return play ? { play } : { gameover: recorded!.ctx.gameover };
    }),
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
  const steps = timeline.steps.map(({ play, edit, recorded: played }, index): Step => {
    const state = states.at(index);
    if (!state) return { play, edit, recorded: played, status: 'unreached' };
    const recorded = isBlank ? state : (played ?? state);
    const same = isDeepStrictEqual(essentials(recorded), essentials(state));
    return { play, edit, recorded, state, status: same ? 'same' : 'differs' };
  });
  const isFirstRun = !timeline.failure && lastReached(timeline) < 0;
  // What `tavolo check` found is of the rules that it ran, so it goes once new ones play the match through.
  const report = failure || isFirstRun ? timeline.report : undefined;
  const { edit, recorded } = timeline.steps.at(-1)!;
  const replayed = steps.length > 1 && !(edit && !recorded);
  const next = { ...timeline, steps, failure, report, replayed, savedAs: undefined };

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
  return timelineOf(timeline.setup, [...timeline.steps.slice(0, stateID), step]);
}

export function upToCursor({ setup, steps, cursor }: Timeline): Timeline {
  return timelineOf(setup, steps.slice(0, cursor + 1));
}

/** The match as it plays under the present rules, as if it had been played so. */
export function accepted(timeline: Timeline): Timeline {
  const steps = timeline.steps
    .slice(0, Math.max(lastReached(timeline), 0) + 1)
    .map((step): Step => (step.state ? { ...step, recorded: step.state, status: 'same' } : step));
  const failure = timeline.failure?.stateID === 0 ? timeline.failure : undefined;
  return { ...timelineOf(timeline.setup, steps), cursor: timeline.cursor, failure };
}

export function summarize({ setup, steps, ...rest }: Timeline, canRestore: boolean): MatchSummary {
  const { state, recorded, status } = steps[rest.cursor];
  const before = steps[rest.cursor - 1]?.state;
  return {
    ...setup,
    ...rest,
    steps: steps.map((step) => ({
      play: step.play,
      edited: step.edit && true,
      status: step.status,
    })),
    keepsStart: steps[0].edit !== undefined,
    state: state && essentials(state),
    before: before && essentials(before),
    recorded: status === 'differs' ? essentials(recorded!) : undefined,
    canRestore,
  };
}
