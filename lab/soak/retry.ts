import { setTimeout as sleep } from 'node:timers/promises';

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
