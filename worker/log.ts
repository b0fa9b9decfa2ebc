/**
 * Logs an error as one line of JSON, which Cloudflare indexes by field. Never pass it client input.
 */
export function logError(event: string, matchID: string | undefined, error: unknown): void {
  const detail = error instanceof Error ? { error: error.message, stack: error.stack } : { error };
  console.error(JSON.stringify({ level: 'error', event, matchID, ...detail }));
}

/**
 * Not logged: the player gets a refusal, and an invalid move's line holds arguments that may be
 * secret.
 */
const PLAYER_MISTAKE = /^(invalid move:|No moves to|Cannot (un|re)do|Move cannot be undone)/;

/**
 * Runs `task`, and passes what boardgame.io prints to `console.error` meanwhile through `logError`.
 * Its own lines are plain text, and do not name the match.
 */
export function withGameLogging<Result>(matchID: string, task: () => Result): Result {
  const { error } = console;
  console.error = (...parts: unknown[]) => {
    if (parts[0] !== 'ERROR:') error(...parts);
    else if (!PLAYER_MISTAKE.test(String(parts[1]))) logError('game', matchID, parts[1]);
  };
  try {
    return task();
  } finally {
    console.error = error;
  }
}
