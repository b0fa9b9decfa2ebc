/** The two local clocks part by this much only when the device slept or its clock was set. */
const JUMP_MS = 1000;

const skew = (): number => Date.now() - performance.now();

/** The host's time, counted on from its last report by a clock that nobody can set. */
export class ServerTime {
  #offset = skew();
  #skewAtReport = skew();
  #askedAt: number | undefined;
  #reportedAt = performance.now();

  now(): number {
    return performance.now() + this.#offset;
  }

  asked(): void {
    this.#askedAt = performance.now();
  }

  reported(serverNow: number): void {
    this.#reportedAt = performance.now();
    const travel = (this.#reportedAt - (this.#askedAt ?? this.#reportedAt)) / 2;
    this.#offset = serverNow + travel - this.#reportedAt;
    this.#skewAtReport = skew();
    this.#askedAt = undefined;
  }

  get ageMs(): number {
    return performance.now() - this.#reportedAt;
  }

  /** `performance.now()` stands still while some devices sleep. */
  get inDoubt(): boolean {
    return Math.abs(skew() - this.#skewAtReport) > JUMP_MS;
  }
}
