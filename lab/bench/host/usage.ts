/** What an object has used, as Cloudflare bills it. */
export interface Usage {
  /** Setting or deleting the alarm counts as one, and so does each row that `deleteAll` removes. */
  rowsWritten: number;
  rowsRead: number;
  storedBytes: number;
  /** Calls, upgrades and alarms. */
  calls: number;
  /** Incoming socket messages, of which 20 are billed as a request. */
  messages: number;
  /** How often it was built from storage: once, and again after each hibernation. */
  wakeUps: number;
}

export const NO_USAGE: Usage = {
  rowsWritten: 0,
  rowsRead: 0,
  storedBytes: 0,
  calls: 0,
  messages: 0,
  wakeUps: 0,
};

/** Asks the benchmark's Worker at `url` about a match, or the `directory`. That wakes neither. */
export async function usageOf(url: string, name: string): Promise<Usage> {
  const response = await fetch(`${url}/usage/${name}`);
  return (await response.json()) as Usage;
}

/** Moves the Worker's time on until the match is deleted. No other match may be in play. */
export async function expire(url: string, matchID: string): Promise<void> {
  const response = await fetch(`${url}/expire/${matchID}`);
  if (!response.ok) throw new Error(`The match did not expire: ${await response.text()}`);
}
