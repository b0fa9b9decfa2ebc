/** Converts between a record's steps and a history's, which spell out what a record leaves out. */
import type { Step } from '../../protocol/record';
import type { HistoryStep } from './history';

/** Gives every step its state id and its plugin state. */
export function fromRecordSteps(steps: readonly Step[]): HistoryStep[] {
  let plugins: Step['plugins'];
  return steps.map((step, index) => {
    plugins = step.plugins ?? plugins;
    return { ...step, plugins, stateID: step.stateID ?? index };
  });
}

/** Keeps plugin state only where it changes, which in a game without dice is once. */
export function toRecordSteps(steps: readonly Step[]): Step[] {
  let previous: string | undefined;
  return steps.map(({ move, player, G, ctx, plugins }) => {
    const current = JSON.stringify(plugins);
    const changed = current !== previous;
    previous = current;
    return { move, ...(player && { player }), G, ctx, ...(changed && { plugins }) };
  });
}
