import { on, once } from 'node:events';
import type { Game, State } from 'boardgame.io';
import { expect, onTestFinished } from 'vitest';
import { TestClient, stateIDOf } from '../../lab/harness/client';
import {
  hostTestServer,
  openMatch,
  socketIOTestServer,
  stockTestServer,
  type TestServer,
} from '../../lab/harness/test-server';
import type { ScriptAction } from './games/test-game';
import type { Servers } from './servers';

/** One match with a client in every seat and, last, a spectator. */
export class TestMatch {
  readonly players: TestClient[] = [];
  /** Everything that reached each client over the wire from this host. */
  readonly frames: string[][] = [];
  seats!: Awaited<ReturnType<typeof openMatch>>;

  constructor(
    readonly server: TestServer,
    readonly game: Game,
  ) {}

  get matchID() {
    return this.seats[0].matchID;
  }

  async open(numPlayers: number) {
    this.seats = await openMatch(this.server.url, this.game.name!, { numPlayers });
    this.seats.push({ matchID: this.matchID });
    for (const index of this.seats.keys()) await this.connect(index);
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
    const player = new TestClient(this.server, this.game, this.seats[index], {
      onFrame: (text) => frames.push(text),
    });
    this.players[index] = player;
    await player.until(() => player.confirmed >= 0);
    await this.#untilShown(index, true);
  }

  /** Waits until every connected client shows the seat as connected, or as not. */
  async #untilShown(seat: number, isConnected: boolean) {
    if (this.seats[seat].playerID === undefined) return;
    const watching = this.players.filter(({ transport }) => transport.isConnected);
    for (const player of watching) {
      await player.until(() => player.client.matchData![seat].isConnected === isConnected);
    }
  }

  send(seat: number, action: ScriptAction) {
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
      // A move whose result the client dropped leaves each plugin's `api` beside its data.
      const plugins = Object.entries(state.plugins).map(([name, { data }]) => [name, data]);
      return JSON.parse(JSON.stringify({ ...state, plugins, players: client.matchData, chat }));
    });
  }
}

/** This host, with clients that take turns at being of each kind. */
export function mixedTestServer(url: string): TestServer {
  const kinds = [
    socketIOTestServer(url),
    hostTestServer(url),
    socketIOTestServer(url, { transports: ['websocket'] }),
  ];
  let clients = 0;
  return { url, multiplayer: (options) => kinds[clients++ % kinds.length].multiplayer(options) };
}

/** The same match on both servers, played in lockstep. The stock server is the reference. */
export class MatchPair {
  readonly stock: TestMatch;
  readonly host: TestMatch;

  constructor(
    readonly servers: Servers,
    game: Game,
    reachHost: (url: string) => TestServer = hostTestServer,
  ) {
    this.stock = new TestMatch(stockTestServer(servers.stock.url), game);
    this.host = new TestMatch(reachHost(servers.host.url), game);
  }

  async both(step: (match: TestMatch) => Promise<void>) {
    await Promise.all([step(this.stock), step(this.host)]);
  }

  /** The stock server's own state, secrets included. */
  get stockState(): State {
    return this.servers.stock.server.db.fetch(this.stock.matchID, { state: true }).state;
  }
}

/** Tries an action on both servers, and tells whether they took it. */
export async function tryOnBoth(pair: MatchPair, seat: number, action: ScriptAction) {
  const before = pair.stockState._stateID;
  const handled = once(
    pair.servers.stock.server.transport.getMatchQueue(pair.stock.matchID),
    'idle',
  );
  pair.stock.send(seat, action);
  await handled;
  const after = pair.stockState._stateID;

  const actor = pair.host.players[seat];
  const refusals = actor.refusals.length;
  pair.host.send(seat, action);
  await actor.until(() => actor.confirmed > before || actor.refusals.length > refusals);
  const description = `seat ${seat} at state ${before}: ${JSON.stringify(action)}`;
  expect(actor.confirmed, `${description} ${actor.refusals[refusals]?.message ?? ''}`).toBe(after);
  // A stock client is put right by a sync that follows the refusal.
  await actor.until(() => actor.client.getState()!._stateID === after);

  // The stock server leaves a refused move on its sender's screen, and its patches miss changes
  // that the reducer makes in place. Its own state is right, so those clients sync again.
  const { game, players: onStock } = pair.stock;
  const outOfSync = game.deltaState ? onStock : after === before ? [onStock[seat]] : [];
  await Promise.all(outOfSync.map((player) => resync(player, after)));
  await pair.both(async ({ players }) => {
    for (const player of players) {
      await player.until(() => player.confirmed === after);
    }
  });
  expect(pair.host.views(), description).toEqual(pair.stock.views());
  return after > before;
}

async function resync(player: TestClient, stateID: number) {
  player.transport.requestSync();
  for await (const [data] of on(player, 'data')) {
    if (data.type === 'sync' && stateIDOf(data) === stateID) return;
  }
}
