// Keeps a game's secrets, which games/secrets.ts names. Every state and log entry that leaves the host
// passes through `viewOf`, unless frames.ts finds that it would come out the same.

import type { LogEntry, PlayerID, State } from 'boardgame.io';
import { blankView, withNamesHidden, withRedaction } from '../../../../games/secrets';
import { asJson } from '../../../../protocol/json';
import type { Table } from '../../../../protocol/table';
import type { HostedGame } from '../../hosted-game';
import { ViewFault } from '../../refused';
import type { StoredStep } from './model';

/** A seat, or `null` for a spectator. */
export type Viewer = PlayerID | null;

export type StateAndLog = Pick<StoredStep, 'state' | 'log'>;

/** A cache, since a step's views are needed to accept it, to send it, and for the next step's delta. */
const views = new WeakMap<State, { log: LogEntry[]; byViewer: Map<Viewer, StateAndLog> }>();

/** Whether the game keeps its log from all clients. */
export function logsNothing({ written }: HostedGame): boolean {
  return 'disableLog' in written && Boolean(written.disableLog);
}

function filter(game: HostedGame, { state, log }: StateAndLog, viewer: Viewer): StateAndLog {
  try {
    const shown = logsNothing(game) ? [] : log;
    const deltalog = withRedaction(withNamesHidden(shown, viewer), game.hidesArguments);
    const { args } = game.filter(viewer, { type: 'update', args: ['', { ...state, deltalog }] });
    const [, seenState, seenLog] = args as [string, State, LogEntry[]];
    // A game's own `playerView` may return what JSON cannot hold, and deltas are between JSON values.
    return { state: game.hasSecrets ? asJson(seenState) : seenState, log: seenLog };
  } catch (error) {
    // Whoever opens an invitation is a spectator until they sit down, so the setup is shown blank.
    if (viewer === null && state._stateID === 0) return { state: blankView(state), log: [] };
    throw new ViewFault(viewer, error);
  }
}

/** A state and log entries as `viewer` may see them. Throws `ViewFault` if the game fails at that. */
export function viewOf(game: HostedGame, step: StateAndLog, viewer: Viewer): StateAndLog {
  if (!game.hasSecrets) return filter(game, step, viewer);
  const { state, log } = step;
  if (views.get(state)?.log !== log) views.set(state, { log, byViewer: new Map() });
  const { byViewer } = views.get(state)!;
  if (!byViewer.has(viewer)) byViewer.set(viewer, filter(game, step, viewer));
  return byViewer.get(viewer)!;
}

/** The event that led to a step, if one did, as `viewer` may know it. */
export function eventOf(game: HostedGame, { link }: StoredStep, viewer: Viewer): Table['event'] {
  if (!link.event) return undefined;
  const { name, args } = link.event;
  const isHidden = link.by !== viewer && game.hidesArguments('event', name);
  return { name, args: isHidden ? [] : args, playerID: link.by! };
}
