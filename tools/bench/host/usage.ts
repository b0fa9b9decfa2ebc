/** What a match has used, as Cloudflare bills it. */
export interface Usage {
  /** Each `setAlarm` counts as one. */
  rowsWritten: number;
  rowsRead: number;
  storedBytes: number;
  /** How often it was built from storage: once, and again after each hibernation. */
  wakeUps: number;
}

/** Asks the benchmark's Worker at `url`. It does not wake the match. */
export async function usageOf(url: string, matchID: string): Promise<Usage> {
  const response = await fetch(`${url}/usage/${matchID}`);
  return (await response.json()) as Usage;
}
