import * as fs from 'node:fs';

/**
 * Writes a file so that it is either whole or as it was, even if the disk fills or the process dies.
 * A link stays a link, and a pipe or a device is simply written to.
 */
export function writeWhole(file: string, contents: Uint8Array | string, mode?: number): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return fs.writeFileSync(file, contents);
  const target = existing ? fs.realpathSync(file) : file;
  const unfinished = `${target}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(unfinished, contents, { mode: mode ?? existing?.mode, flush: true });
    fs.renameSync(unfinished, target);
  } finally {
    fs.rmSync(unfinished, { force: true });
  }
}
