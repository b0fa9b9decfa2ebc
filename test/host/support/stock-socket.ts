// A bare Socket.IO connection, for what boardgame.io's own transport would never send.

import { onTestFinished } from 'vitest';
import { upgrade } from './network';
import { until, type TestSeat } from './people';

export const SOCKET_PATH = '/socket.io/?EIO=4&transport=websocket';
export const POLLING_PATH = '/socket.io/?EIO=4&transport=polling';

export class StockSocket {
  readonly messages: string[] = [];
  answersPings = true;
  isClosed = false;
  readonly #socket: WebSocket;
  readonly #seat: TestSeat;

  constructor(socket: WebSocket, seat: TestSeat) {
    this.#socket = socket;
    this.#seat = seat;
    socket.accept();
    socket.addEventListener('message', ({ data }) => {
      this.messages.push(data as string);
      if (data === '2' && this.answersPings) this.send('3');
    });
    socket.addEventListener('close', () => void (this.isClosed = true));
    onTestFinished(() => this.close());
  }

  /** Connects to the game's namespace. */
  static async open(seat: TestSeat, headers = {}) {
    const socket = new StockSocket(await upgrade(SOCKET_PATH, headers), seat);
    socket.send(`40/${seat.game.name},`);
    await until(() => socket.messages.length > 1);
    return socket;
  }

  /** Also syncs, and waits for the answer. */
  static async synced(seat: TestSeat, headers = {}) {
    const socket = await StockSocket.open(seat, headers);
    socket.sync();
    await until(() => socket.events('sync').length + socket.refusals.length > 0);
    return socket;
  }

  /** The arguments of each event of this name that has arrived. */
  events(name: string) {
    const events = this.messages.filter((text) => text.startsWith('42'));
    const parsed = events.map((text) => JSON.parse(text.slice(text.indexOf(',') + 1)));
    return parsed.filter(([eventName]) => eventName === name).map((event) => event.slice(1));
  }

  get refusals(): string[] {
    return this.events('refusal').map(([{ code }]) => code);
  }

  send(message: string | Uint8Array) {
    if (this.#socket.readyState === 1) this.#socket.send(message);
  }

  emit(...event: unknown[]) {
    this.send(`42/${this.#seat.game.name},${JSON.stringify(event)}`);
  }

  sync({ matchID, playerID, credentials } = this.#seat) {
    this.emit('sync', matchID, playerID, credentials, 2);
  }

  move(stateID: number, name: string, ...args: unknown[]) {
    const { matchID, playerID } = this.#seat;
    const action = { type: 'MAKE_MOVE', payload: { type: name, args, playerID } };
    this.emit('update', action, stateID, matchID, playerID);
  }

  close() {
    if (this.#socket.readyState === 1) this.#socket.close(1000);
  }
}
