import type { Game } from 'boardgame.io';
import { Client, LobbyClient } from 'boardgame.io/client';
import { onTestFinished } from 'vitest';
import { WorkerTransport, type Connection } from '../../../client/transport';
import type { Random } from '../../../games/random';
import { PROTOCOL_VERSION, socketPath } from '../../../protocol/frames';
import type { MatchRecord } from '../../../protocol/record';
import type { Refusal } from '../../../protocol/refusals';
import type { Table, TableAction } from '../../../protocol/table';
import { Cable, request, SERVER, upgrade } from './network';

export const lobby = new LobbyClient({ server: SERVER });

export async function until(condition: () => unknown): Promise<void> {
  const deadline = performance.now() + 30_000;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Never came true: ${String(condition)}`);
    await scheduler.wait(1);
  }
}

export interface Ticket {
  game: Game;
  matchID: string;
  playerID?: string;
  credentials?: string;
}

export async function create(game: Game, body = {}): Promise<Ticket> {
  const { matchID } = await lobby.createMatch(game.name!, {
    numPlayers: 2,
    unlisted: true,
    ...body,
  });
  return { game, matchID };
}

export async function join(match: Ticket, playerName = 'Player'): Promise<Required<Ticket>> {
  const joined = await lobby.joinMatch(match.game.name!, match.matchID, { playerName });
  return { ...match, playerID: joined.playerID, credentials: joined.playerCredentials };
}

export async function tableOf({ matchID }: Pick<Ticket, 'matchID'>): Promise<Table> {
  return (await request(`/api/matches/${matchID}`)).json();
}

export async function recordOf({ matchID }: Pick<Ticket, 'matchID'>): Promise<MatchRecord> {
  return (await request(`/api/matches/${matchID}/record`)).json();
}

/** boardgame.io's own `Client` on the real transport, with all that it has been told. */
export class Person {
  readonly ticket: Ticket;
  readonly cable = new Cable();
  readonly refusals: Refusal[] = [];
  readonly connections: Connection[] = [];
  readonly client;
  readonly transport;
  table!: Table;

  constructor(ticket: Ticket, { heartbeatMs = 60_000, enhanced = true } = {}) {
    this.ticket = ticket;
    const multiplayer = WorkerTransport({
      server: SERVER,
      WebSocket: this.cable.WebSocket,
      heartbeatMs,
      onTable: (table) => (this.table = table),
      onRefusal: (refusal) => this.refusals.push(refusal),
      onConnection: (state) => this.connections.push(state),
    });
    // A copy: a `Client` writes boardgame.io's defaults into the game, which the host shares here.
    const game = { ...ticket.game };
    const enhancer = enhanced ? multiplayer.enhancer : undefined;
    this.client = Client({ ...ticket, game, multiplayer, enhancer, debug: false });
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

  /** Catches up, does something, and gives the code if the host refuses it. */
  async answerTo(send: () => void) {
    await this.cable.flush();
    const refused = this.refusals.length;
    send();
    await this.cable.flush();
    return this.refusals[refused]?.code;
  }

  /** One of the legal moves. */
  moveAtRandom(random: Random) {
    const { game, playerID } = this.ticket;
    const choices = game.ai!.enumerate(this.state.G, this.state.ctx, playerID!);
    const { move, args } = choices[Math.floor(random() * choices.length)];
    return this.move(move, ...args);
  }

  move(name: string, ...args: unknown[]) {
    return this.answerTo(() => this.client.moves[name](...args));
  }

  act(action: TableAction) {
    return this.answerTo(() => this.transport.act(action));
  }
}

/** Lets everybody see all that has happened. */
export async function settle(...people: Person[]): Promise<void> {
  await Promise.all(people.map(({ cable }) => cable.flush()));
}

export function arrive(ticket: Ticket, options?: ConstructorParameters<typeof Person>[1]) {
  return new Person(ticket, options).connected();
}

/** A match with a connected person in every seat that no bot takes. */
export async function sitDown(game: Game, body = {}) {
  const match = await create(game, body);
  const people: Person[] = [];
  for (const { id, name } of (await tableOf(match)).seats) {
    if (name === undefined) people.push(await arrive(await join(match, `Player ${id}`)));
  }
  return { match, people };
}

/** A bare socket, for frames that the transport would never send. */
export class Wire {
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

  static async open({ matchID }: Pick<Ticket, 'matchID'>, headers = {}) {
    return new Wire(await upgrade(socketPath(matchID), headers));
  }

  static async greet({ game, matchID, playerID, credentials }: Ticket, headers = {}) {
    const wire = await Wire.open({ matchID }, headers);
    wire.send({
      type: 'hello',
      protocol: PROTOCOL_VERSION,
      game: game.name,
      playerID,
      credentials,
    });
    await until(() => wire.frames.length > 0);
    return wire;
  }

  send(frame: unknown) {
    const raw = typeof frame === 'string' || frame instanceof Uint8Array;
    if (this.socket.readyState === 1) this.socket.send(raw ? frame : JSON.stringify(frame));
  }

  /** The first refusal, move, chat line or time that follows. */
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
