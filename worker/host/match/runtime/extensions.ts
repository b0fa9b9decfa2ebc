// A match's extensions: attaching them, calling them, and the `AttachedMatch` that each is given.
// An extension gets copies, and all that it passes in is checked, so that it cannot break the match.

import type { PlayerID } from 'boardgame.io';
import { asJson, byteLength, copyJson } from '../../../../protocol/json';
import type {
  AttachedMatch,
  Destination,
  Extension,
  HostApi,
  Listener,
  MatchSnapshot,
  Sender,
} from '../../extension';
import { HOOK_TIMEOUT_MS } from '../../hooks';
import { logGameError } from '../../log';
import { LastingFault, Refused } from '../../refused';
import { hashCredentials } from '../../secrets';
import { startClock } from '../core/clock';
import { abortMatch, loseMatch } from '../core/endings';
import { statusOf, type MatchHeader, type MatchState } from '../core/model';
import { DAY_MS, expiryOf, RETRY_MS } from '../core/schedule';
import { requireOccupant } from '../core/seats';
import { tableOf } from '../core/table';
import { authenticate, type SeatClaim } from './admission';
import { callSafely, endsMatch } from './events';
import { lastArrivalOf } from './presence';
import type { Room } from './room';

/** Of the JSON of one message, or of an extension's data for a match or for a seat. */
const MAX_BYTES = 65_536;

const EXTENSION_ORIGIN = 'https://match/';

/** A request to a match at this address goes to the extension's `fetch`. No route passes one on. */
export const extensionUrl = (name: string): string => EXTENSION_ORIGIN + name;

const rooms = new WeakMap<AttachedMatch, Room>();

/** All of a match, for the host's own extensions. `tavolo/host` does not export this. */
export const roomOf = (match: AttachedMatch): Room => rooms.get(match)!;

const copyOf = <Value>(value: Value): Value => (value === undefined ? value : asJson(value));

function toStored<Value>(value: Value): Value {
  if (byteLength(JSON.stringify(value) ?? '') <= MAX_BYTES) return copyOf(value);
  throw new Refused('too-large', `An extension may store or send ${MAX_BYTES} bytes at a time`);
}

/** A check is never due at once, or at no time at all: the alarm would loop, or fail. */
const checkTime = (time: number): number => Math.max(time || 0, Date.now() + RETRY_MS);

function seatDataIn({ seats }: Pick<MatchHeader, 'seats'>, name: string): unknown[] {
  return seats.map((occupant) => copyOf(Reflect.get(occupant, name)));
}

/** Every move makes several, and few are looked into, so a field is worked out when it is read. */
class Snapshot implements MatchSnapshot {
  readonly stateID: number;
  readonly status: MatchSnapshot['status'];
  readonly movedAt: number;
  readonly updatedAt: number;
  readonly #room: Room;
  readonly #match: MatchState;
  readonly #extension: string;

  constructor(room: Room, match: MatchState, extension: string) {
    const { header, step } = match;
    this.stateID = step.state._stateID;
    this.status = statusOf(match);
    this.movedAt = step.at;
    this.updatedAt = Math.max(header.activeAt, step.at);
    this.#room = room;
    this.#match = match;
    this.#extension = extension;
  }

