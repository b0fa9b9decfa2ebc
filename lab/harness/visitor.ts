// A client at a chosen address that never retries, so that every refusal is seen.

import { EventEmitter, once } from 'node:events';
import type { Game, State } from 'boardgame.io';
import WebSocket from 'ws';
import { seededRandom } from '../../games/random';
import {
  CLUBS_PATH,
  type Club,
  type ClubServerFrame,
  type WaitingSeat,
} from '../../protocol/club/club';
import { patch } from '../../protocol/delta';
import {
  PING,
  PONG,
  PROTOCOL_VERSION,
  socketPath,
  type ClientFrame,
  type ServerFrame,
} from '../../protocol/frames';
import { CODE_HEADER } from '../../protocol/refusals';
import { randomMove } from './moves';
import type { SeatCredentials } from './test-server';

const ANSWER_MS = 30_000;

export const bearer = (key: string) => ({ Authorization: `Bearer ${key}` });

export class RefusalError extends Error {
  readonly code: string;

  constructor(code: string) {
    super(`refused as ${code}`);
    this.code = code;
  }
}

/** To a match, which fills `state`, or to a club, which fills `club` and `seats`. */
export class VisitorSocket {
  state: State | undefined;
  club: Club | undefined;
  seats: WaitingSeat[] = [];
  readonly #socket: WebSocket;
  readonly #events = new EventEmitter<{ change: [] }>();
  #refusal: string | undefined;
  #lastChatID: string | undefined;
  #lines = 0;
  #times = 0;
  #isReminded = false;

  constructor(socket: WebSocket) {
    this.#socket = socket;
    const onEnd = (): void => {
      this.#refusal ??= 'closed';
      this.#events.emit('change');
    };
    socket.on('message', (data: Buffer) => {
      const text = data.toString();
      if (text !== PONG) this.#receive(JSON.parse(text));
    });
    socket.on('close', onEnd).on('error', onEnd);
  }

  send(frame: ClientFrame): void {
    this.#socket.send(JSON.stringify(frame));
  }

