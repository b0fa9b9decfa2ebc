import type { Ctx, LogEntry } from 'boardgame.io';
import { actionOf } from '../session/engine';
import type { HistoryStep } from '../session/history';
import type { Session } from '../session/session';

/**
 * What the panel's Log tab lists: an entry for each step. The tab finds a position by running the
 * entries through a reducer, which fails with secrets and misleads after the rules change. So each
 * entry is an `UPDATE` to its stored position, and only its payload tells of the move.
 */
export class PanelLog {
  readonly #session: Session;
  readonly #steps = new WeakMap<Ctx, HistoryStep>();
  /** MCTS's search tree, for each step that it chose. */
  readonly searches = new WeakMap<HistoryStep, unknown>();

  constructor(session: Session) {
    this.#session = session;
  }

  entries(): LogEntry[] {
    const { steps, latest } = this.#session.history;
    const log = this.#session.logTo(latest.value);
    // An action's own entry comes first. Later ones with its id are the events that it set off.
    const entryFrom = new Map(log.toReversed().map((entry) => [entry._stateID, entry]));
    const entries = steps.value.slice(1).map((step, before) => {
      const logged = entryFrom.get(step.stateID - 1);
      const { turn, phase } = steps.value[before].ctx;
      const action = {
        type: 'UPDATE',
        state: this.#stateOf(step),
        payload: this.#payloadOf(step, logged),
      };
      return { action, turn, phase, metadata: logged?.metadata } as unknown as LogEntry;
    });
    // Save would otherwise write every position and search tree to the browser's storage.
    return Object.assign(entries, { toJSON: () => [] });
  }

  /** The step of a position that the tab has worked out from the entries. */
  stepOf({ ctx }: { ctx: Ctx }): HistoryStep | undefined {
    return this.#steps.get(ctx);
  }

  #stateOf(step: HistoryStep): HistoryStep {
    const ctx = { ...step.ctx };
    this.#steps.set(ctx, step);
    return { ...step, ctx };
  }

  #payloadOf(step: HistoryStep, logged: LogEntry | undefined): object {
    const action = actionOf(step);
    if (!action) return logged?.action.payload ?? { type: 'event' };
    const { name: type, args, playerID } = action;
    return { type, args, playerID, metadata: this.searches.get(step) };
  }
}
