// Vitest's global setup: packs Tavolo once for all the test files, in a folder that they share.
import { execSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    /** The path of the packed file. Whatever is put beside it is removed after the run. */
    tarball: string;
  }
}

export default function pack(project: TestProject): () => Promise<void> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tavolo-')));
  const name = execSync(`npm pack --silent --pack-destination "${folder}"`, {
    encoding: 'utf8',
    // Under Vitest's own NODE_ENV, Vite would make a development build.
    env: { ...process.env, NODE_ENV: 'production' },
  });
  project.provide('tarball', join(folder, name.trim()));
  return () => rm(folder, { recursive: true });
}
