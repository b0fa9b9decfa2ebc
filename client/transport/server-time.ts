/**
 * `Date.now()` and `performance.now()` drift apart by this much only when the device has slept or
 * its clock was set.
 */
const JUMP_MS = 1000;

const skew = (): number => Date.now() - performance.now();

/**
 * An estimate of the host's time. It counts on from the host's last reply by `performance.now()`,
 * which the device's clock setting does not affect.
 */
export class ServerTime {
  #offset = skew();
  #skewAtReply = skew();
  #requestedAt: number | undefined;
  #repliedAt = performance.now();

  now(): number {
    return performance.now() + this.#offset;
  }

  /** Marks the sending of a frame that the host will answer with its time. */
  noteRequest(): void {
    this.#requestedAt = performance.now();
  }

  /** Takes the host's time, and adds half the round trip. */
  noteReply(serverNow: number): void {
    this.#repliedAt = performance.now();
    const oneWayMs = (this.#repliedAt - (this.#requestedAt ?? this.#repliedAt)) / 2;
    this.#offset = serverNow + oneWayMs - this.#repliedAt;
    this.#skewAtReply = skew();
    this.#requestedAt = undefined;
  }

  /** How long ago the host last told its time. */
  get ageMs(): number {
    return performance.now() - this.#repliedAt;
  }

  /** Whether the device may have slept since then. On some, that stops `performance.now()`. */
  get mayBeWrong(): boolean {
    return Math.abs(skew() - this.#skewAtReply) > JUMP_MS;
  }
}
