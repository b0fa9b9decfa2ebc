// The host's outages, as gaps between the pulses of `tavolo serve`. Local workerd runs a Worker and
// all its objects in one isolate, so they share this module's memory.

import { PULSE_MS, type Outage, type Uptime, type UptimeSetting } from '../../protocol/uptime';

const LONGEST_GAP_MS = 3 * PULSE_MS;
const KEPT_OUTAGES = 100;

let uptime: Uptime | undefined;

const lengthOf = ({ from, to }: Outage): number => to - from;

function withOutage(outages: Outage[], outage: Outage): Outage[] {
  const last = outages.at(-1);
  if (last?.to === outage.from) return outages.with(-1, { from: last.from, to: outage.to });
  if (outages.length < KEPT_OUTAGES) return [...outages, outage];
  // Many short stalls must not push out a night in which the machine was off.
  const [shortest] = outages.slice(0, KEPT_OUTAGES / 2).sort((a, b) => lengthOf(a) - lengthOf(b));
  return [...outages.filter((each) => each !== shortest), outage];
}

/**
 * The outages up to now. It does not wait for the next pulse to notice a gap, since a machine that
 * wakes from sleep fires its overdue alarms first.
 */
export function readUptime(setting: UptimeSetting): Uptime {
  const now = Date.now();
  const { upAt, outages } = uptime ?? setting;
  if (uptime && now - upAt! <= LONGEST_GAP_MS) return uptime;
  uptime = {
    upAt: now,
    outages: upAt === undefined ? outages : withOutage(outages, { from: upAt, to: now }),
  };
  return uptime;
}

export function answerPulse(setting: UptimeSetting): Response {
  uptime = { ...readUptime(setting), upAt: Date.now() };
  return Response.json(uptime);
}
