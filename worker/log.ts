import { HOUR, withinRate } from './rates';

/** Bundlers replace `process.env.NODE_ENV`, as boardgame.io needs them to. */
declare const process: { env: { NODE_ENV?: string } };

type Fields = Record<string, string | number | null | undefined>;

/**
 * Logs an error as one line of JSON, which Cloudflare indexes by field. Never pass it client input.
 */
export function logError(
  event: string,
  matchID: string | undefined,
  error: unknown,
  fields?: Fields,
): void {
  const detail = error instanceof Error ? { error: error.message, stack: error.stack } : { error };
  console.error(JSON.stringify({ level: 'error', event, matchID, ...fields, ...detail }));
}

/** For a fault that may come again with every move: a match logs each message once an hour. */
export function logOnce(event: string, matchID: string, message: string, fields?: Fields): void {
  if (withinRate(`log ${matchID} ${message}`, 1, HOUR)) logError(event, matchID, message, fields);
}

/**
 * Logs an error in an author's own code. Source maps are not applied inside JSON, so it is given again
 * where they are: `wrangler dev` maps what is printed, and Cloudflare what is reported as uncaught.
 */
export function logGameError(
  event: string,
  matchID: string | undefined,
  error: unknown,
  fields?: Fields,
): void {
  logError(event, matchID, error, fields);
  if (process.env.NODE_ENV === 'development') console.error(error);
  else reportError(error);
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
