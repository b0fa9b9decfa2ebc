import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import WebSocket from 'ws';
import { patch } from '../../protocol/delta';
import type { Command, WorkbenchState } from '../../protocol/workbench';
import { parseDevOptions } from '../../cli/dev/options';
import { startDevServer, type DevServer } from '../../cli/dev/server';

export const CARDS = readFileSync('test/author/cards/game.ts', 'utf8');

/** A workbench on a folder that holds one file, with the state that its page would be sent. */
export class TestWorkbench {
  readonly folder = mkdtempSync(join(tmpdir(), 'tavolo-author-'));
  server!: DevServer;
  state!: WorkbenchState;

  async start(source: string, args: string[] = []) {
    this.save(source);
    const options = parseDevOptions([join(this.folder, 'game.ts'), ...args], { PORT: '0' });
    this.server = await startDevServer(options);
    const feed = new WebSocket(`${this.server.url}/workbench/state`);
    await new Promise((resolve) =>
      feed.on('message', (data: Buffer) =>
        resolve((this.state = patch(this.state, JSON.parse(data.toString())))),
      ),
    );
  }

  get match() {
    return this.state.match!;
  }

  save(source: string, name = 'game.ts') {
    writeFileSync(join(this.folder, name), source);
  }

  /** Saves, and waits until the workbench has tried the files. */
  async edit(source: string, name?: string) {
    this.save(source, name);
    await once(this.server.workbench, 'reload');
  }

  /** Resolves to the refusal's text, or to `''`. */
  async post(path: string, body: string) {
    return (await fetch(`${this.server.url}/workbench/${path}`, { method: 'POST', body })).text();
  }

  send(command: Command) {
    return this.post('command', JSON.stringify(command));
  }

  async stop() {
    await this.server?.stop();
    rmSync(this.folder, { recursive: true });
  }
}
