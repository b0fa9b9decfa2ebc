/** One JSON line an error, which Cloudflare's logs index by field. Never given a request's content. */
export function logError(event: string, matchID: string | undefined, error: unknown): void {
  const detail = error instanceof Error ? { error: error.message, stack: error.stack } : { error };
  console.error(JSON.stringify({ level: 'error', event, matchID, ...detail }));
}

/** The player is told of these. An invalid move's line has its arguments, which may be secret. */
const PLAYERS_FAULT = /^(invalid move:|No moves to|Cannot (un|re)do|Move cannot be undone)/;

/** boardgame.io complains on the console, in plain text and without saying of which match. */
export function loggingFor<Result>(matchID: string, task: () => Result): Result {
  const { error } = console;
  console.error = (...parts: unknown[]) => {
    if (parts[0] !== 'ERROR:') error(...parts);
    else if (!PLAYERS_FAULT.test(String(parts[1]))) logError('game', matchID, parts[1]);
  };
  try {
    return task();
  } finally {
    console.error = error;
  }
}
