// A clock that moves only when it is told to, so that an hour takes seconds and costs the same at
// each run. Local workerd runs the Worker and its objects in one isolate, so they all share it.

/** Far enough ahead that workerd itself never fires an alarm. */
let now = Date.UTC(2100, 0, 1);
Date.now = () => now;

interface PendingAlarm {
  time: number;
  fire(): Promise<void>;
}

/** By object id. */
const alarms = new Map<string, PendingAlarm>();

/** Puts an object on this clock. `fire` must reach the object even if it has been evicted. */
export function useClock(state: DurableObjectState, fire: () => Promise<void>): void {
  const { storage } = state;
  const id = state.id.toString();
  const setAlarm = storage.setAlarm.bind(storage);
  const deleteAlarm = storage.deleteAlarm.bind(storage);
  storage.setAlarm = (time) => {
    alarms.set(id, { time: Number(time), fire });
    return setAlarm(time);
  };
  storage.deleteAlarm = () => {
    alarms.delete(id);
    return deleteAlarm();
  };
  // Every socket counts as having just sent its heartbeat.
  state.getWebSocketAutoResponseTimestamp = () => new Date(now);
}

export function advance(ms: number): void {
  now += ms;
}

/** Fires each alarm that is due, apart from those of the objects in `spared`. */
export async function fireAlarms(spared: string[]): Promise<void> {
  const due = [...alarms].filter(([id, { time }]) => time <= now && !spared.includes(id));
  await Promise.all(due.map(([, alarm]) => alarm.fire()));
}
