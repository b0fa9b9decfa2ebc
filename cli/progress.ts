const WIDTH = 30;

/** Draws on standard error, so that results can be piped. A log file gets a line each tenth. */
export function showProgress(done: number, total: number, note = ''): void {
  const filled = Math.floor((WIDTH * done) / total);
  const bar = `[${'#'.repeat(filled).padEnd(WIDTH, '.')}] ${done}/${total} ${note}`.trimEnd();
  const tenths = (count: number): number => Math.floor((10 * count) / total);
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done === total ? '' : bar}`);
  else if (done > 0 && tenths(done) > tenths(done - 1)) process.stderr.write(`${bar}\n`);
}
