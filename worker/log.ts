/** One JSON line an error, which Cloudflare's logs index by field. Never given a request's content. */
export function logError(event: string, matchID: string | undefined, error: unknown): void {
  const detail = error instanceof Error ? { error: error.message, stack: error.stack } : { error };
  console.error(JSON.stringify({ level: 'error', event, matchID, ...detail }));
}
