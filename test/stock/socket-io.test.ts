// boardgame.io's own `SocketIO` transport against this host.

import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import type { Game } from 'boardgame.io';
import { expect, onTestFinished, test } from 'vitest';
import { Ringo } from '../../games';
import type { MatchTransport } from '../../client/transport';
import { REMEDIES } from '../../protocol/remedies';
import { TestClient } from '../../lab/harness/client';
import {
  hostTestServer,
  openMatch,
  socketIOTestServer,
  type SeatCredentials,
  type SocketOptions,
  type TestServer,
} from '../../lab/harness/test-server';
import { sketch } from './games/sketch';
import { useServers } from './servers';

const servers = useServers();

const PATIENTLY = { timeout: 60_000, interval: 10 };

const ringo = Ringo as Game;
const open = (game: Game) => openMatch(servers.host.url, game.name!, { numPlayers: 2 });
const through = (options?: SocketOptions) => socketIOTestServer(servers.host.url, options);

function start(server: TestServer, game: Game, seat: SeatCredentials) {
  const player = new TestClient(server, game, seat);
  onTestFinished(() => player.client.stop());
  return player;
}

async function synced(...args: Parameters<typeof start>) {
  const player = start(...args);
  await player.until(() => player.confirmed >= 0);
  return player;
}

const socketOf = ({ transport }: TestClient) => Reflect.get(transport, 'socket');
const strokesOf = ({ client }: TestClient) => client.getState()!.G.strokes;
const shows = (player: TestClient, connected: boolean[]) =>
  player.until(() =>
    player.client.matchData!.every(({ id, isConnected = false }) => isConnected === connected[id]),
  );

function playRingo({ client }: TestClient) {
  const { G, ctx } = client.getState()!;
  client.moves.move(...Ringo.ai.enumerate(G, ctx, client.playerID!)[0].args);
}

test.for<[string, SocketOptions, string]>([
  ['by default', {}, 'websocket'],
  ['with a WebSocket alone', { transports: ['websocket'] }, 'websocket'],
  ['by polling alone', { transports: ['polling'] }, 'polling'],
])('a client plays, chats and reconnects %s', async ([, options, transport]) => {
  const seats = await open(sketch.game);
  const other = await synced(hostTestServer(servers.host.url), sketch.game, seats[1]);
  const player = await synced(through({ ...options, reconnectionDelay: 1 }), sketch.game, seats[0]);
  const socket = socketOf(player);
  await expect.poll(() => socket.io.engine.transport.name, PATIENTLY).toBe(transport);

  player.client.sendChatMessage('Ciao 👋');
  player.client.moves.draw('x'.repeat(9000), 1);
  await player.until(() => player.confirmed === 1);
  const closed = once(socket, 'disconnect');
  socket.io.engine.close();
  await closed;
  player.client.moves.draw('while away', 1);
  for (const each of [player, other]) await each.until(() => each.confirmed === 2);

  for (const each of [player, other]) {
    expect(strokesOf(each)).toEqual(['x'.repeat(9000), 'while away']);
    expect(each.client.chatMessages).toMatchObject([{ sender: '0', payload: 'Ciao 👋' }]);
  }
  expect(player.client.getState()!.isConnected).toBe(true);
  await shows(other, [true, true]);
  socket.close();
  await shows(other, [false, true]);
});

test('a client changes its match, seat and credentials on one connection', async () => {
  const [first, second] = [await open(sketch.game), await open(sketch.game)];
  const left = await synced(through(), sketch.game, first[0]);
  const player = await synced(through(), sketch.game, first[1]);
  const connectionID = socketOf(player).io.engine.id;
  await shows(left, [true, true]);

  player.client.updateMatchID(second[0].matchID);
  player.client.updatePlayerID('0');
  player.client.updateCredentials(second[0].credentials!);
  await shows(player, [true, false]);
  await shows(left, [true, false]);
  player.client.moves.draw('in the second', 1);
  await player.until(() => player.confirmed === 1);
  expect([strokesOf(player), strokesOf(left)]).toEqual([['in the second'], []]);

  player.client.updatePlayerID(null);
  await shows(player, [false, false]);
  expect(socketOf(player).io.engine.id).toBe(connectionID);
});

test('two games share a connection, and two clients of one game have one each', async () => {
  const shared = through({ forceNew: false });
  const [sketchSeats, ringoSeats] = [await open(sketch.game), await open(ringo)];
  const drawer = await synced(shared, sketch.game, sketchSeats[0]);
  const [first, second] = await Promise.all(ringoSeats.map((seat) => synced(shared, ringo, seat)));
  expect(socketOf(first).io).toBe(socketOf(drawer).io);
  expect(socketOf(second).io).not.toBe(socketOf(drawer).io);

  playRingo(first);
  await second.until(() => second.confirmed === 1);
  socketOf(first).close();
  await shows(second, [false, true]);
  drawer.client.moves.draw('still here', 1);
  await drawer.until(() => drawer.confirmed === 1);
  expect(strokesOf(drawer)).toEqual(['still here']);
});

test('a refused move is taken off the screen, and the host logs why', async () => {
  const [{ matchID }] = await open(sketch.game);
  const spectator = await synced(through(), sketch.game, { matchID });
  spectator.client.moves.draw('not mine to draw', 1);
  expect(strokesOf(spectator)).toHaveLength(1);
  await spectator.until(() => strokesOf(spectator).length === 0);
  expect(spectator.refusals).toMatchObject([{ code: 'not-seated', final: false }]);
  const line = { level: 'warn', event: 'socket.io', matchID, code: 'not-seated' };
  await expect
    .poll(() => servers.log.join('\n'), PATIENTLY)
    .toContain(
      JSON.stringify({ ...line, refusal: 'Spectators only watch', remedy: REMEDIES['not-seated'] }),
    );
});

test('a client follows a takeback and an ending by the table', async () => {
  const seats = await open(ringo);
  const host = hostTestServer(servers.host.url);
  const [mover, other] = await Promise.all(seats.map((seat) => synced(host, ringo, seat)));
  const player = await synced(through(), ringo, seats[1]);
  const act = ({ transport }: TestClient, action) => (transport as MatchTransport).act(action);
  playRingo(mover);
  await player.until(() => player.confirmed === 1);

  act(mover, { type: 'offer', kind: 'takeback' });
  mover.client.sendChatMessage('Please');
  await other.until(() => other.client.chatMessages.length > 0);
  act(other, { type: 'answer', accept: true });
  await player.until(() => player.confirmed === 0);
  expect(player.client.getState()).toMatchObject({ _stateID: 0, log: [] });

  act(mover, { type: 'resign' });
  await player.until(() => player.client.getState()!.ctx.gameover);
  expect(player.client.getState()!.ctx.gameover).toMatchObject({ winner: '1' });
});

test('a game that the host lacks gets a connect_error', async () => {
  const player = start(through(), { name: 'chess' }, { matchID: 'default' });
  const [error] = await once(socketOf(player), 'connect_error');
  expect(error).toMatchObject({
    message: 'Game chess not found',
    data: { code: 'game-not-found' },
  });
  expect(socketOf(player).active).toBe(false);
});

test('connections leave no files', async () => {
  const [{ matchID }] = await open(ringo);
  const files = () => readdirSync(servers.data, { recursive: true });
  await synced(through(), ringo, { matchID });
  const before = files();
  for (let count = 0; count < 3; count++) await synced(through(), ringo, { matchID });
  expect(before).toEqual(expect.arrayContaining(files()));
});
