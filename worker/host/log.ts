// The Worker's log. An error may quote what a player sent, so every line is bounded in length and
// rate, and holds nothing that a terminal would act on.

import { HOUR, MINUTE, withinRate } from './rates';
import { GameFault, LastingFault, Refused, ViewFault, type RefusalInfo } from './refused';

/** Bundlers replace `process.env.NODE_ENV`, as boardgame.io needs them to. */
declare const process: { env: { NODE_ENV?: string } };

type Fields = Record<string, string | number | null | undefined>;

/** Characters in a field and in a stack, and lines of one event a minute: of a match, and of all. */
const limits = { field: 500, stack: 2000, linesPerMatch: 10, lines: 60 };

/** The lines of the present minute, by event, and by event and match. */
let counted = { minute: 0, lines: new Map<string, number>() };

/** Sees each error before it is logged, and keeps it out of the log by giving true. */
type Interceptor = (event: string, error: unknown) => boolean;

let intercept: Interceptor | undefined;

/** For the workbench, which shows a game's faults itself. */
export function interceptLog(interceptor: Interceptor): void {
  intercept = interceptor;
}

/** Control characters but the line feed, invisible ones such as U+202E, and half a surrogate pair. */
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

function escapeCharacter(character: string): string {
  return character.replace(
    /./gs,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function printable(text: string, length = limits.field): string {
  const escaped = text.slice(0, length + 1).replace(UNPRINTABLE, escapeCharacter);
  return escaped.length > length ? `${escaped.slice(0, length)}…` : escaped;
}

/** One line of JSON, which Cloudflare indexes by field. */
export function formatLine(fields: Fields): string {
  return JSON.stringify(fields, (name, value: unknown) => {
    if (typeof value !== 'string') return value;
    return printable(value, name === 'stack' ? limits.stack : limits.field);
  });
}

/** Counts a line, and gives how many may be logged this minute, that one included. */
function takeLine(event: string, matchID: string | undefined): number {
  const minute = Math.floor(Date.now() / (1000 * MINUTE));
  if (minute !== counted.minute) counted = { minute, lines: new Map() };
  const keys = [event, `${event} ${matchID}`];
  const [ofAll, ofMatch] = keys.map((key) => counted.lines.get(key) ?? 0);
  const left = Math.min(limits.lines - ofAll, limits.linesPerMatch - ofMatch);
  if (left > 0) counted.lines.set(keys[0], ofAll + 1).set(keys[1], ofMatch + 1);
  return left;
}

/** A game may throw any value, even one that has no text. */
function textOf(thrown: unknown): string {
  try {
    if (thrown instanceof Error) return String(thrown.message);
    return typeof thrown === 'string' ? thrown : (JSON.stringify(thrown) ?? typeof thrown);
  } catch {
    return 'A value that is not JSON';
  }
}

/** A message that can neither pass for several lines nor push the frames out of its stack. */
function shortMessage(error: unknown): string {
  return printable(textOf(error)).replaceAll('\n', '\\n');
}

function stackOf(error: unknown): string | undefined {
  if (!(error instanceof Error) || typeof error.stack !== 'string') return undefined;
  return error.stack.replace(textOf(error), () => shortMessage(error));
}

/** Logs an error, unless there have been too many like it. Tells whether it did. */
export function logError(
  event: string,
  matchID: string | undefined,
  error: unknown,
  fields?: Fields,
): boolean {
  if (intercept?.(event, error)) return false;
  const left = takeLine(event, matchID);
  if (left <= 0) return false;
  const detail = {
    error: textOf(error),
    stack: stackOf(error),
    note: left === 1 ? 'Further lines like this are left out until the next minute' : undefined,
  };
  console.error(formatLine({ level: 'error', event, matchID, ...fields, ...detail }));
  return true;
}

/** For a fault that may come again with every move: a match logs each message once an hour. */
export function logOnce(event: string, matchID: string, message: string, fields?: Fields): void {
  const key = `log ${matchID} ${printable(message)}`;
  if (withinRate(key, 1, HOUR)) logError(event, matchID, message, fields);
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
  if (!logError(event, matchID, error, fields)) return;
  // A copy, since the error's other fields and its cause would be printed too.
  const copy = new Error(shortMessage(error));
  copy.stack = printable(stackOf(error) ?? String(copy), limits.stack);
  if (process.env.NODE_ENV === 'development') console.error(copy);
  else reportError(copy);
}

/**
 * Not logged: the player gets a refusal, and an invalid move's line holds arguments that may be
 * secret.
 */
const PLAYER_MISTAKE = /^(invalid move:|No moves to|Cannot (un|re)do|Move cannot be undone)/;

/**
 * Runs `task`, which runs a game's code. Logs a `GameFault` that it throws, and what boardgame.io
 * prints meanwhile.
 *
 * boardgame.io calls `console.error` directly and has no option for it, so that is replaced. Left
 * alone, it would print a refused move's secret arguments, unescaped and as often as a player likes.
 * `task` is synchronous, so no other match runs before `console.error` is put back.
 */
export function withGameLogging<Result>(matchID: string, task: () => Result): Result {
  const { error } = console;
  console.error = (...parts: unknown[]) => {
    if (parts[0] !== 'ERROR:') error(...parts);
    else if (!PLAYER_MISTAKE.test(String(parts[1]))) logError('game', matchID, parts[1]);
  };
  try {
    return task();
  } catch (fault) {
    if (fault instanceof GameFault)
      logGameError(fault.at ? 'move' : 'setup', matchID, fault.cause, fault.at);
    throw fault;
  } finally {
    console.error = error;
  }
}

/**
 * Any error but `Refused` is the host's own fault: it is logged, and as a rule the client is not
 * told its text.
 */
export function toRefusalInfo(error: unknown, event: string, matchID?: string): RefusalInfo {
  if (error instanceof Refused) return error.info;
  if (error instanceof ViewFault) {
    logGameError('view', matchID, error.cause, { viewer: error.viewer });
    // A game may well have no spectators, so that is no failure of the server.
    const status = error.viewer === null ? { status: 403 } : {};
    return { code: 'game-failed', message: error.message, ...status };
  }
  logError(event, matchID, error);
  if (error instanceof LastingFault) return { code: 'unavailable', message: error.message };
  return { code: 'unavailable', message: 'The host could not do that. Try again.' };
}
