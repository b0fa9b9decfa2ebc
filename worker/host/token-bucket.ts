/** A rate limit: allows `burst` uses at once, and regains `perSecond` uses each second. */
export class TokenBucket {
  readonly #burst: number;
  readonly #perSecond: number;
  #left: number;
  #countedAt = Date.now();

  constructor(burst: number, perSecond: number) {
    this.#burst = this.#left = burst;
    this.#perSecond = perSecond;
  }

  static perMinute(uses: number): TokenBucket {
    return new TokenBucket(uses, uses / 60);
  }

  /** Uses one token, and tells whether there was one. */
  take(): boolean {
    const now = Date.now();
    const regained = (Math.max(0, now - this.#countedAt) / 1000) * this.#perSecond;
    this.#left = Math.min(this.#burst, this.#left + regained);
    this.#countedAt = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }

  /** Returns the token that was just taken. */
  giveBack(): void {
    this.#left++;
  }
}
