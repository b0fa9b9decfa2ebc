// Vitest's global setup: packs Tavolo once for all the test files, in a folder that they share.
import { execSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { ensureBrowser } from '../../browser/find-browser';

declare module 'vitest' {
  interface ProvidedContext {
    /** The path of the packed file. Whatever is put beside it is removed after the run. */
    tarball: string;
  }
}

/** Puts the packed file in `folder`, and gives its name. `TAVOLO_TARBALL` names one that is ready. */
function packInto(folder: string): string {
  const ready = process.env.TAVOLO_TARBALL;
  if (ready) {
    copyFileSync(ready, join(folder, basename(ready)));
    return basename(ready);
  }
  return execSync(`npm pack --silent --pack-destination "${folder}"`, {
    encoding: 'utf8',
    // Under Vitest's own NODE_ENV, Vite would make a development build.
    env: { ...process.env, NODE_ENV: 'production' },
  }).trim();
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  await ensureBrowser();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tavolo-')));
  project.provide('tarball', join(folder, packInto(folder)));
  return () => rm(folder, { recursive: true });
}
