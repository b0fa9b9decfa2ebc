import { join } from 'node:path';
import { Client } from 'boardgame.io/client';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { Carrom, Ringo } from '../../games/index';
import { json } from './support/http';
import { RELEASES } from './support/releases';
import { startSite } from './support/site';

let site;

beforeAll(async () => {
  site = await startSite();
  return () => site.stop();
});

describe.for(RELEASES)('a page built with the transport of $version', async ({ folder }) => {
  const { WorkerTransport } = await import(join(folder, 'transport.js'));

  /** A boardgame.io client, with all that its transport has reported. */
  async function openPage(game, matchID: string, playerID: string, credentials: string) {
    const page = { table: undefined, refusals: [], connections: [], sockets: [] };
    const multiplayer = WorkerTransport({
      server: site.url,
      WebSocket: class extends WebSocket {
        constructor(url: string) {
          super(url);
          page.sockets.push(this);
        }
      },
      onTable: (table) => (page.table = table),
      onRefusal: (refusal) => page.refusals.push(refusal),
      onConnection: (state) => page.connections.push(state),
    });
    const client = Client({ game, matchID, playerID, credentials, multiplayer, debug: false });
    client.start();
    onTestFinished(() => client.stop());
    await expect.poll(() => page.connections.at(-1)).toMatch(/open|closed/);
    return Object.assign(page, { client, transport: multiplayer.transport });
  }

  async function startMatch(game) {
    const lobby = `${site.url}/games/${game.name}`;
    const clock = { kind: 'bank', seconds: 3600, increment: 0 };
    const { matchID } = await json(`${lobby}/create`, { numPlayers: 2, clock });
    const pages = [];
    for (const playerName of ['Red', 'Blue']) {
      const seat = await json(`${lobby}/${matchID}/join`, { playerName });
      pages.push(await openPage(game, matchID, seat.playerID, seat.playerCredentials));
    }
    await expect.poll(() => pages[0].table.status).toBe('playing');

    /** Waits until both pages show the host's position after `count` moves. */
    async function expectMoves(count: number) {
      const steps = async () => (await json(`${site.url}/api/matches/${matchID}/record`)).steps;
      await expect.poll(steps).toHaveLength(count + 1);
      const { G, ctx } = (await steps()).at(-1);
      for (const { client } of pages) {
        await expect.poll(() => client.getState()).toMatchObject({ G, ctx, _stateID: count });
        const logged = () => client.log.filter(({ action }) => action.type === 'MAKE_MOVE');
        await expect.poll(logged).toHaveLength(count);
      }
    }

    function playMove() {
      const { G, ctx } = pages[1].client.getState();
      const [{ move, args }] = game.ai.enumerate(G, ctx, ctx.currentPlayer);
      pages[ctx.currentPlayer].client.moves[move](...args);
    }

    return { matchID, red: pages[0], blue: pages[1], expectMoves, playMove };
  }

  test.for([Ringo, Carrom])('plays $name, chats, draws and goes to the rematch', async (game) => {
    const { red, blue, expectMoves, playMove } = await startMatch(game);
    for (const count of [1, 2, 3]) {
      playMove();
      await expectMoves(count);
    }
    expect(red.client.matchData).toMatchObject([
      { name: 'Red' },
      { name: 'Blue', isConnected: true },
    ]);
    expect(Math.abs(red.transport.serverNow() - Date.now())).toBeLessThan(30_000);

    red.client.sendChatMessage('Hello');
    await expect
      .poll(() => blue.client.chatMessages)
      .toMatchObject([{ sender: '0', payload: 'Hello' }]);

    red.transport.act({ type: 'offer', kind: 'draw' });
    await expect.poll(() => blue.table.offer).toMatchObject({ kind: 'draw', by: '0' });
    blue.transport.act({ type: 'answer', accept: true });
    await expect
      .poll(() => red.client.getState().ctx.gameover)
      .toMatchObject({ draw: true, reason: 'agreement' });

    for (const page of [red, blue]) page.transport.act({ type: 'rematch' });
    await expect.poll(() => red.table.rematch?.matchID).toBeDefined();
    const next = await openPage(game, red.table.rematch.matchID, '1', red.client.credentials);
    expect(next.table).toMatchObject({ status: 'playing', series: [0.5, 0.5] });
    expect([...red.refusals, ...blue.refusals]).toEqual([]);
  });

  test('takes a move back, and is told why a move or a seat is refused', async () => {
    const { matchID, red, blue, expectMoves, playMove } = await startMatch(Ringo);
    playMove();
    await expectMoves(1);
    red.transport.act({ type: 'offer', kind: 'takeback' });
    await expect.poll(() => blue.table.offer).toBeDefined();
    blue.transport.act({ type: 'answer', accept: true });
    await expectMoves(0);

    red.client.moves.move('b5', 'b1');
    const problem = { code: expect.any(String), message: expect.any(String) };
    await expect
      .poll(() => red.refusals)
      .toMatchObject([{ code: 'invalid-move', final: false, problem }]);
    playMove();
    await expectMoves(1);

    const stranger = await openPage(Ringo, matchID, '0', 'wrong');
    expect(stranger.refusals).toMatchObject([{ code: 'bad-credentials', final: true }]);
  });

  test('reconnects, catches up and plays on', async () => {
    const { red, blue, expectMoves, playMove } = await startMatch(Ringo);
    red.client.sendChatMessage('Before');
    await expect.poll(() => blue.client.chatMessages).toHaveLength(1);

    blue.sockets.at(-1).terminate();
    playMove();
    red.client.sendChatMessage('During');
    await expectMoves(1);
    expect(blue.connections.slice(0, 4)).toEqual(['connecting', 'open', 'lost', 'open']);
    await expect
      .poll(() => blue.client.chatMessages)
      .toMatchObject([{ payload: 'Before' }, { payload: 'During' }]);
    playMove();
    await expectMoves(2);
  });
});
