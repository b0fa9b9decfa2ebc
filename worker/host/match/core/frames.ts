// The frames that tell clients about a match, as values. Each connection encodes them itself.

import type { LogEntry } from 'boardgame.io';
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
import { playersOf, tableOf } from './table';
import { viewOf, type Viewer } from './views';

/** Characters of JSON in a page of the log. A slow line brings that between two heartbeats. */
const PAGE_LENGTH = 65_536;

/** Gives each viewer's frame. Viewers who get the very same object share one encoding of it. */
export type FrameSource = (viewer: Viewer) => ServerFrame;

/** The key of an update's whole state and log entries, for clients that take no deltas. JSON skips it. */
export const WHOLE_VIEW = Symbol('whole view');

export type StateUpdate = Update & { [WHOLE_VIEW]?: Pick<StoredStep, 'state' | 'log'> };

/** One frame for all, if everybody gets the same view of these steps. */
function sharedIfAlike(game: HostedGame, steps: Pick<StoredStep, 'log'>[], frameFor: FrameSource) {
  if (game.hasSecrets || steps.some(({ log }) => log.some(({ redact }) => redact))) return frameFor;
  const shared = frameFor(null);
  return () => shared;
}

/** The whole match, for a client that has just connected or has to start again. */
export function syncFrames(
  match: MatchState,
  { firstStep, log, chat }: { firstStep: StoredStep; log: LogEntry[]; chat: ChatLine[] },
  presence: PresenceSnapshot,
  now: number,
): FrameSource {
  const { game, step } = match;
  return sharedIfAlike(game, [{ log }], (viewer) => ({
    type: 'sync',
    ...viewOf(game, { state: step.state, log }, viewer),
    initialState: viewOf(game, firstStep, viewer).state,
    players: playersOf(match, presence),
    table: tableOf(match, presence),
    chat: chat.filter(({ earlier }) => !earlier),
    earlierChat: match.header.firstMatchID ? chat.filter(({ earlier }) => earlier) : undefined,
    now,
    accepts: OPTIONAL_FRAMES,
  }));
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
  const seatsChanged = before.header.seats !== after.header.seats;
  const common: Update = {
    type: 'update',
    table: diff(tableOf(before, presence), tableOf(after, presence)),
    players: seatsChanged ? playersOf(after, presence) : undefined,
  };
  if (before.step === after.step) return () => common;

  const steps = [before.step, after.step];
  return sharedIfAlike(after.game, steps, (viewer): StateUpdate => {
    const [from, to] = steps.map((step) => viewOf(after.game, step, viewer));
    const [state, log] = [diff(from.state, to.state), diff(from.log, to.log)];
    return { ...common, state, log, [WHOLE_VIEW]: to };
  });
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
