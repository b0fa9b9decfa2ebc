import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { viewAfter } from './match-view';

const TIMEOUT_MS = 30_000;

/** A match's socket, with every frame that it has received. */
export class RawSocket {
  readonly frames: unknown[] = [];
  readonly #socket: WebSocket;

  private constructor(url: string) {
    this.#socket = new WebSocket(url.replace('http', 'ws'));
    this.#socket.on('message', (data: Buffer) => {
      const text = data.toString();
      this.frames.push(text === 'pong' ? text : JSON.parse(text));
    });
  }

  static async open(url: string) {
    const socket = new RawSocket(url);
    await once(socket.#socket, 'open');
    return socket;
  }

  /** Opens a socket and waits for its sync. Without a `playerID` it watches. */
  static async connect(server: string, { game, matchID, credentials }, playerID?: string) {
    const socket = await RawSocket.open(`${server}/api/matches/${matchID}/socket`);
    const seat = playerID && { playerID, credentials: credentials[playerID] };
    socket.send({ type: 'hello', protocol: 1, game, ...seat });
    await socket.until(({ state }) => state);
    return socket;
  }

  get view() {
    return viewAfter(this.frames);
  }

  send(frame: unknown) {
    this.#socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
  }

  act(action: object) {
    this.send({ type: 'act', action });
  }

  /** Plays a move, and waits for the state that it leads to. */
  async move({ name, args }) {
    const stateID = this.view.state._stateID;
    this.send({ type: 'move', name, args, stateID });
    await this.until(({ state }) => state._stateID > stateID);
  }

  /** Waits until the view meets a condition, and returns it. Any refusal is an error. */
  async until(condition: (view) => unknown) {
    const deadline = Date.now() + TIMEOUT_MS;
    for (;;) {
      const { view } = this;
      if (view.refusals.length > 0) throw new Error(`Refused: ${JSON.stringify(view.refusals)}`);
      if (condition(view)) return view;
      if (Date.now() > deadline) {
        throw new Error(`Timed out on ${condition.toString()} at ${JSON.stringify(view.table)}`);
      }
      await sleep(10);
    }
  }

  close() {
    this.#socket.close();
  }
}
