// The workerd process that runs one version of the author's rules, and the link to a match in it.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import WebSocket from 'ws';
import { socketPath } from '../../protocol/frames';
import type { HostCommand, HostEvent, RawFault } from '../../protocol/workbench';
import { randomText, toMatchID } from '../../worker/host/secrets';
import { hostWorker, startWorkerd, type Workerd } from '../serve/workerd';
import { UsageError } from '../usage';
import { WORKER_SCRIPT } from './bundles';

/** How long the host may take over a command. A replay has a little longer for each step. */
const ANSWER_MS = 15_000;
const MS_PER_STEP = 50;

/** The workbench shows the same fault, with its place in the source. */
const VIEW_LOG_LINE = /^\{"level":"error","event":"view"/;

/** The host has stopped, or is too busy to answer. */
export class HostLost extends UsageError {}

/** One match on the host, as the workbench controls it. Send it one command at a time. */
export class MatchLink {
  /** Where a viewer connects, as any client of the host does. */
  readonly viewerUrl: string;
  readonly #socket: WebSocket;
  onEvent: (event: Exclude<HostEvent, { type: 'done' }>) => void = () => {};

  constructor(socket: WebSocket, viewerUrl: string) {
    this.#socket = socket;
    this.viewerUrl = viewerUrl;
    // A failure closes the socket, which the next command notices.
    socket.on('error', () => {});
    socket.on('message', (data: Buffer) => {
      const event: HostEvent = JSON.parse(data.toString());
      if (event.type === 'done') socket.emit('done', event.fault);
      else this.onEvent(event);
    });
    socket.on('close', () => socket.emit('error', new Error('closed')));
  }

  /** Resolves, after the events that the command caused, to what went wrong in the game. */
  async run(command: HostCommand): Promise<RawFault | undefined> {
    const steps = command.type === 'load' ? command.script.steps.length : 0;
    const signal = AbortSignal.timeout(ANSWER_MS + steps * MS_PER_STEP);
    try {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new Error('closed');
      this.#socket.send(JSON.stringify(command));
      return (await once(this.#socket, 'done', { signal }))[0];
    } catch {
      throw new HostLost(
        signal.aborted
          ? 'The game did not finish what it was doing. Is there a loop that never ends?'
          : 'The host has stopped. The game may have run out of memory.',
      );
    }
  }

  close(): void {
    this.onEvent = () => {};
    this.#socket.terminate();
  }
}

export class DevHost {
  readonly #workerd: Workerd;
  readonly #token: string;
  readonly #removeFolder: () => void;

  private constructor(workerd: Workerd, token: string, removeFolder: () => void) {
    this.#workerd = workerd;
    this.#token = token;
    this.#removeFolder = removeFolder;
  }

  /** Throws `UsageError` if workerd will not run the script. */
  static async start(script: string): Promise<DevHost> {
    const data = mkdtempSync(join(tmpdir(), 'tavolo-dev-'));
    const removeFolder = (): void => {
      process.off('exit', removeFolder);
      rmSync(data, { recursive: true, force: true, maxRetries: 3 });
    };
    process.on('exit', removeFolder);
    const token = randomUUID();
    try {
      writeFileSync(join(data, WORKER_SCRIPT), script);
      const workerd = await startWorkerd({
        data,
        worker: hostWorker(join(data, WORKER_SCRIPT)),
        vars: { WORKBENCH_TOKEN: token },
        onLine: (line) => VIEW_LOG_LINE.test(line) || console.log(line),
      });
      return new DevHost(workerd, token, removeFolder);
    } catch (error) {
      removeFolder();
      if (error instanceof UsageError) throw error;
      throw new UsageError(`The game does not run in a Worker. ${(error as Error).message}`);
    }
  }

  /** A link to a match that is yet to be loaded. */
  async link(): Promise<MatchLink> {
    const matchID = toMatchID(randomText());
    const origin = this.#workerd.url.replace('http', 'ws');
    const socket = new WebSocket(`${origin}/inspect/${matchID}`, {
      headers: { Authorization: `Bearer ${this.#token}` },
      handshakeTimeout: ANSWER_MS,
    });
    const link = new MatchLink(socket, origin + socketPath(matchID));
    await once(socket, 'open').catch((error: Error) => {
      throw new HostLost(`The host does not answer: ${error.message}`);
    });
    return link;
  }

  async stop(): Promise<void> {
    await this.#workerd.stop();
    this.#removeFolder();
  }
}
