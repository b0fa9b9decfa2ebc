import { TokenBucket } from '../../token-bucket';
import type { Viewer } from '../core/views';
import type { Connection } from './connection';

/** Comings and goings that are told one by one. Beyond that they are told together, a little later. */
const FRAMES_PER_MINUTE = 60;
const DELAY_MS = 1000;

type Send = (viewer: Viewer, except?: Connection) => void;

/**
 * Paces the frames that tell who has connected or disconnected. Each goes to every socket, so a
 * loop of connects would otherwise be multiplied by the number of spectators.
 */
export class PresenceFeed {
  readonly #send: Send;
  readonly #frames = TokenBucket.perMinute(FRAMES_PER_MINUTE);
  /** Whose frame is owed. Any seat's frame tells of all seats, and of the spectators too. */
  #owed: Viewer | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(send: Send) {
    this.#send = send;
  }

  announce(viewer: Viewer, except?: Connection): void {
    if (this.#owed === undefined && this.#frames.take()) return this.#send(viewer, except);
    this.#owed ??= viewer;
    this.#timer ??= setTimeout(() => this.flush(), DELAY_MS);
  }

  /** Sends what is owed. An update is a difference to the present table, so it must come after. */
  flush(): void {
    const owed = this.#owed;
    if (owed === undefined) return;
    if (this.#timer) clearTimeout(this.#timer);
    this.#owed = this.#timer = undefined;
    this.#send(owed);
  }
}
