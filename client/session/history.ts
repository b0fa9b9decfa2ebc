/**
 * The steps of a match. This is the one place where the client keeps a match's state: a session
 * writes it, a cursor shows it, and the record and the saved game are made from it.
 */
import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import type { Move } from '../../games/traits';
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

/** What the site has worked out about a step. Notes are not part of the record. */
export interface StepNotes {
  /** The best move from this step. */
  hint?: Move;
}

/** Whether two steps come of the same move from the same state. */
export function isSameStep(a: HistoryStep, b: HistoryStep | undefined): boolean {
  const keyOf = ({ stateID, move }: HistoryStep): string =>
    JSON.stringify([stateID, move?.name, move?.args, move?.playerID]);
  return a === b || (b !== undefined && keyOf(a) === keyOf(b));
}

export class History {
  readonly #steps;
  readonly #notes = signal<ReadonlyMap<number, StepNotes>>(new Map());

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
    this.replace(this.#upTo(stateID));
  }

  /** Takes another version of the same match. Notes stay on the steps that both begin with. */
  replace(steps: readonly HistoryStep[]): void {
    const before = this.steps.value;
    const changedID = before.find((step, index) => !isSameStep(step, steps[index]))?.stateID;
    batch(() => {
      this.#dropNotesFrom(changedID ?? Infinity);
      this.#steps.value = steps;
    });
  }

  /** Starts afresh from a position that has nothing to do with the present steps. */
  restart(first: HistoryStep): void {
    batch(() => {
      this.#dropNotesFrom(0);
      this.#steps.value = [first];
    });
  }

  /** A side line: a copy up to this step, which can be played on without changing this history. */
  branchAt(stateID: number): History {
    const branch = new History(this.#upTo(stateID));
    branch.#notes.value = this.#notes.value;
    branch.#dropNotesFrom(stateID + 1);
    return branch;
  }

  notesOn(stateID: number): StepNotes {
    return this.#notes.value.get(stateID) ?? {};
  }

  /** Sets the given notes on a step, and keeps its others. */
  annotate(stateID: number, notes: StepNotes): void {
    const merged = { ...this.notesOn(stateID), ...notes };
    this.#notes.value = new Map(this.#notes.value).set(stateID, merged);
  }

  #upTo(stateID: number): HistoryStep[] {
    return this.steps.value.slice(0, this.indexOf(stateID) + 1);
  }

  #dropNotesFrom(firstID: number): void {
    this.#notes.value = new Map([...this.#notes.value].filter(([stateID]) => stateID < firstID));
  }
}
