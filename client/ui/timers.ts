import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

/** Runs the task once `subject` has stayed the same for a while. A falsy one starts no timer. */
export function useTimeout(subject: unknown, delayMs: number, task: () => void): void {
  useLayoutEffect(() => {
    if (!subject) return undefined;
    const timer = setTimeout(task, delayMs);
    return () => clearTimeout(timer);
  }, [subject]);
}

/** Redraws the component at this interval, while there is one. */
export function useTicks(intervalMs: number | undefined): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (intervalMs === undefined) return undefined;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
}
