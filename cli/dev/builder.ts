// Builds the author's site in a process of its own. That process runs the author's code, which may
// never return, and Node cannot unload the copy that each build imports.

import { fork, type ChildProcess } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wranglerConfig } from '../build/wrangler';
import { DIST } from '../dist';
import type { SiteArguments } from '../site/config';
import { UsageError } from '../usage';
import type { Build } from './build';
import type { BuildReply } from './build-process';

/** A warm process builds faster, but grows with each build. */
const BUILDS_A_PROCESS = 20;
const LOAD_MS = 30_000;

export class Builder {
  #child?: ChildProcess;
  #builds = 0;

  /** Builds into a new folder in `parent`. Throws `UsageError` for whatever `tavolo build` refuses. */
  async build(given: SiteArguments, parent: string): Promise<Build> {
    if (++this.#builds % BUILDS_A_PROCESS === 0) this.stop();
    const child = (this.#child ??= fork(join(DIST, 'command/build-process.js'), {
      execArgv: [],
      serialization: 'advanced',
    }));
    const timer = setTimeout(() => child.kill('SIGKILL'), LOAD_MS);
    const build = await new Promise<Build>((resolve, reject) => {
      child.removeAllListeners('message').removeAllListeners('exit');
      child.on('message', (reply: BuildReply) => {
        clearTimeout(timer);
        if ('build' in reply) resolve(reply.build);
        if ('problem' in reply) reject(new UsageError(reply.problem));
      });
      child.on('exit', () => {
        clearTimeout(timer);
        if (this.#child === child) this.#child = undefined;
        reject(new UsageError('The game’s file, or its setup, ends the process or never returns.'));
      });
      // A send fails only if the process has ended, which is reported above.
      child.send({ given, parent }, () => {});
    });
    writeFileSync(
      join(build.folder, 'wrangler.json'),
      JSON.stringify(wranglerConfig(build.game.name)),
    );
    return build;
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
