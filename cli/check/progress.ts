const WIDTH = 30;
const REDRAW_MS = 100;

export interface Progress {
  /** From 0 to 1. */
  share: number;
  label: string;
}

/** Shows a bar on standard error while `task` runs, if that is a terminal. */
export async function withProgress<T>(read: () => Progress, task: () => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY) return task();

  const timer = setInterval(() => {
    const { share, label } = read();
    const filled = '#'.repeat(WIDTH * Math.min(share, 1));
    // A line that wraps could not be drawn over.
    const line = `[${filled.padEnd(WIDTH, '.')}] ${label}`.slice(0, (stderr.columns || 80) - 1);
    stderr.write(`\r\x1b[K${line}`);
  }, REDRAW_MS);
  try {
    return await task();
  } finally {
    clearInterval(timer);
    stderr.write('\r\x1b[K');
  }
}
