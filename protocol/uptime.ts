// How `tavolo serve` and its host keep track of when the host could not be reached. The command
// sends a pulse every second, stores each reply, and gives the last one to the next host that it starts.

export const PULSE_MS = 1000;

/** A time in which the host could not be reached. */
export type Outage = {
  from: number;
  to: number;
};

/** The reply to a pulse. */
export type Uptime = {
  /** When the host was last known to be reachable. Absent before its first pulse ever. */
  upAt?: number;
  /** Oldest first. */
  outages: Outage[];
};

/** The Worker's variable `TAVOLO_UPTIME`. */
export type UptimeSetting = Uptime & {
  /** Where pulses are sent. It is random, so that visitors cannot read the reply. */
  path: string;
};
