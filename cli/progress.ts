// A progress bar on standard error, so that results can be piped.

const WIDTH = 30;
const REDRAW_MS = 100;

export interface Progress {
  /** From 0 to 1. */
  share: number;
  label: string;
}

function makeBar({ share, label }: Progress): string {
  return `[${'#'.repeat(WIDTH * Math.min(share, 1)).padEnd(WIDTH, '.')}] ${label}`.trimEnd();
}

/** A line that wrapped could not be drawn over, so it is cut to the terminal's width. */
function redraw(line: string): void {
  process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

let shownPercent = -1;

/** May be called at every step: a terminal is redrawn each percent, and a log gets a line each tenth. */
export function showProgress(done: number, total: number, note = ''): void {
  const percent = Math.floor((100 * done) / total);
  if (percent === shownPercent) return;
  const isNewTenth = Math.floor(percent / 10) !== Math.floor(shownPercent / 10);
  shownPercent = done === total ? -1 : percent;
  const bar = makeBar({ share: done / total, label: `${percent}% ${note}` });
  if (process.stderr.isTTY) redraw(done === total ? '' : bar);
  else if (isNewTenth && percent >= 10) process.stderr.write(`${bar}\n`);
}

/** Shows a bar while `task` runs, and only on a terminal. */
export function withProgress<T>(read: () => Progress, task: Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return task;
  const timer = setInterval(() => redraw(makeBar(read())), REDRAW_MS);
  return task.finally(() => {
    clearInterval(timer);
    redraw('');
  });
}
