// The players and spectators of a test, and the steps that create, join and connect to a match.

import type { Game } from 'boardgame.io';
import { Client, LobbyClient } from 'boardgame.io/client';
import { expect, onTestFinished } from 'vitest';
import { WorkerTransport, type ConnectionState } from '../../../client/transport';
import type { Random } from '../../../games/random';
import { PROTOCOL_VERSION, socketPath } from '../../../protocol/frames';
import type { MatchRecord } from '../../../protocol/record';
import type { Refusal } from '../../../protocol/refusals';
import type { Table, TableAction } from '../../../protocol/table';
import { Tally } from './games';
import { TestSocket, request, SERVER, upgrade } from './network';

export const lobby = new LobbyClient({ server: SERVER });

export async function until(condition: () => unknown): Promise<void> {
  const deadline = performance.now() + 30_000;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Never came true: ${String(condition)}`);
    await scheduler.wait(1);
  }
}

/** A match, and a seat in it with its credentials. A spectator's names no seat. */
export interface TestSeat {
  game: Game;
  matchID: string;
  playerID?: string;
  credentials?: string;
}

export async function create(game: Game, body = {}): Promise<TestSeat> {
  const { matchID } = await lobby.createMatch(game.name!, {
    numPlayers: 2,
    unlisted: true,
    ...body,
  });
  return { game, matchID };
}

export async function join(match: TestSeat, playerName = 'Player'): Promise<Required<TestSeat>> {
  const joined = await lobby.joinMatch(match.game.name!, match.matchID, { playerName });
  return { ...match, playerID: joined.playerID, credentials: joined.playerCredentials };
}

export async function tableOf({ matchID }: Pick<TestSeat, 'matchID'>): Promise<Table> {
  return (await request(`/api/matches/${matchID}`)).json();
}

export async function recordOf({ matchID }: Pick<TestSeat, 'matchID'>): Promise<MatchRecord> {
  return (await request(`/api/matches/${matchID}/record`)).json();
}

/** boardgame.io's own `Client` on the real transport, with all that it has been told. */
export class Person {
  readonly seat: TestSeat;
  readonly socket = new TestSocket();
  readonly refusals: Refusal[] = [];
  readonly connections: ConnectionState[] = [];
  readonly client;
  readonly transport;
  table!: Table;

  constructor(seat: TestSeat, { heartbeatMs = 60_000, enhanced = true } = {}) {
    this.seat = seat;
    const multiplayer = WorkerTransport({
      server: SERVER,
      WebSocket: this.socket.WebSocket,
      heartbeatMs,
      onTable: (table) => (this.table = table),
      onRefusal: (refusal) => this.refusals.push(refusal),
      onConnection: (state) => this.connections.push(state),
    });
    // A copy: a `Client` writes boardgame.io's defaults into the game, which the host shares here.
    const game = { ...seat.game };
    const enhancer = enhanced ? multiplayer.enhancer : undefined;
    this.client = Client({ ...seat, game, multiplayer, enhancer, debug: false });
    this.transport = multiplayer.transport!;
    this.client.start();
    onTestFinished(() => this.client.stop());
  }

  get state() {
    return this.client.getState()!;
  }

  async connected(): Promise<this> {
    await until(() => this.connections.at(-1) === 'open');
    return this;
  }

  /** Catches up, calls `send`, and returns the refusal's code if the host refuses. */
  async attempt(send: () => void) {
    await this.socket.flush();
    const refused = this.refusals.length;
    send();
    await this.socket.flush();
    return this.refusals[refused]?.code;
  }

  /** Plays one of the legal moves. */
  moveAtRandom(random: Random) {
    const { game, playerID } = this.seat;
    const choices = game.ai!.enumerate(this.state.G, this.state.ctx, playerID!);
    const { move, args } = choices[Math.floor(random() * choices.length)];
    return this.move(move, ...args);
  }

  move(name: string, ...args: unknown[]) {
    return this.attempt(() => this.client.moves[name](...args));
  }

  act(action: TableAction) {
    return this.attempt(() => this.transport.act(action));
  }
}

/** Waits until each of them has received all that has happened. */
export async function flushAll(...people: Person[]): Promise<void> {
  await Promise.all(people.map(({ socket }) => socket.flush()));
}

export function connect(seat: TestSeat, options?: ConstructorParameters<typeof Person>[1]) {
  return new Person(seat, options).connected();
}

/** A match with a connected person in every seat that no bot takes. */
export async function startMatch(game: Game, body = {}) {
  const match = await create(game, body);
  const people: Person[] = [];
  for (const { id, name } of (await tableOf(match)).seats) {
    if (name === undefined) people.push(await connect(await join(match, `Player ${id}`)));
  }
  return { match, people };
}

/** Each of them makes one move of Tally. */
export async function playRound(people: Person[]) {
  for (const person of people) expect(await person.move('add', 1)).toBeUndefined();
  await flushAll(...people);
}

/** A match of Tally in which everybody has moved once, so that the clocks run. */
export async function begunMatch(body = {}) {
  const started = await startMatch(Tally, body);
  await playRound(started.people);
  return started;
}

export function leave({ game, matchID, playerID, credentials }: TestSeat) {
  return lobby.leaveMatch(game.name!, matchID, { playerID: playerID!, credentials: credentials! });
}

/** A bare socket, for frames that the transport would never send. */
export class RawSocket {
  // oxlint-disable-next-line typescript/no-explicit-any -- tests look into frames of every type
  readonly frames: any[] = [];
  readonly socket: WebSocket;
  closeCode: number | undefined;

  constructor(socket: WebSocket) {
    this.socket = socket;
    socket.accept();
    socket.addEventListener('message', ({ data }) => {
      this.frames.push(data === 'pong' ? data : JSON.parse(data as string));
    });
    socket.addEventListener('close', ({ code }) => void (this.closeCode = code));
    onTestFinished(() => this.close());
  }

  static async open({ matchID }: Pick<TestSeat, 'matchID'>, headers = {}) {
    return new RawSocket(await upgrade(socketPath(matchID), headers));
  }

  /** Opens a socket, says hello, and waits for the answer. */
  static async hello({ game, matchID, playerID, credentials }: TestSeat, headers = {}) {
    const raw = await RawSocket.open({ matchID }, headers);
    raw.send({
      type: 'hello',
      protocol: PROTOCOL_VERSION,
      game: game.name,
      playerID,
      credentials,
    });
    await until(() => raw.frames.length > 0);
    return raw;
  }

  send(frame: unknown) {
    const isEncoded = typeof frame === 'string' || frame instanceof Uint8Array;
    if (this.socket.readyState === 1) this.socket.send(isEncoded ? frame : JSON.stringify(frame));
  }

  /** Sends a frame, and returns the next refusal, move, chat line or time that arrives. */
  async ask(frame: unknown) {
    const from = this.frames.length;
    const answer = () => this.frames.slice(from).find((f) => f.type !== 'update' || f.state);
    this.send(frame);
    await until(answer);
    return answer();
  }

  close() {
    if (this.socket.readyState === 1) this.socket.close(1000);
  }
}