  get lastArrivalAt() {
    return lastArrivalOf(this.#match, this.#room.connections.presence());
  }
  get expiresAt() {
    return expiryOf(this.#match, this.#room.settings.limits);
  }
  get table() {
    return copyOf(tableOf(this.#match, this.#room.connections.presence()));
  }
  get G() {
    return copyOf(this.#match.step.state.G);
  }
  get ctx() {
    return copyOf(this.#match.step.state.ctx);
  }
  get setupData() {
    return copyOf(this.#match.header.setupData);
  }
  get tag() {
    return copyOf(this.#match.header.tag);
  }
  get seatData() {
    return seatDataIn(this.#match.header, this.#extension);
  }

  readonly turnOf = (seat: PlayerID): number => {
    const { called, state } = this.#match.step;
    const times = called?.[seat] ?? 0;
    return state.ctx.turn + times / (times + 1);
  };
}

const GETTERS = Object.keys(Object.getOwnPropertyDescriptors(Snapshot.prototype)).filter(
  (name) => name !== 'constructor',
);

/**
 * Shows a snapshot's getters as its own fields, so that a spread, or its JSON, has them too. Giving
 * each snapshot its own would double the time that announcing a move takes.
 */
const AS_PLAIN_OBJECT: ProxyHandler<Snapshot> = {
  get: (snapshot, name) => Reflect.get(snapshot, name),
  ownKeys: (snapshot) => [...Object.keys(snapshot), ...GETTERS],
  getOwnPropertyDescriptor: (snapshot, name) =>
    GETTERS.includes(name as string)
      ? { get: () => Reflect.get(snapshot, name), enumerable: true, configurable: true }
      : Reflect.getOwnPropertyDescriptor(snapshot, name),
};

function logFailure(room: Room, extension: string, error: unknown): void {
  logGameError('extension', room.matchID, error, { extension });
}

function outboxOf<Message>(
  room: Room,
  name: string,
  destination: Destination<Message>,
): Sender<Message> {
  const { timeoutMs } = destination;
  const channel = room.outbox.add<Message>({
    name,
    deliver: (delivery) => destination.deliver({ ...delivery, message: copyOf(delivery.message) }),
    onFailure: (error) => logFailure(room, name, error),
    // The alarm waits for deliveries before it does the match's own work.
    timeoutMs: timeoutMs && Math.min(timeoutMs, HOOK_TIMEOUT_MS),
    giveUpAfterMs: room.settings.limits.idleDays * DAY_MS,
    outdated: () => destination.outdated?.() ?? [],
    nextCheckAt: () => checkTime(destination.nextCheckAt?.() ?? Infinity),
  });
  return {
    send: (key, message) => channel.send(String(key), toStored(message)),
    refresh: (key, checkBy = 0) => channel.refresh(String(key), checkTime(checkBy)),
    checkBy: (time) => channel.checkBy(checkTime(time)),
  };
}

function attachedMatch(room: Room, name: string): AttachedMatch {
  const snapshot = (match: MatchState) =>
    new Proxy(new Snapshot(room, match, name), AS_PLAIN_OBJECT);
  const tell = <Event>(listener: Listener<Event>, event: Event): void =>
    callSafely(listener, event, (error) => logFailure(room, name, error));

  const attached: AttachedMatch = {
    get matchID() {
      return room.matchID;
    },
    get stored() {
      return room.isReadable ? snapshot(room.stored!) : undefined;
    },
    get isGone() {
      return room.isGone;
    },
    get seatData() {
      return seatDataIn(room.identity ?? { seats: [] }, name);
    },
    read: () => snapshot(room.requireMatch()),
    presenceOf: (seat) => room.connections.presenceOf(seat),
    async authenticate(claim: Partial<SeatClaim> & { seat: PlayerID }) {
      const { seat, credentials, credentialsHash = await hashCredentials(credentials) } = claim;
      return authenticate(room, { seat, credentials, credentialsHash });
    },
    onCommit: (listener) =>
      room.onCommit((event) =>
        tell(listener, {
          before: event.before && snapshot(event.before),
          after: snapshot(event.after),
          cause: copyJson(event.cause),
          ended: endsMatch(event),
        }),
      ),
    onPresence: (listener) => room.presence.onPresence((event) => tell(listener, { ...event })),
    onChat: (listener) => room.chat.listeners.add((line) => tell(listener, copyOf(line))),
    outbox: (destination) => outboxOf(room, name, destination),
    end(losers) {
      const match = room.requireMatch();
      for (const seat of losers) requireOccupant(match.header, seat);
      if (statusOf(match) === 'over') return;
      const now = Date.now();
      const ending =
        losers.length > 0 ? loseMatch(match, 'abandonment', losers, now) : abortMatch(match, now);
      room.commit(ending, { type: 'referee' });
    },
    startClock(delayMs) {
      const match = room.requireMatch();
      if (!match.header.clockWaits) return;
      room.commit(startClock(match, Date.now() + (delayMs || 0)), { type: 'referee' });
    },
    load: () => room.extensionData()[name],
    save: (data) => room.saveExtensionData(name, toStored(data)),
    saveSeatData(seatData, by) {
      const { header } = room.requireMatch();
      requireOccupant(header, by);
      const seats = header.seats.map((occupant, seat) => ({
        ...occupant,
        [name]: occupant.credentialsHash && toStored(seatData[seat]),
      }));
      room.commit({ header: { ...header, seats } }, { type: 'update', seat: by });
    },
  };
  rooms.set(attached, room);
  return attached;
}

export class Extensions {
  /** What each extension's `attach` returned, by its name. */
  readonly #attached = new Map<string, object | void>();

  /** The match goes on without an extension whose `attach` throws. */
  constructor(room: Room, extensions: readonly Extension[], host: HostApi) {
    for (const { name, attach } of extensions) {
      try {
        this.#attached.set(name, attach?.(attachedMatch(room, name), room.settings.env, host));
      } catch (error) {
        logFailure(room, name, error);
      }
    }
  }

  call(name: string, method: string, args: unknown[]): unknown {
    const attached = this.#attached.get(name);
    const target: unknown = attached && Reflect.get(attached, method);
    if (typeof target === 'function') return target.apply(attached, args);
    throw new LastingFault(`The extension "${name}" has not attached a method ${method}`);
  }

  /** Nothing unless the request is for an extension. */
  fetch(request: Request): Response | undefined {
    const name = request.url.slice(EXTENSION_ORIGIN.length);
    if (request.url !== extensionUrl(name) || !this.#attached.has(name)) return undefined;
    return this.call(name, 'fetch', [request]) as Response;
  }
}
