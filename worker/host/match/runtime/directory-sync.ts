// The outbox's destination that keeps a listed match's entry in the directory right.

import { directoryStub, endOfPeriod, type Listing } from '../../directory';
import { logError } from '../../log';
import { hashCredentials } from '../../secrets';
import { expiryOf } from '../core/schedule';
import { statusOf, type MatchState, type PresenceSnapshot } from '../core/model';
import { isOpenTable, lobbyMatchOf, openTableOf } from '../core/table';
import { hasVisitsLeft } from './allowances';
import { endsMatch, type CommitEvent } from './events';
import type { Channel } from './outbox';
import { lastArrivalOf } from './presence';
import type { Room } from './room';

/** The bounds on the wait between two checks that those listed as connected still are. */
const CHECK_MS = { least: 30_000, mostWhileOpen: 15 * 60_000 };

const KEY = 'listing';

export class DirectorySync {
  readonly #room: Room;
  readonly #sender: Channel;
  /** The listing that the directory is known to hold, as JSON. */
  #reported: string | undefined;
  #hasTooManyTables = false;

  constructor(room: Room) {
    this.#room = room;
    this.#sender = room.outbox.add({
      name: 'directory',
      deliver: () => this.#report(),
      onFailure: (error) => logError('list', room.matchID, error),
      outdated: () => (room.identity?.unlisted === false ? [KEY] : []),
      nextCheckAt: () => this.#nextCheckAt(),
    });
    room.onCommit((event) => this.#handleCommit(event));
    room.presence.onPresence(() => {
      const match = this.#listedMatch();
      if (match && statusOf(match) !== 'over') void this.#sender.refresh(KEY);
    });
  }

  /** Waits until the directory has taken the latest change, or has failed to. */
  idle(): Promise<unknown> {
    return this.#sender.idle();
  }

  #handleCommit(event: CommitEvent): void {
    const { before, after } = event;
    if (after.header.unlisted) return;
    if (!before || before.header !== after.header || endsMatch(event)) {
      void this.#sender.refresh(KEY);
    } else if (after.step.at >= (this.#movesUntil(before) ?? 0)) {
      // The one directory could not take every move, so it is told of the first in each period.
      // While somebody is listed as connected, a check is on its way already.
      const hasCheck = this.#listedPresence(after).seats.size > 0;
      void this.#sender.refresh(KEY, hasCheck ? Infinity : undefined);
    }
  }

  /** Nothing if the match is unlisted, has expired, or cannot be read by this host. */
  #listedMatch(): MatchState | undefined {
    const match = this.#room.isReadable ? this.#room.live : undefined;
    return match?.header.unlisted ? undefined : match;
  }

  /** Who is listed as connected. It leaves out any seat whose leaving would not be reported. */
  #listedPresence(match: MatchState): PresenceSnapshot {
    const { limits } = this.#room.settings;
    const presence = this.#room.connections.presence();
    const isListed = ([seat]: [string, number]) =>
      statusOf(match) !== 'over' && hasVisitsLeft(match.header, seat, limits);
    return {
      seats: new Map([...presence.seats].filter(isListed)),
      watching: new Set(),
      spectators: 0,
    };
  }

  /** Until when further moves need no report. Nothing unless the match is being played. */
  #movesUntil(match: MatchState): number | undefined {
    const { step } = match;
    const isBeingPlayed =
      step.state._stateID > 0 &&
      statusOf(match) !== 'over' &&
      this.#room.connections.presence().seats.size > 0;
    return isBeingPlayed ? endOfPeriod(step.at) : undefined;
  }

  async #listingOf(match: MatchState): Promise<Listing> {
    const { limits } = this.#room.settings;
    const presence = this.#listedPresence(match);
    const open = openTableOf(match, presence);
    const listing = {
      match: lobbyMatchOf(match, presence),
      movesUntil: this.#movesUntil(match),
      open,
    };
    if (!open) return listing;
    const [{ address }] = this.#room.connections.of(match.header.maker);
    const owner = (await hashCredentials(address))!;
    const opening = { until: expiryOf(match, limits), owner, share: limits.openTablesPerAddress };
    return { ...listing, opening };
  }

  /**
   * A crash drops sockets without an event, so a match that lists anybody as connected checks on
   * them. It waits half as long as they have been there, so that a long stay costs few checks.
   */
  #nextCheckAt(): number {
    const match = this.#listedMatch();
    if (!match) return Infinity;
    const presence = this.#listedPresence(match);
    if (presence.seats.size === 0) return Infinity;
    const waitMs = Math.max((Date.now() - lastArrivalOf(match, presence)) / 2, CHECK_MS.least);
    const mostMs = isOpenTable(match, presence) ? CHECK_MS.mostWhileOpen : Infinity;
    return Date.now() + Math.min(waitMs, mostMs);
  }

  async #report(): Promise<void> {
    const directory = directoryStub(this.#room.settings.env);
    const match = this.#listedMatch();
    const listing = match && (await this.#listingOf(match));
    const json = JSON.stringify(listing ?? null);
    // If its maker had too many open tables, it asks again: one of them may have closed.
    if (json === this.#reported && !this.#hasTooManyTables) return;
    this.#reported = undefined;
    if (listing) this.#noteTooManyTables(match, (await directory.put(listing)).overShare);
    else await directory.remove(this.#room.matchID);
    this.#reported = json;
  }

  #noteTooManyTables({ header }: MatchState, hasTooMany: boolean): void {
    if (hasTooMany && !this.#hasTooManyTables) {
      const { openTablesPerAddress } = this.#room.settings.limits;
      const message = `One address may have ${openTablesPerAddress} open tables. This is not among them`;
      this.#room.presence.tell({ code: 'too-many-tables', message }, header.maker);
    }
    this.#hasTooManyTables = hasTooMany;
  }
}
