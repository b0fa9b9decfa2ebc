const FORMAT_VERSION = 1;
const PREFIX = 'tavolo:';

/** Values that the browser would not store, so that this tab at least keeps them. */
const unsaved = new Map<string, unknown>();

/** Reads what `store` wrote. Blocked storage and unreadable entries read as absent. */
export function recall(key: string): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    const entry = JSON.parse(localStorage.getItem(PREFIX + key) ?? '{}') as {
      version?: number;
      value?: unknown;
    };
    return entry.version === FORMAT_VERSION ? entry.value : undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the value will outlive this tab: storage may be blocked or full. */
export function store(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ version: FORMAT_VERSION, value }));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** Calls the listener whenever another tab changes this entry, until the signal is aborted. */
export function watch(key: string, listener: () => void, signal: AbortSignal): void {
  addEventListener('storage', (event) => event.key === PREFIX + key && listener(), { signal });
}

export function forget(key: string): void {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked storage holds nothing to remove.
  }
}
