// The frames that tell clients about a match, as values. Each connection encodes them itself.

import type { LogEntry } from 'boardgame.io';
import type { MarkedEntry } from '../../../../games/secrets';
import { diff } from '../../../../protocol/delta';
import {
  OPTIONAL_FRAMES,
  type ChatLine,
  type ServerFrame,
  type Sync,
  type Update,
} from '../../../../protocol/frames';
import type { HostedGame } from '../../hosted-game';
import type { MatchState, PresenceSnapshot, StoredStep } from './model';
import { diffSteps, type StepDelta } from './step-delta';
import { playersOf, tableOf } from './table';
import { logsNothing, viewOf, type StateAndLog, type Viewer } from './views';

/** Characters of JSON in a page of the log. A slow line brings that between two heartbeats. */
const PAGE_LENGTH = 65_536;

/** Gives each viewer's frame. Viewers who get the very same object share one encoding of it. */
export type FrameSource = (viewer: Viewer) => ServerFrame;

/** The key of an update's whole state and log entries, for clients that take no deltas. JSON skips it. */
export const WHOLE_VIEW = Symbol('whole view');

export type StateUpdate = Update & { [WHOLE_VIEW]?: () => StateAndLog };

/** The parts of a state that a game without secrets shows. `plugins`, with the seed, is not among them. */
const OPEN_PARTS = ['G', 'ctx', '_stateID'];

/** Whether everybody gets the same view of a state, and of this log. */
function looksAlike(game: HostedGame, log: MarkedEntry[]): boolean {
  return !game.hasSecrets && !log.some(({ redact, hidesName }) => redact || hidesName);
}

function sameForAll(frame: ServerFrame): FrameSource {
  return () => frame;
}

/** The whole match, for a client that has just connected or has to start again. */
export function syncFrames(
  match: MatchState,
  { firstStep, log, chat }: { firstStep: StoredStep; log: LogEntry[]; chat: ChatLine[] },
  presence: PresenceSnapshot,
  now: number,
): FrameSource {
  const { game, step } = match;
  const frameFor: FrameSource = (viewer) => ({
    type: 'sync',
    ...viewOf(game, { state: step.state, log }, viewer),
    initialState: viewOf(game, firstStep, viewer).state,
    players: playersOf(match, presence),
    table: tableOf(match, presence),
    chat: chat.filter(({ earlier }) => !earlier),
    earlierChat: match.header.firstMatchID ? chat.filter(({ earlier }) => earlier) : undefined,
    now,
    accepts: OPTIONAL_FRAMES,
  });
  return looksAlike(game, log) ? sameForAll(frameFor(null)) : frameFor;
}

/** A sync as `log` frames and a sync with the rest. Only a single entry can overfill a page. */
export function inPages(sync: Sync): ServerFrame[] {
  const pages: ServerFrame[] = [];
  let entries: LogEntry[] = [];
  let length = 0;
  for (const entry of sync.log) {
    const entryLength = JSON.stringify(entry).length + 1;
    if (length + entryLength > PAGE_LENGTH && entries.length > 0) {
      pages.push({ type: 'log', entries });
      entries = [];
      length = 0;
    }
    entries.push(entry);
    length += entryLength;
  }
  return [...pages, { ...sync, log: entries }];
}

/** The difference that a commit made. */
export function updateFrames(
  before: MatchState,
  after: MatchState,
  presence: PresenceSnapshot,
): FrameSource {
  const { game, header, step } = after;
  const table = diff(tableOf(before, presence), tableOf(after, presence));
  const players = before.header.seats === header.seats ? undefined : playersOf(after, presence);
  if (before.step === step) return sameForAll({ type: 'update', table, players });

  const update = (viewer: Viewer, { state, log }: StepDelta): StateUpdate => {
    const view = () => viewOf(game, step, viewer);
    return { type: 'update', table, players, state, log, [WHOLE_VIEW]: view };
  };
  const frameFor: FrameSource = (viewer) =>
    update(viewer, diffSteps(viewOf(game, before.step, viewer), viewOf(game, step, viewer)));
  if (!looksAlike(game, before.step.log) || !looksAlike(game, step.log)) return frameFor;

  // Most steps of such a game change nothing that a view leaves out, and are sent as they are stored.
  const stored = diffSteps(before.step, step);
  const isOpen = Object.keys(stored.state ?? {}).every((part) => OPEN_PARTS.includes(part));
  return sameForAll(isOpen && !logsNothing(game) ? update(null, stored) : frameFor(null));
}

/**
 * Tells the others that `viewer` has connected or disconnected. It holds whole values, not
 * differences, because an object that hibernates forgets what it last sent.
 */
export function presenceFrame(
  match: MatchState,
  presence: PresenceSnapshot,
  viewer: Viewer,
): Update {
  if (viewer === null) return { type: 'update', table: { spectators: presence.spectators } };
  return { type: 'update', table: [tableOf(match, presence)], players: playersOf(match, presence) };
}
