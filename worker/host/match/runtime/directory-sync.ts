// The outbox's destination that keeps a listed match's entry in the directory right.

import { directoryStub, endOfPeriod, type Listing } from '../../directory';
import { logError } from '../../log';
import { hashCredentials } from '../../secrets';
import { statusOf, type MatchState, type PresenceSnapshot } from '../core/model';
import { expiryOf } from '../core/schedule';
import { lobbyMatchOf, openTableOf } from '../core/table';
import { hasVisitsLeft } from './allowances';
import { endsMatch } from './events';
import type { Channel } from './outbox';
import { lastArrivalOf } from './presence';
import type { Room } from './room';

/** The bounds on the wait between two checks that those listed as connected still are. */
const CHECK_MS = { least: 30_000, mostWhileOpen: 15 * 60_000 };

const KEY = 'listing';

/** Nothing if the match is unlisted, has expired, or cannot be read by this host. */
function listedMatch(room: Room): MatchState | undefined {
  const match = room.isReadable ? room.live : undefined;
  return match?.header.unlisted ? undefined : match;
}

/** Who is listed as connected. It leaves out any seat whose leaving would not be reported. */
function listedPresence({ connections, settings }: Room, match: MatchState): PresenceSnapshot {
  const isListed = ([seat]: [string, number]) =>
    statusOf(match) !== 'over' && hasVisitsLeft(match.header, seat, settings.limits);
  return { seats: new Map([...connections.presence().seats].filter(isListed)), spectators: 0 };
}

/**
 * Until when further moves need no report. Nothing unless the match is being played. Its periods
 * count from its creation, or every match would report in the same few seconds.
 */
function movesUntil({ connections }: Room, match: MatchState): number | undefined {
  const isUnderWay = match.step.state._stateID > 0 && statusOf(match) !== 'over';
  const isAttended = connections.presence().seats.size > 0;
  return isUnderWay && isAttended ? endOfPeriod(match.step.at, match.header.createdAt) : undefined;
}

async function listingOf(room: Room, match: MatchState): Promise<Listing> {
  const { limits } = room.settings;
  const presence = listedPresence(room, match);
  const open = openTableOf(match, presence);
  const listing = { match: lobbyMatchOf(match, presence), movesUntil: movesUntil(room, match) };
  if (!open) return listing;
  const [{ address }] = room.connections.of(match.header.maker);
  const owner = (await hashCredentials(address))!;
  const opening = { until: expiryOf(match, limits), owner, share: limits.openTablesPerAddress };
  return { ...listing, open, opening };
}

/** A listing, less the time of a move that needs no report. */
function newsOf(listing: Listing): Listing {
  return listing.movesUntil ? { ...listing, match: { ...listing.match, updatedAt: 0 } } : listing;
}

/**
 * A crash drops sockets without an event, so a match that lists anybody as connected checks on
 * them. It waits half as long as they have been there, so that a long stay costs few checks.
 */
function nextCheckAt(room: Room): number {
  const match = listedMatch(room);
  const presence = match && listedPresence(room, match);
  if (!match || !presence?.seats.size) return Infinity;
  const waitMs = Math.max((Date.now() - lastArrivalOf(match, presence)) / 2, CHECK_MS.least);
  const mostMs = openTableOf(match, presence) ? CHECK_MS.mostWhileOpen : Infinity;
  return Date.now() + Math.min(waitMs, mostMs);
}

export function attachDirectory(room: Room): Channel {
  const { env, limits } = room.settings;
  /** The news that the directory is known to have, as JSON. */
  let reported: string | undefined;
  let hasTooManyTables = false;

  async function deliver(): Promise<void> {
    const match = listedMatch(room);
    const listing = match && (await listingOf(room, match));
    const json = JSON.stringify(listing ? newsOf(listing) : null);
    // If its maker had too many open tables, it asks again: one of them may have closed.
    if (json === reported && !hasTooManyTables) return;
    reported = undefined;
    if (listing) {
      const { overShare } = await directoryStub(env).put(listing);
      if (overShare && !hasTooManyTables) {
        const message = `One address may have ${limits.openTablesPerAddress} open tables. This is not among them`;
        room.presence.tell({ code: 'too-many-tables', message }, match.header.maker);
      }
      hasTooManyTables = overShare;
    } else await directoryStub(env).remove(room.matchID);
    reported = json;
  }

  const channel = room.outbox.add({
    name: 'directory',
    deliver,
    onFailure: (error) => logError('list', room.matchID, error),
    outdated: () => (room.identity?.unlisted === false ? [KEY] : []),
    nextCheckAt: () => nextCheckAt(room),
  });
  room.onCommit((event) => {
    const { before, after } = event;
    if (after.header.unlisted) return;
    if (!before || before.header !== after.header || endsMatch(event)) void channel.refresh(KEY);
    else if (after.step.at >= (movesUntil(room, before) ?? 0)) {
      // The one directory could not take every move, so it is told of the first in each period.
      // While somebody is listed as connected, a check is on its way already.
      const hasCheck = listedPresence(room, after).seats.size > 0;
      void channel.refresh(KEY, hasCheck ? Infinity : undefined);
    }
  });
  room.presence.onPresence(() => {
    const match = listedMatch(room);
    if (match && statusOf(match) !== 'over') void channel.refresh(KEY);
  });
  return channel;
}
