// The server's outages: when they were, and how to wait through them.

import { setTimeout as sleep } from 'node:timers/promises';

/** When the soak's server was down. */
export class Outages {
  readonly #spans: { from: number; to: number }[] = [];

  begin(): void {
    this.#spans.push({ from: Date.now(), to: Infinity });
  }

  end(): void {
    const last = this.#spans.at(-1);
    if (last) last.to = Math.min(last.to, Date.now());
  }

  /** For how long between two times the server was down. */
  downMs(from: number, to: number): number {
    return this.#spans.reduce(
      (sum, span) => sum + Math.max(0, Math.min(to, span.to) - Math.max(from, span.from)),
      0,
    );
  }

  /** Whether a condition comes true before the server has been up for `ms`. */
  async waitFor(condition: () => Promise<boolean> | boolean, ms: number): Promise<boolean> {
    const from = Date.now();
    for (let pause = 10; !(await condition()); pause = Math.min(pause * 2, 500)) {
      const now = Date.now();
      if (now - from - this.downMs(from, now) > ms) return false;
      await sleep(pause);
    }
    return true;
  }
}

/** Tries again while the server is down. A refusal is an answer, and is not tried again. */
export async function retry<Result>(
  request: (isRepeat: boolean) => Promise<Result>,
): Promise<Result> {
  for (let isRepeat = false; ; isRepeat = true) {
    try {
      return await request(isRepeat);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      await sleep(100);
    }
  }
}

export function fetchJson<Body>(url: string): Promise<Body> {
  return retry(async () => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Body;
  });
}
