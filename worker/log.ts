/** One JSON line an error, which Cloudflare's logs index by field. Never given a request's content. */
export function logError(event: string, matchID: string | undefined, error: unknown): void {
  const detail = error instanceof Error ? { error: error.message, stack: error.stack } : { error };
  console.error(JSON.stringify({ level: 'error', event, matchID, ...detail }));
}

/** Keeps boardgame.io from logging an invalid move's arguments, which may be secret or huge. */
export function quietly<Result>(task: () => Result): Result {
  const { error } = console;
  console.error = (first: unknown, ...rest: unknown[]) => {
    if (!String(rest[0]).startsWith('invalid move:')) error(first, ...rest);
  };
  try {
    return task();
  } finally {
    console.error = error;
  }
}
