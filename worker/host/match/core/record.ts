// A match's record: the steps that lead to its present position, as a seat or a spectator may see them.

import type { LogEntry } from 'boardgame.io';
import { HIDDEN_NAME } from '../../../../games/secrets';
import {
  playersAt,
  RECORD_VERSION,
  withPlayer,
  type MatchRecord,
  type Step,
} from '../../../../protocol/record';
import type { HostedGame } from '../../hosted-game';
import { playOf } from './export';
import type { MatchState, StoredHistory, StoredStep } from './model';
import { eventOf, viewOf, type Viewer } from './views';

function toRecordStep(game: HostedGame, step: StoredStep, viewer: Viewer): Step {
  const { state, log } = viewOf(game, step, viewer);
  const hasPluginState = game.rules.plugins?.some(({ setup, flush }) => setup ?? flush);
  const { G, ctx, plugins } = state;
  const position = { G, ctx, plugins: hasPluginState ? plugins : undefined };
  const play = playOf({ ...step, log });
  const event = eventOf(game, step, viewer);
  if (event) return { ...position, event, standIn: step.link.standIn };
  if (play?.type !== 'move') return position;
  const { args, playerID } = play;
  const name = step.log[0].hidesName && playerID !== viewer ? HIDDEN_NAME : play.name;
  const redact = step.log[0].redact || game.hidesArguments('move', name) || undefined;
  return { ...position, move: { name, args, playerID }, redact, standIn: step.link.standIn };
}

/**
 * The ids of the states that lead to `latestID`, without undos, redos and the steps that stay undone.
 * The log tells which those are, and is far smaller than the steps.
 */
function lineOfPlay(latestID: number, logByRow: Iterable<LogEntry[]>, knownFrom = 0): number[] {
  const reversals = new Map<number, 'UNDO' | 'REDO'>();
  for (const entries of logByRow) {
    for (const { action, _stateID: from } of entries) {
      if (action.type === 'UNDO' || action.type === 'REDO') reversals.set(from + 1, action.type);
    }
  }
  const line = [...new Set([0, knownFrom])];
  const undone: number[] = [];
  for (let stateID = knownFrom + 1; stateID <= latestID; stateID++) {
    const reversal = reversals.get(stateID);
    if (reversal === 'UNDO') undone.push(line.pop()!);
    else line.push(reversal === 'REDO' ? undone.pop()! : stateID);
  }
  return line;
}

/**
 * The JSON of a `MatchRecord`, a step at a time: it repeats every state whole, so it can be far
 * larger than an object's memory. Runs no move, so a match reads the same after its rules change.
 */
export function* recordJson(
  { game, header, step: latest }: MatchState,
  { logByRow, read }: StoredHistory,
  viewer: Viewer,
): Generator<string> {
  const line = lineOfPlay(latest.state._stateID, logByRow, header.knownFrom);
  const lastID = line.at(-1)!;
  const head: Omit<MatchRecord, 'steps'> = {
    format: 'tavolo-record',
    version: RECORD_VERSION,
    game: game.name,
    setupData: header.setupData,
    players: playersAt(header, lastID),
    viewer: game.hasSecrets ? viewer : undefined,
  };
  yield `${JSON.stringify(head).slice(0, -1)},"steps":[`;
  for (const [index, stateID] of line.entries()) {
    const seen = toRecordStep(game, read(stateID), viewer);
    const step = withPlayer({ ...seen, stateID }, header, lastID);
    const json = JSON.stringify({ ...step, stateID: stateID === index ? undefined : stateID });
    yield index === 0 ? json : `,${json}`;
  }
  yield ']}';
}
