// The workerd process that runs one version of the author's rules, and the link to a match in it.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import WebSocket from 'ws';
import type { Limits } from '../../protocol/limits';
import type { HostCommand, HostEvent, RawFault } from '../../protocol/workbench';
import { randomText, toMatchID } from '../../worker/host/secrets';
import { siteWorker, startWorkerd, type Workerd } from '../serve/workerd';
import { UsageError } from '../usage';

/** How long the host may take over a command. A replay has a little longer for each step. */
const ANSWER_MS = 15_000;
const MS_PER_STEP = 50;

/**
 * The only limits that differ from a built site's. All seats have one address and reconnect at each
 * save, steps that were taken back count against a match's size, and a jump sends many at once.
 */
const LIFTED: (keyof Limits)[] = [
  'requestsPerMinute',
  'writesPerHour',
  'messagesPerMinute',
  'intentsPerMinute',
  'connectsPerMinute',
  'logBytes',
  'matchBytes',
  'unreadSocketBytes',
];

/** The host has stopped, or is too busy to answer. */
export class HostLost extends UsageError {}

/** One match on the host, as the workbench controls it. Send it one command at a time. */
export class MatchLink {
  readonly matchID: string;
  readonly #socket: WebSocket;
  onEvent: (event: Exclude<HostEvent, { type: 'done' }>) => void = () => {};

  constructor(socket: WebSocket, matchID: string) {
    this.#socket = socket;
    this.matchID = matchID;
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

export interface DevHost extends Workerd {
  /** A link to a match that is yet to be loaded. */
  link(): Promise<MatchLink>;
}

/** Runs the site in `folder`, with no matches. Throws `UsageError` if workerd will not. */
export async function startHost(folder: string): Promise<DevHost> {
  const token = randomUUID();
  const limits = Object.fromEntries(LIFTED.map((name) => [name, 1e12]));
  const workerd = await startWorkerd({
    data: mkdtempSync(join(folder, 'data-')),
    worker: siteWorker(folder),
    vars: { WORKBENCH_TOKEN: token, TAVOLO_LIMITS: limits },
    onLine: console.log,
  }).catch((error: Error) => {
    throw new UsageError(`The game does not run in a Worker. ${error.message}`);
  });

  async function link(): Promise<MatchLink> {
    const matchID = toMatchID(randomText());
    const socket = new WebSocket(`${workerd.url}/inspect/${matchID}`, {
      headers: { Authorization: `Bearer ${token}` },
      handshakeTimeout: ANSWER_MS,
    });
    await once(socket, 'open').catch((error: Error) => {
      throw new HostLost(`The host does not answer: ${error.message}`);
    });
    return new MatchLink(socket, matchID);
  }
  return { ...workerd, link };
}
