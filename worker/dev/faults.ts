// Finds out what the host keeps from players: why a play failed, and where in the game's code.

import type { SeatPlay } from '../../protocol/export';
import type { RawFault } from '../../protocol/workbench';
import type { HostedGame } from '../host/hosted-game';
import { raiseLogLimits } from '../host/log';
import type { MatchState, StoredStep } from '../host/match/core/model';
import { viewOf, type Viewer } from '../host/match/core/views';
import { Refused, ViewFault } from '../host/refused';

let invalidMoveStack: string | undefined;

/** cli/dev/build.ts passes each `INVALID_MOVE` that the game returns through this. */
function tavoloTrace(value: unknown): unknown {
  invalidMoveStack = new Error().stack;
  return value;
}

// The host reports a game's error as uncaught, for Cloudflare's logs. The workbench shows it.
Object.assign(globalThis, { tavoloTrace, reportError() {} });
// The default of ten frames may all be boardgame.io's and Immer's.
Object.assign(Error, { stackTraceLimit: 50 });
raiseLogLimits();

/** A line of the host's log: see ../log.ts. */
export interface LogLine {
  event: string;
  error: string;
  stack?: string;
}

/** Runs `task`, and adds to `lines` what the host logs meanwhile, in place of printing it. */
export function collectingLog<Result>(lines: LogLine[], task: () => Result): Result {
  const { error } = console;
  console.error = (...parts: unknown[]) => {
    const [text] = parts;
    if (typeof text === 'string' && text.startsWith('{"level"')) lines.push(JSON.parse(text));
    else error(...parts);
  };
  try {
    return task();
  } finally {
    console.error = error;
  }
}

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

/** boardgame.io only logs why it refuses a move that misuses an event: a sentence, then a stack. */
function explained(refusal: RawFault, log: LogLine[]): RawFault {
  const logged = log.at(0)?.error;
  if (logged === undefined) return { ...refusal, stack: invalidMoveStack };
  return { ...refusal, message: logged.split(/\n(?=Error| +at )/)[0], stack: logged };
}

/** Runs `task`, which makes a play, and tells `report` what went wrong. An error is thrown on. */
export function tracePlay<Result>(
  match: MatchState,
  play: SeatPlay,
  task: () => Result,
  report: (fault: RawFault) => void,
): Result {
  const log: LogLine[] = [];
  const reportAtPlay = (fault: RawFault): void =>
    report({ viewer: play.playerID, ...fault, play, moveCode: moveCodeOf(match, play) });
  invalidMoveStack = undefined;
  try {
    const result = collectingLog(log, task);
    const warning = log.find(({ event }) => event !== 'view');
    if (warning) reportAtPlay({ kind: 'warned', message: warning.error });
    return result;
  } catch (error) {
    const fault = faultOf(error);
    reportAtPlay(fault.kind === 'threw' ? fault : explained(fault, log));
    throw error;
  }
}
