/** Converts between a record's steps and a history's, which spell out what a record leaves out. */
import type { Step } from '../../protocol/record';
import type { Viewer } from './engine';
import type { HistoryStep } from './history';

/** Gives every step its state id and its plugin state, and marks it if it is in a seat's view. */
export function fromRecordSteps(steps: readonly Step[], viewer?: Viewer): HistoryStep[] {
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
