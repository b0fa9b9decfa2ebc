// What a test does to the host that no client could: set its time and variables, fire alarms,
// restart objects, and read or break their storage. worker.ts is the host's side of this.

import { env } from 'cloudflare:workers';
import { onTestFinished, vi } from 'vitest';
import type { Limits } from '../../../protocol/limits';
import { parseSteps, textOf } from '../../../worker/host/match/runtime/step-run';
import type { AUTHOR_HOSTS } from './author-hosts';
import type { Person, TestSeat } from './people';

type HasMatchID = Pick<TestSeat, 'matchID'>;

export const DAY_MS = 86_400_000;

export const hostControl = () => env.HOST_CONTROL;
export const objectOf = ({ matchID }: HasMatchID) => env.MATCHES.getByName(matchID);
export const directory = () => env.DIRECTORY.getByName('directory');

/**
 * Applies to requests, and to objects that wake from now on. Always allows a test's fast messages.
 */
export async function setLimits(limits: Partial<Limits>) {
  const TAVOLO_LIMITS = JSON.stringify({ messageBurst: 100_000, ...limits });
  await hostControl().setVariables({ TAVOLO_LIMITS });
}

/** For the rest of the test, one of author-hosts.ts answers in place of the usual host. */
export async function useHost(name: keyof typeof AUTHOR_HOSTS) {
  await hostControl().useHost(name);
  onTestFinished(() => hostControl().useHost());
}

/** Freezes the time well ahead of the real one, so that no alarm fires unless a test fires it. */
export async function freezeTime(now = Date.now() + DAY_MS): Promise<number> {
  vi.useFakeTimers({ toFake: ['Date'], now });
  await hostControl().setTime(now);
  return now;
}

/**
 * Moves the frozen time on. Each of `staying` then sends a message, so as not to count as silent.
 */
export async function advanceTime(ms: number, ...staying: Person[]) {
  vi.setSystemTime(Date.now() + ms);
  await hostControl().setTime(Date.now());
  for (const { socket } of staying) await socket.flush();
}

export const fireAlarm = async (match: HasMatchID) => await objectOf(match).fireAlarm();
export const alarmOf = async (match: HasMatchID) => await objectOf(match).alarmTime();

/** As a deploy or a crash does: memory is lost, and sockets drop without a close event. */
export async function restart(match: HasMatchID) {
  try {
    await objectOf(match).crash();
  } catch {
    // The call dies with the object.
  }
}

/** Every row that the match has stored, inflated so that a test can search its text. */
export async function rowsOf(match: HasMatchID) {
  const object = objectOf(match);
  const tables = await object.sql("SELECT name FROM sqlite_master WHERE name = 'match'");
  const rows = tables.length > 0 ? await object.sql('SELECT * FROM match') : [];
  return rows.map((row) => ({ ...row, log: row.log && textOf(row.log), body: textOf(row.body) }));
}

/** The rows of the match's runs, the last with the lines that continue it. */
export async function runsOf(match: HasMatchID) {
  const rows = await rowsOf(match);
  const [recent, last] = [rows.find(({ id }) => id === -3), rows.at(-1)];
  if (recent?.matchBytes > last.matchBytes) {
    Object.assign(last, { log: last.log + recent.log, body: last.body + recent.body });
  }
  return rows.filter(({ id }) => id >= 0);
}

/** Every step that the match has stored, oldest first. */
export async function storedStepsOf(match: HasMatchID) {
  return (await runsOf(match)).flatMap(parseSteps);
}

/** Makes SQLite fail some writes, such as `INSERT ON match`. Returns a function that repairs it. */
export async function breakWrites(object: () => ReturnType<typeof objectOf>, writes: string) {
  await object().sql(
    `CREATE TRIGGER broken BEFORE ${writes} BEGIN SELECT RAISE(ABORT, 'disk full'); END`,
  );
  const repair = async () => {
    await object().sql('DROP TRIGGER IF EXISTS broken');
  };
  onTestFinished(repair);
  return repair;
}

/** Returns a function that gives the lines logged since. It throws if one is not JSON. */
export async function watchLog() {
  await hostControl().takeLog();
  return async () => (await hostControl().takeLog()).map((line: string) => JSON.parse(line));
}

/** A match's entry in the directory, read without waking the match. */
export async function listingOf({ matchID }: HasMatchID) {
  const [row] = await directory().sql('SELECT match FROM listings_v1 WHERE id = ?', matchID);
  return row && JSON.parse(row.match);
}

/** Lets time pass, firing the match's alarm whenever it is due. Returns how often that was. */
export async function passTime(match: HasMatchID, ms: number, ...staying: Person[]) {
  const end = Date.now() + ms;
  let alarms = 0;
  for (let due = await alarmOf(match); due !== null && due <= end; due = await alarmOf(match)) {
    await advanceTime(Math.max(0, due - Date.now()), ...staying);
    await fireAlarm(match);
    alarms++;
  }
  await advanceTime(end - Date.now(), ...staying);
  return alarms;
}
