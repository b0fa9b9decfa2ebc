// Connections that are still polling, in the memory of one object. Nothing here is stored.
//
// As a rule a session lasts a few round trips. It only keeps what the client posts, until the
// client's WebSocket takes over. A client that brings no WebSocket in time gets a gateway here.

import { Refused } from '../refused';
import { randomText } from '../secrets';
import type { Settings } from '../settings';
import { Gateway, type Handover, type Wire } from './gateway';
import { encodePackets, type Packet } from './packets';

/** How long a client has to probe its WebSocket, and then to upgrade. Either may still come later. */
const PROBE_WAIT_MS = 1500;
const UPGRADE_WAIT_MS = 5000;

/** A client upgrades only between two polls, so after its probe a poll is soon ended. */
const FIRST_PAUSE_MS = 50;

const MOST_SESSIONS = 2000;

/** Characters that all sessions together may have waiting for a poll. An object has 128 MB. */
const MOST_QUEUED = 24_000_000;

/** The part of that which one address may have. It holds the sync of the longest match. */
const MOST_QUEUED_PER_ADDRESS = MOST_QUEUED / 4;

const lengthOf = (packets: Packet[]): number =>
  packets.reduce((sum, { data = '' }) => sum + data.length, 0);

interface SessionOwner {
  readonly settings: Settings;
  /** Notes a change in the characters that are queued, and tells whether they are within bounds. */
  noteQueued(change: number): boolean;
  onEnd(): void;
}

class Session implements Wire {
  readonly #address: string;
  readonly #owner: SessionOwner;
  #upgradeTimer = setTimeout(() => this.#startGateway(), PROBE_WAIT_MS);
  readonly #posted: string[] = [];
  readonly #outbox: Packet[] = [];
  #gateway: Gateway | undefined;
  #endPoll: (() => void) | undefined;
  #pauseMs: number | undefined;
  #hasEnded = false;

  constructor(address: string, owner: SessionOwner) {
    this.#address = address;
    this.#owner = owner;
  }

  post(payload: string): void {
    if (this.#gateway) return this.#gateway.receive(payload);
    this.#posted.push(payload);
    // Only a gateway counts messages, so little may wait for one.
    if (this.#posted.join(' ').length > this.#owner.settings.limits.messageBytes) {
      this.#startGateway();
    }
  }

  /** Waits until there is something to send, which a ping is at the latest. */
  async poll(): Promise<string> {
    this.#endPoll?.();
    if (this.#outbox.length === 0) {
      await new Promise<void>((resolve) => {
        this.#endPoll = resolve;
        // Each pause is longer, in case the probe came to nothing.
        if (this.#pauseMs && this.#pauseMs < 10_000) setTimeout(resolve, (this.#pauseMs *= 2));
      });
    }
    const packets = this.#takeOutbox();
    if (this.#hasEnded) packets.push({ type: 'close' });
    return encodePackets(packets.length > 0 ? packets : [{ type: 'noop' }]);
  }

  /** The client's WebSocket is open, and it is waiting for its poll to end. */
  probe(): void {
    if (!this.#gateway && !this.#pauseMs) {
      clearTimeout(this.#upgradeTimer);
      this.#upgradeTimer = setTimeout(() => this.#startGateway(), UPGRADE_WAIT_MS);
    }
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#endPoll?.();
  }

  /** Ends the session, for a gateway on the client's WebSocket to carry on. */
  handOver(): Handover {
    const gateway = this.#gateway;
    const unsentPings = this.#outbox.filter(({ type }) => type === 'ping').length;
    const handover = {
      payloads: gateway?.connectPayloads() ?? this.#posted,
      unansweredPings: (gateway?.pings.unanswered ?? 0) - unsentPings,
    };
    (gateway ?? this).close();
    return handover;
  }

  send(packet: Packet): void {
    this.#outbox.push(packet);
    if (!this.#owner.noteQueued(lengthOf([packet]))) (this.#gateway ?? this).close();
    this.#endPoll?.();
  }

  close(): void {
    clearTimeout(this.#upgradeTimer);
    this.#hasEnded = true;
    this.#takeOutbox();
    this.#owner.onEnd();
    this.#endPoll?.();
  }

  #takeOutbox(): Packet[] {
    const packets = this.#outbox.splice(0);
    this.#owner.noteQueued(-lengthOf(packets));
    return packets;
  }

  #startGateway(): void {
    clearTimeout(this.#upgradeTimer);
    this.#gateway = new Gateway(this, this.#address, this.#owner.settings);
    for (const payload of this.#posted.splice(0)) this.#gateway.receive(payload);
  }
}

export class PollingSessions {
  readonly #settings: Settings;
  readonly #sessions = new Map<string, Session>();
  /** What each address holds, for as long as it has a session. */
  readonly #byAddress = new Map<string, { sessions: number; queued: number }>();
  #queued = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Returns the new session's id, which is also its secret. */
  open(address: string): string {
    if (this.#sessions.size >= MOST_SESSIONS) {
      throw new Refused('too-many-requests', `At most ${MOST_SESSIONS} clients may poll at once`);
    }
    const held = this.#byAddress.get(address) ?? { sessions: 0, queued: 0 };
    const { pollingPerAddress } = this.#settings.limits;
    if (address !== '' && held.sessions >= pollingPerAddress) {
      const message = `At most ${pollingPerAddress} clients of one address may poll at once`;
      throw new Refused('too-many-requests', message);
    }
    held.sessions++;
    this.#byAddress.set(address, held);
    const sid = randomText();
    const session = new Session(address, {
      settings: this.#settings,
      noteQueued: (change) => {
        this.#queued += change;
        held.queued += change;
        return this.#queued <= MOST_QUEUED && held.queued <= MOST_QUEUED_PER_ADDRESS;
      },
      onEnd: () => {
        if (this.#sessions.delete(sid) && --held.sessions === 0) this.#byAddress.delete(address);
      },
    });
    this.#sessions.set(sid, session);
    return sid;
  }

  require(sid: string): Session {
    const session = this.#sessions.get(sid);
    if (session) return session;
    throw new Refused('unavailable', 'The session has ended. Connect again.', { status: 400 });
  }
}
