// Finds out what the host keeps from players: why a play failed, and where in the game's code.

import type { SeatPlay } from '../../protocol/export';
import type { RawFault } from '../../protocol/workbench';
import type { HostedGame } from '../host/hosted-game';
import { interceptLog } from '../host/log';
import type { MatchState, StoredStep } from '../host/match/core/model';
import { viewOf, type Viewer } from '../host/match/core/views';
import { Refused, ViewFault } from '../host/refused';

/** Where the play that is being traced returned `INVALID_MOVE`, and what the host logged meanwhile. */
let trace: { stack?: string; logged: string[] } | undefined;

Object.assign(globalThis, {
  // cli/dev/build.ts passes each `INVALID_MOVE` that the game returns through this.
  tavoloTrace(value: unknown): unknown {
    if (trace) trace.stack = new Error().stack;
    return value;
  },
});

// The default of ten frames may all be boardgame.io's and Immer's.
Object.assign(Error, { stackTraceLimit: 50 });

interceptLog((event, error) => {
  // These are thrown as well, and the workbench shows them with their place in the source.
  if (['setup', 'move', 'view'].includes(event)) return true;
  trace?.logged.push(String(error));
  return trace !== undefined;
});

export function faultOf(error: unknown): RawFault {
  if (error instanceof ViewFault) {
    return { ...faultOf(error.cause), source: 'view', viewer: error.viewer ?? 'spectator' };
  }
  if (error instanceof Refused) {
    return error.cause !== undefined
      ? faultOf(error.cause)
      : { kind: 'refused', message: error.message };
  }
  const stack = error instanceof Error ? error.stack : undefined;
  return { kind: 'threw', message: String(error), stack };
}

export function findViewFault(
  game: HostedGame,
  step: StoredStep,
  viewer: Viewer,
): RawFault | undefined {
  try {
    viewOf(game, step, viewer);
    return undefined;
  } catch (error) {
    return faultOf(error);
  }
}

function moveCodeOf({ game, step }: MatchState, play: SeatPlay): string | undefined {
  if (play.type !== 'move' || !game.rules.moveNames.includes(play.name)) return undefined;
  const move = game.rules.flow.getMove(step.state.ctx, play.name, play.playerID);
  return move ? String(typeof move === 'object' ? move.move : move) : undefined;
}

/** Runs `task`, which makes a play, and tells `report` what went wrong. An error is thrown on. */
export function tracePlay<Result>(
  match: MatchState,
  play: SeatPlay,
  task: () => Result,
  report: (fault: RawFault) => void,
): Result {
  const reportAtPlay = (fault: RawFault): void =>
    report({ viewer: play.playerID, ...fault, play, moveCode: moveCodeOf(match, play) });
  const { logged } = (trace = { logged: [] as string[] });
  try {
    const result = task();
    if (logged[0]) reportAtPlay({ kind: 'warned', message: logged[0] });
    return result;
  } catch (error) {
    const fault = faultOf(error);
    // boardgame.io only logs why it refuses a move that misuses an event: a sentence, then a stack.
    const message = logged.at(0)?.split(/\n(?=Error| +at )/)[0] ?? fault.message;
    const stack = logged.at(0) ?? trace.stack;
    reportAtPlay(fault.kind === 'threw' ? fault : { ...fault, message, stack });
    throw error;
  } finally {
    trace = undefined;
  }
}
