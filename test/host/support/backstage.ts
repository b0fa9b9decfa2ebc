import { env } from 'cloudflare:workers';
import { onTestFinished, vi } from 'vitest';
import type { Limits } from '../../../protocol/limits';
import type { Person, Ticket } from './people';

// What a test does to the host from behind: its clock, its settings, its objects and their disks.

type Named = Pick<Ticket, 'matchID'>;

export const DAY_MS = 86_400_000;

export const backstage = () => env.BACKSTAGE;
export const objectOf = ({ matchID }: Named) => env.MATCHES.getByName(matchID);
export const directory = () => env.DIRECTORY.getByName('directory');

/** For requests, and for objects that wake from now on. Tests send far faster than people do. */
export async function setLimits(limits: Partial<Limits>) {
  const TAVOLO_LIMITS = JSON.stringify({ messageBurst: 100_000, ...limits });
  await backstage().setVariables({ TAVOLO_LIMITS });
}

/** Stops the time of day well ahead of the real one, so that no alarm rings unless a test rings it. */
export async function stopTime(now = Date.now() + DAY_MS): Promise<number> {
  vi.useFakeTimers({ toFake: ['Date'], now });
  await backstage().setTime(now);
  return now;
}

/** Those who stay keep their sockets alive meanwhile. */
export async function pass(ms: number, ...staying: Person[]) {
  vi.setSystemTime(Date.now() + ms);
  await backstage().setTime(Date.now());
  for (const { cable } of staying) await cable.flush();
}

export const ring = async (match: Named) => await objectOf(match).ring();
export const alarmOf = async (match: Named) => await objectOf(match).alarmTime();

/** As a deploy or a crash does: memory is lost, and sockets drop without a close event. */
export async function restart(match: Named) {
  try {
    await objectOf(match).crash();
  } catch {
    // The call dies with the object.
  }
}

/** Every row that the match has stored. */
export async function rowsOf(match: Named) {
  const object = objectOf(match);
  const tables = await object.sql("SELECT name FROM sqlite_master WHERE name = 'match'");
  return tables.length > 0 ? await object.sql('SELECT * FROM match') : [];
}

/** Makes SQLite itself fail some writes, such as `INSERT ON match`, until they are mended. */
export async function breakWrites(object: () => ReturnType<typeof objectOf>, writes: string) {
  await object().sql(
    `CREATE TRIGGER broken BEFORE ${writes} BEGIN SELECT RAISE(ABORT, 'disk full'); END`,
  );
  const mend = async () => {
    await object().sql('DROP TRIGGER IF EXISTS broken');
  };
  onTestFinished(mend);
  return mend;
}

/** The lines that the host logs from now on, each of which has to be JSON. */
export async function watchLog() {
  await backstage().takeLog();
  return async () => (await backstage().takeLog()).map((line: string) => JSON.parse(line));
}
