// Builds the author's site in a process of its own. That process runs the author's code, which may
// never return, and Node cannot unload the copy that each build imports.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wranglerConfig } from '../build/wrangler';
import { Child } from '../child';
import type { SiteArguments } from '../site/config';
import { tempFolder } from '../temp-folder';
import { UsageError } from '../usage';
import type { Build } from './build';
import type { BuildCalls } from './build-process';

/** A warm process builds faster, but grows with each build. */
const BUILDS_A_PROCESS = 20;
const LOAD_MS = 30_000;

export class Builder {
  /** Holds a folder for each build. */
  readonly #folder = tempFolder();
  #child?: Child<BuildCalls>;
  #builds = 0;

  constructor() {
    // Or it would go on writing in the folder while that is removed.
    process.prependListener('exit', this.#endProcess);
  }

  /** Throws `UsageError` for whatever `tavolo build` refuses. */
  async build(given: SiteArguments): Promise<Build> {
    if (++this.#builds % BUILDS_A_PROCESS === 0 || this.#child?.hasEnded) this.#endProcess();
    this.#child ??= new Child('build-process.js', { execArgv: [], serialization: 'advanced' });
    const timer = setTimeout(this.#endProcess, LOAD_MS);
    const building = this.#child.call(async (calls) => {
      await calls.load(given);
      clearTimeout(timer);
      return calls.build(this.#folder.path);
    });
    const build = await building.finally(() => clearTimeout(timer));
    if (!build) {
      throw new UsageError('The game’s file, or its setup, ends the process or never returns.');
    }
    const config = wranglerConfig(build.game.name);
    writeFileSync(join(build.folder, 'wrangler.json'), JSON.stringify(config));
    return build;
  }

  close(): void {
    process.off('exit', this.#endProcess);
    this.#endProcess();
    this.#folder.remove();
  }

  readonly #endProcess = (): void => {
    this.#child?.process.kill('SIGKILL');
    this.#child = undefined;
  };
}
