// Tells an author of a `G` that storing it will change.

import type { State } from 'boardgame.io';
import { findNonJson, type JsonFault } from '../../../protocol/json-faults';
import type { HostedGame } from '../../hosted-game';
import { logOnce } from '../../log';

export function describeNonJson({ path, found }: JsonFault): string {
  return `G${path} is ${found}, which JSON does not keep`;
}

/** Logs the first such place in `state.G`. `clean` is a state that has been through JSON. */
export function logNonJson(matchID: string, move: string, state: State, clean?: State): void {
  const fault = findNonJson(state.G, clean?.G);
  if (!fault) return;
  logOnce('not-json', matchID, describeNonJson(fault), { move, path: `G${fault.path}` });
}

/**
 * Outside production builds boardgame.io itself throws at a move that leaves a class in `G`, without
 * saying where. This finds the place, by having `play` make the move again and looking on.
 */
export function findNonJsonLeftBy({ rules }: HostedGame, play: () => void): JsonFault | undefined {
  const { flow } = rules;
  const { getMove } = flow;
  let fault: JsonFault | undefined;
  flow.getMove = (...which) => {
    const found = getMove(...which)!;
    const move = typeof found === 'function' ? found : found.move;
    return (context, ...args) => {
      const result = move(context, ...args);
      // Before 0.50, a move's first argument is `G` itself.
      fault = findNonJson(result ?? ('ctx' in context ? context.G : context));
      return result;
    };
  };
  try {
    play();
  } catch {
    // It throws as it did the first time.
  } finally {
    flow.getMove = getMove;
  }
  return fault;
}
