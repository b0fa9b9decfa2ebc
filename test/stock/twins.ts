import { on, once } from 'node:events';
import type { Game, State } from 'boardgame.io';
import { expect, onTestFinished } from 'vitest';
import { Player, stateIDOf } from '../../tools/harness/player';
import {
  hostTestServer,
  openMatch,
  stockTestServer,
  type TestServer,
} from '../../tools/harness/test-server';
import type { Action } from './games/trial';
import type { Servers } from './servers';

/** One match with a client in every seat and, last, a spectator. */
export class Table {
  readonly players: Player[] = [];
  /** Everything that reached each client over the wire from this host. */
  readonly frames: string[][] = [];
  tickets!: Awaited<ReturnType<typeof openMatch>>;

  constructor(
    readonly venue: TestServer,
    readonly game: Game,
  ) {}

  get matchID() {
    return this.tickets[0].matchID;
  }

  async open(numPlayers: number) {
    this.tickets = await openMatch(this.venue.url, this.game.name!, { numPlayers });
    this.tickets.push({ matchID: this.matchID });
    for (const index of this.tickets.keys()) await this.connect(index);
    onTestFinished(() => this.players.forEach(({ client }) => client.stop()));
  }

  /** Replaces a client by a new one, as a reload does. */
  async connect(index: number) {
    const old = this.players[index];
    const frames = (this.frames[index] ??= []);
    if (old) {
      old.client.stop();
      await this.#untilShown(index, false);
    }
    const player = new Player(this.venue, this.game, this.tickets[index], {
      onFrame: (text) => frames.push(text),
    });
    this.players[index] = player;
    await player.until(() => player.confirmed >= 0);
    await this.#untilShown(index, true);
  }

  async #untilShown(seat: number, isConnected: boolean) {
    if (this.tickets[seat].playerID === undefined) return;
    const watching = this.players.filter(({ transport }) => transport.isConnected);
    for (const player of watching) {
      await player.until(() => player.client.matchData![seat].isConnected === isConnected);
    }
  }

  send(seat: number, action: Action) {
    const { client, transport } = this.players[seat];
    if (action.kind === 'undo' || action.kind === 'redo') return client[action.kind]();
    const { kind, name, args = [] } = action;
    if (kind === 'event') return client.events[name](...args);
    if (!action.stale) return client.moves[name](...args);

    // As if another player's move had been on its way while this one was made.
    const state = client.store.getState();
    const { playerID, credentials } = client;
    transport.sendAction(
      { ...state, _stateID: Math.max(0, state._stateID - 1) },
      { type: 'MAKE_MOVE', payload: { type: name, args, playerID, credentials } },
    );
  }

  /** What each client shows. Through JSON, because only the stock client keeps `undefined`s. */
  views() {
    return this.players.map(({ client }) => {
      const { deltalog: _latest, ...state } = client.getState()!;
      const chat = client.chatMessages.map(({ sender, payload }) => ({ sender, payload }));
      // A move that the client gave up on leaves each plugin's `api` beside its data.
      const plugins = Object.entries(state.plugins).map(([name, { data }]) => [name, data]);
      return JSON.parse(JSON.stringify({ ...state, plugins, players: client.matchData, chat }));
    });
  }
}

/** The same match on both servers, played in step. The stock server says what should happen. */
export class Twins {
  readonly stock: Table;
  readonly host: Table;

  constructor(
    readonly servers: Servers,
    game: Game,
  ) {
    this.stock = new Table(stockTestServer(servers.stock.url), game);
    this.host = new Table(hostTestServer(servers.host.url), game);
  }

  async both(step: (table: Table) => Promise<void>) {
    await Promise.all([step(this.stock), step(this.host)]);
  }

  /** The whole state, secrets included. */
  get truth(): State {
    return this.servers.stock.server.db.fetch(this.stock.matchID, { state: true }).state;
  }
}

/** Tries an action on both servers, and tells whether they took it. */
export async function tryOnBoth(twins: Twins, seat: number, action: Action) {
  const before = twins.truth._stateID;
  const handled = once(
    twins.servers.stock.server.transport.getMatchQueue(twins.stock.matchID),
    'idle',
  );
  twins.stock.send(seat, action);
  await handled;
  const after = twins.truth._stateID;

  const actor = twins.host.players[seat];
  const refusals = actor.refusals.length;
  twins.host.send(seat, action);
  await actor.until(() => actor.confirmed > before || actor.refusals.length > refusals);
  const story = `seat ${seat} at state ${before}: ${JSON.stringify(action)}`;
  expect(actor.confirmed, `${story} ${actor.refusals[refusals]?.message ?? ''}`).toBe(after);

  // The stock server leaves a refused move on its sender's screen, and its patches miss changes
  // that the reducer makes in place. What it holds itself is right, so its clients ask for that.
  const { game, players: onStock } = twins.stock;
  const misled = game.deltaState ? onStock : after === before ? [onStock[seat]] : [];
  await Promise.all(misled.map((player) => resync(player, after)));
  await twins.both(async ({ players }) => {
    for (const player of players) {
      await player.until(() => player.confirmed === after);
    }
  });
  expect(twins.host.views(), story).toEqual(twins.stock.views());
  return after > before;
}

async function resync(player: Player, stateID: number) {
  player.transport.requestSync();
  for await (const [data] of on(player, 'data')) {
    if (data.type === 'sync' && stateIDOf(data) === stateID) return;
  }
}
