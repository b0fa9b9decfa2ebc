/** What Cloudflare counts, over the Worker and all its objects. */
export const NO_COST = {
  /** Requests to the Worker. Opening a socket is one. */
  requests: 0,
  /** Calls to an object, from the Worker or from another object. */
  calls: 0,
  /** Those of them that go to the one directory. */
  directoryCalls: 0,
  alarms: 0,
  /** Messages that sockets brought in. */
  messages: 0,
  /** Rows written. Setting or deleting an alarm is one, and so is each that `deleteAll` removes. */
  rows: 0,
  rowsRead: 0,
  /** The size of the match that was last written to. */
  matchBytes: 0,
  /** How often an object was built from storage: once, and again after each hibernation. */
  wakeUps: 0,
};

export type Cost = typeof NO_COST;

/** `first` plus `factor` times `second`. */
export function addCost(first: Cost, second: Cost, factor = 1): Cost {
  const sum = { ...first };
  for (const name of Object.keys(sum) as (keyof Cost)[]) sum[name] += factor * second[name];
  return sum;
}

export function objectRequests({ calls, alarms, messages }: Cost): number {
  return calls + alarms + messages / 20;
}