  /** Throws `RefusalError` if a refusal comes first. */
  async until(condition: () => unknown): Promise<void> {
    while (!condition()) {
      const code = this.#refusal;
      if (this.#socket.readyState !== WebSocket.CLOSED) this.#refusal = undefined;
      if (code) throw new RefusalError(code);
      await once(this.#events, 'change', { signal: AbortSignal.timeout(ANSWER_MS) });
    }
  }

  async chat(payload: string): Promise<void> {
    const id = `${Date.now()}-${this.#lines++}`;
    this.send({ type: 'chat', id, payload });
    await this.until(() => this.#lastChatID === id);
  }

  /** Sends this many `time` frames at once, and waits for the answers. */
  async askTime(count: number): Promise<void> {
    const expected = this.#times + count;
    for (let sent = 0; sent < count; sent++) this.send({ type: 'time' });
    await this.until(() => this.#times === expected);
  }

  /** Does now what the host has asked it to do later, since the clock may be simulated. */
  wakeIfReminded(): void {
    if (this.#isReminded) this.send({ type: 'wake' });
  }

  async resign(): Promise<void> {
    this.send({ type: 'act', action: { type: 'resign' } });
    await this.until(() => this.state!.ctx.gameover);
  }

  stopReading(): void {
    this.#socket.pause();
  }

  async close(): Promise<void> {
    if (this.#socket.readyState === WebSocket.CLOSED) return;
    this.#socket.close();
    await once(this.#socket, 'close');
  }

  #receive(frame: ServerFrame | ClubServerFrame): void {
    if ('you' in frame) {
      this.club = frame.type === 'sync' ? frame.club : patch(this.club, frame.club);
      this.seats = frame.you.seats;
    } else if (frame.type === 'sync') this.state = frame.state;
    if (frame.type === 'update') this.state = patch(this.state, frame.state);
    if (frame.type === 'update' && frame.state) this.#isReminded = false;
    if (frame.type === 'remind') this.#isReminded = true;
    if (frame.type === 'chat') this.#lastChatID = frame.line.id;
    if (frame.type === 'time') this.#times++;
    if (frame.type === 'refusal') this.#refusal = frame.code;
    this.#events.emit('change');
  }
}

export class Visitor {
  static readonly NAME = 'A';
  readonly #url: string;
  /** Cloudflare sets this header itself. Local workerd takes a request's word for it. */
  readonly #headers: Record<string, string>;
  readonly #sockets = new Set<WebSocket>();

  constructor(url: string, address = '192.0.2.200') {
    this.#url = url;
    this.#headers = { 'CF-Connecting-IP': address };
  }

  /** A POST if there is a body. Throws `RefusalError` unless it succeeds. */
  async request(
    path: string,
    body?: object,
    cookie = '',
    headers: Record<string, string> = {},
  ): Promise<{ text: string; cookie: string }> {
    const response = await fetch(this.#url + path, {
      headers: { ...this.#headers, 'Content-Type': 'application/json', Cookie: cookie, ...headers },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    const text = await response.text();
    if (!response.ok) throw new RefusalError(response.headers.get(CODE_HEADER) ?? text);
    return { text, cookie: response.headers.get('Set-Cookie')?.split(';')[0] ?? '' };
  }

  /** Makes a listed match for two, and takes its first seat. */
  async create(game: Game): Promise<SeatCredentials> {
    const { text } = await this.request(`/games/${game.name}/create`, { numPlayers: 2 });
    return this.join(game, JSON.parse(text).matchID);
  }

  async join(game: Game, matchID: string): Promise<SeatCredentials> {
    const body = { playerName: Visitor.NAME };
    const { text } = await this.request(`/games/${game.name}/${matchID}/join`, body);
    const { playerID, playerCredentials } = JSON.parse(text);
    return { matchID, playerID, credentials: playerCredentials };
  }

  connect(game: Game, { matchID, ...seat }: SeatCredentials): Promise<VisitorSocket> {
    const hello = { protocol: PROTOCOL_VERSION, game: game.name, wakes: true, ...seat };
    return this.#open(socketPath(matchID), hello);
  }

  /** Without a key, it only looks. */
  connectToClub(clubID: string, key?: string): Promise<VisitorSocket> {
    return this.#open(`${CLUBS_PATH}/${clubID}/socket`, { key });
  }

  /** A club, or something in the one at `path`: a member or a tournament. */
  async addToClubs(
    path: string,
    body: object,
    key?: string,
  ): Promise<{ clubID: string; key: string }> {
    const { text } = await this.request(CLUBS_PATH + path, body, '', key ? bearer(key) : {});
    return JSON.parse(text);
  }

  /** Without it, the host closes a socket that has been silent for over a minute. */
  sendHeartbeats(): void {
    for (const socket of this.#sockets) if (socket.readyState === WebSocket.OPEN) socket.send(PING);
  }

  cutSockets(): void {
    for (const socket of this.#sockets) socket.terminate();
  }

  async #open(path: string, hello: object): Promise<VisitorSocket> {
    const url = this.#url.replace('http', 'ws') + path;
    const raw = new WebSocket(url, { headers: this.#headers, perMessageDeflate: false });
    const socket = new VisitorSocket(raw);
    this.#sockets.add(raw);
    raw.on('close', () => this.#sockets.delete(raw));
    raw.on('open', () => raw.send(JSON.stringify({ type: 'hello', ...hello })));
    await socket.until(() => socket.state ?? socket.club);
    return socket;
  }
}

/** Makes a legal move, with `extra` after its arguments. `sockets` are those of all the seats. */
export async function makeMove(game: Game, sockets: VisitorSocket[], ...extra: unknown[]) {
  const state = sockets[0].state!;
  const stateID = state._stateID;
  const { name, args } = randomMove(game, state, seededRandom(`${stateID}`));
  const mover = sockets[Number(state.ctx.currentPlayer)];
  mover.send({ type: 'move', name, args: [...args, ...extra], stateID });
  for (const socket of [mover, ...sockets]) {
    await socket.until(() => socket.state!._stateID > stateID);
  }
}
