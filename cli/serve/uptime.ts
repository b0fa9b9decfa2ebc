// Calls the host at regular intervals (a pulse), and keeps its replies on disk. A gap between pulses
// tells the host of an outage, even if the machine was off. See protocol/uptime.ts.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { PULSE_MS, type UptimeSetting } from '../../protocol/uptime';
import type { Workerd } from './workerd';

const FILE = 'uptime.json';
const PULSE_PATH = `/api/uptime/${randomUUID()}`;

const uptimeSchema = v.object({
  upAt: v.number(),
  outages: v.array(v.object({ from: v.number(), to: v.number() })),
});

/** What the last host on this data folder knew. Without that, each match infers its outage. */
export function readUptimeSetting(data: string): UptimeSetting {
  try {
    const stored = v.parse(uptimeSchema, JSON.parse(readFileSync(join(data, FILE), 'utf8')));
    return { ...stored, path: PULSE_PATH };
  } catch {
    return { outages: [], path: PULSE_PATH };
  }
}

/** Sends pulses, and stores the replies, until workerd ends. */
export async function sendPulses({ url, exited }: Workerd, data: string): Promise<void> {
  const file = join(data, FILE);
  const running = new AbortController();
  void exited.then(() => running.abort());
  while (!running.signal.aborted) {
    try {
      const reply = await fetch(url + PULSE_PATH);
      const text = await reply.text();
      if (reply.ok) await writeFile(`${file}.new`, text).then(() => rename(`${file}.new`, file));
    } catch {
      // workerd has ended, or the disk is full. An older file only makes an outage seem longer.
    }
    await sleep(PULSE_MS);
  }
}
