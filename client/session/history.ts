/**
 * The steps of a match. This is the one place where the client keeps a match's state: a session
 * writes it, a cursor shows it, and the record and the saved game are made from it.
 */
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import type { Step } from '../../protocol/record';

export interface HistoryStep extends Step {
  /**
   * boardgame.io's `_stateID`. Ids rise along a history, but skip the states that were undone, so
   * an id is not always the step's index.
   */
  stateID: number;
  /** Online, the seat in whose view the host sent this step. Absent for a spectator's view. */
  viewer?: PlayerID;
}

/** Whether two steps come of the same move from the same state. */
export function isSameStep(a: HistoryStep, b: HistoryStep | undefined): boolean {
  const keyOf = ({ stateID, move }: HistoryStep): string =>
    JSON.stringify([stateID, move?.name, move?.args, move?.playerID]);
  return a === b || (b !== undefined && keyOf(a) === keyOf(b));
}

/** Fills in what a record leaves out: each step's state id, plugin state and viewer. */
export function fromRecordSteps(steps: readonly Step[], viewer?: PlayerID | null): HistoryStep[] {
  let plugins: Step['plugins'];
  return steps.map((step, index) => {
    plugins = step.plugins ?? plugins;
    return { ...step, plugins, stateID: step.stateID ?? index, ...(viewer && { viewer }) };
  });
}

/** Keeps plugin state only where it changes, which in a game without dice is once. */
export function toRecordSteps(steps: readonly (Step & Partial<HistoryStep>)[]): Step[] {
  let previous: string | undefined;
  return steps.map(({ stateID: _stateID, viewer: _viewer, plugins, ...step }) => {
    const current = JSON.stringify(plugins);
    const changed = current !== previous;
    previous = current;
    return changed ? { ...step, plugins } : step;
  });
}

export class History {
  readonly #steps;

  /** Oldest first, and never empty. */
  readonly steps: ReadonlySignal<readonly HistoryStep[]>;
  readonly latest: ReadonlySignal<HistoryStep> = computed(() => this.steps.value.at(-1)!);

  constructor(steps: readonly HistoryStep[]) {
    this.steps = this.#steps = signal(steps);
  }

  /** The index of the step with this id or, if there is none, of the nearest one before it. */
  indexOf(stateID: number): number {
    const index = this.steps.value.findLastIndex((step) => step.stateID <= stateID);
    return Math.max(0, index);
  }

  /** Adds a step, in place of any step with the same id and all that follow it. */
  put(step: HistoryStep): void {
    this.replace([...this.steps.value.filter(({ stateID }) => stateID < step.stateID), step]);
  }

  /** Drops the steps after this one. */
  rewindTo(stateID: number): void {
    this.replace(this.upTo(stateID));
  }

  /** Takes another version of the same match. */
  replace(steps: readonly HistoryStep[]): void {
    this.#steps.value = steps;
  }

  /** The steps as far as this one. */
  upTo(stateID: number): HistoryStep[] {
    return this.steps.value.slice(0, this.indexOf(stateID) + 1);
  }
}
