import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** A new folder, which lasts until `remove` is called or the process exits. */
export function tempFolder(): { path: string; remove: () => void } {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'tavolo-')));
  function remove(): void {
    process.off('exit', remove);
    removeFolder(path);
  }
  process.on('exit', remove);
  return { path, remove };
}
