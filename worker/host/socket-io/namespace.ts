// One game on a stock client's connection: which match it follows, and the link to that match.

import type { Refusal } from '../../../protocol/refusals';
import { TokenBucket } from '../rates';
import type { RefusalInfo } from '../refused';
import { eventPacket, type FrameEvent, type SyncEvent } from './events';
import type { Gateway } from './gateway';
import { MatchLink } from './link';
import { logRefusal } from './log';

/** React changes the match, the seat and the credentials one by one. Only the last sync counts. */
const SETTLE_MS = 30;

/** The wait before each further try of a hello. After the last, the client must connect again. */
const RETRY_SECONDS = [1, 2, 4, 8, 15, 30, 60, 60, 60, 60];

/** Resyncs count among a seat's `connectsPerMinute`, so they are paced to leave it half. */
const RESYNC_SHARE = 0.5;
const RESYNC_WAIT_MS = 1000;

/** Moves and chat lines that may wait for a link. */
const MOST_WAITING = 20;

/** A check that the client reads follows this many refusals, which no match has counted. */
const REFUSALS_PER_CHECK = 50;

type Timer = ReturnType<typeof setTimeout>;

export class Namespace {
  readonly #gateway: Gateway;
  readonly #gameName: string;
  readonly #resyncs: TokenBucket;
  /** The client's latest sync. */
  #wanted: SyncEvent | undefined;
  #link: MatchLink | undefined;
  /** A client that reconnects sends what it did meanwhile before its sync. */
  #waiting: FrameEvent[] = [];
  #linkTimer: Timer | undefined;
  #resyncTimer: Timer | undefined;
  #failures = 0;
  #refusals = 0;

  constructor(gateway: Gateway, gameName: string) {
    this.#gateway = gateway;
    this.#gameName = gameName;
    const perMinute = gateway.settings.limits.connectsPerMinute * RESYNC_SHARE;
    this.#resyncs = TokenBucket.perMinute(Math.max(perMinute, 1));
  }

  handle(event: SyncEvent | FrameEvent): void {
    if (event.type === 'sync') this.#sync(event);
    else if (this.#link?.isOpen) this.#forward(event);
    else this.#keep(event);
  }

  /** Tells the client and the log, and takes back any move that the client is showing early. */
  refuse(refusal: RefusalInfo, final = false): void {
    const { code, message, problem } = refusal;
    logRefusal(refusal, this.#gateway, this.#wanted?.matchID);
    this.#gateway.send(eventPacket(this.#gameName, ['refusal', { code, message, final, problem }]));
    if (++this.#refusals % REFUSALS_PER_CHECK === 0) this.#gateway.pings.checkRead();
    this.#resync();
  }

  heartbeat(): void {
    this.#link?.heartbeat();
  }

  /** Leaves the match, and stops trying to reach it. */
  unlink(): void {
    for (const timer of [this.#linkTimer, this.#resyncTimer]) if (timer) clearTimeout(timer);
    this.#link?.close();
    this.#link = this.#linkTimer = this.#resyncTimer = undefined;
  }

  get #isLinking(): boolean {
    return this.#link !== undefined || this.#linkTimer !== undefined;
  }

  #sync(sync: SyncEvent): void {
    const before = this.#wanted;
    if (this.#isLinking && JSON.stringify(sync) === JSON.stringify(before)) return this.#resync();
    this.#wanted = sync;
    this.#failures = 0;
    this.#linkAfter(before ? SETTLE_MS : 0);
  }

  #keep(event: FrameEvent): void {
    if (this.#waiting.length >= MOST_WAITING) {
      const message = `At most ${MOST_WAITING} messages may wait for a sync`;
      return this.refuse({ code: 'too-many-messages', message });
    }
    this.#waiting.push(event);
    // The hello was refused for good, but a client that plays on may have the right to by now.
    if (this.#wanted && !this.#isLinking) this.#linkAfter(0);
  }

  #forward({ matchID, playerID, frame }: FrameEvent): void {
    const wanted = this.#wanted!;
    if (matchID === wanted.matchID && playerID === wanted.playerID) return this.#link?.send(frame);
    const message = 'A client acts only in the match and the seat of its latest sync';
    this.refuse({ code: 'not-allowed', message });
  }

  #resync(): void {
    if (!this.#link?.isOpen || this.#resyncTimer) return;
    if (this.#resyncs.take()) return this.#link.resync();
    this.#resyncTimer = setTimeout(() => {
      this.#resyncTimer = undefined;
      this.#resync();
    }, RESYNC_WAIT_MS);
  }

  #linkAfter(delayMs: number): void {
    this.unlink();
    this.#linkTimer = setTimeout(() => {
      this.#linkTimer = undefined;
      this.#link = new MatchLink(this.#gateway, this.#gameName, this.#wanted!, {
        onOpen: () => {
          this.#failures = 0;
          for (const event of this.#waiting.splice(0)) this.#forward(event);
        },
        onRefusal: (refusal) => this.#handleRefusal(refusal),
        onClose: () => (this.#link?.isOpen ? this.#drop() : this.#retry()),
      });
    }, delayMs);
  }

  /**
   * The connection stays, as on the stock server, so that the client can name another match or
   * seat. Closing it would also bring the client back every second, for as long as it is refused.
   */
  #handleRefusal(refusal: Refusal): void {
    const isOfHello = !this.#link?.isOpen;
    if (refusal.final) {
      this.unlink();
      this.#waiting = [];
    }
    this.refuse(refusal, refusal.final);
    if (isOfHello && !refusal.final) this.#retry();
  }

  /** The match has closed the link. The client connects again by itself. */
  #drop(): void {
    const message =
      'The match restarted, or the client had too much unread. Moves on their way are lost';
    logRefusal({ code: 'match-busy', message }, this.#gateway, this.#wanted?.matchID);
    this.#gateway.close();
  }

  #retry(): void {
    const seconds = RETRY_SECONDS.at(this.#failures++);
    if (seconds === undefined) this.#gateway.close();
    else this.#linkAfter(seconds * 1000);
  }
}
