import { beforeEach, expect, test } from 'vitest';
import { PROTOCOL_VERSION } from '../../protocol/frames';
import {
  DAY_MS,
  freezeTime,
  passTime,
  restart,
  rowsOf,
  setLimits,
  useHost,
} from './support/control';
import { Auction, Nim, Sketch, Tally } from './support/games';
import { request } from './support/network';
import { connect, create, flushAll, join, lobby, RawSocket, until } from './support/people';
import { StockSocket } from './support/stock-socket';

beforeEach(() => useHost('permissive'));

const unmade = (game) => ({ game, matchID: `la mia partita ${crypto.randomUUID()}` });

async function answerTo(match, hello = {}, headers = {}) {
  const raw = await RawSocket.open(match, headers);
  const frame = await raw.ask({
    type: 'hello',
    protocol: PROTOCOL_VERSION,
    game: match.game.name,
    ...hello,
  });
  return frame.code ?? frame.state.ctx.numPlayers;
}

test('clients that connect together make one unlisted match, and play without credentials', async () => {
  const match = unmade(Auction);
  const people = await Promise.all(['0', '1'].map((playerID) => connect({ ...match, playerID })));
  expect(await people[0].move('bid', 'ten')).toBeUndefined();
  await flushAll(...people);
  expect(people[1].state.G).toEqual({ bids: 1, players: { 1: { card: expect.any(String) } } });
  await restart(match);
  expect((await connect(match)).state.G.bids).toBe(1);
  expect(await lobby.getMatch('auction', match.matchID)).toMatchObject({
    matchID: match.matchID,
    unlisted: true,
  });
});

test('a match is made for the players asked for, and not at all if the game forbids them', async () => {
  expect(await answerTo(unmade(Tally), { numPlayers: 3 })).toBe(3);
  const match = unmade(Tally);
  expect(await answerTo(match, { numPlayers: 5 })).toBe('bad-player-count');
  expect(await answerTo(match, { game: 'chess' })).toBe('game-not-found');
  expect(await rowsOf(match)).toEqual([]);
  expect((await request(`/games/tally/${match.matchID}`)).status).toBe(404);
  expect(await answerTo(match, { playerID: '2' })).toBe('seat-not-found');
});

test("such matches count against their address, and an expired one's id can be used again", async () => {
  await freezeTime();
  await setLimits({ matchesPerMinute: 1 });
  const address = { 'CF-Connecting-IP': crypto.randomUUID() };
  const match = unmade(Tally);
  expect(await answerTo(match, {}, address)).toBe(2);
  expect(await answerTo(unmade(Tally), {}, address)).toBe('too-many-matches');
  await passTime(match, 8 * DAY_MS);
  expect(await answerTo(match, { numPlayers: 4 }, address)).toBe(4);
});

test('a player who returns with credentials to a match that is gone is told so', async () => {
  await freezeTime();
  const expired = await join(await create(Tally));
  await passTime(expired, 8 * DAY_MS);
  for (const seat of [expired, { ...unmade(Tally), playerID: '0', credentials: 'from before' }]) {
    const { playerID, credentials } = seat;
    expect(await answerTo(seat, { playerID, credentials })).toBe('match-not-found');
    expect((await StockSocket.synced(seat)).refusals).toEqual(['match-not-found']);
    expect(await rowsOf(seat)).toEqual([]);
    // A spectator has nothing to show that there was a match, and so makes one.
    expect(await answerTo(seat)).toBe(2);
    expect(await answerTo(seat, { playerID, credentials })).toBe('match-not-found');
  }
});

test('a match that a hello made can be joined, and then opens to credentials', async () => {
  const match = unmade(Tally);
  await connect(match);
  expect(await (await connect(await join(match))).move('add', 1)).toBeUndefined();
});

test('events and undo are open unless the game disables them', async () => {
  const nim = await connect({ ...unmade(Nim), playerID: '0' });
  expect(await nim.attempt(() => nim.client.events.endTurn!())).toBeUndefined();
  expect(nim.state.ctx.currentPlayer).toBe('1');

  const auction = await RawSocket.hello({ ...unmade(Auction), playerID: '0' });
  expect((await auction.ask({ type: 'undo', stateID: 0 })).message).toContain('several players');

  const sketch = await RawSocket.hello({ ...unmade(Sketch), playerID: '0' });
  const endGame = { type: 'event', name: 'endGame', args: [], stateID: 0 };
  expect((await sketch.ask(endGame)).code).toBe('not-allowed');
  expect((await sketch.ask({ type: 'update', state: { G: {} }, stateID: 0 })).code).toBe(
    'malformed',
  );
});

test('once somebody has joined, every seat needs credentials', async () => {
  const match = await create(Tally);
  const early = await connect({ ...match, playerID: '1' });
  const joined = await join(match);
  await until(() => early.refusals.length > 0);
  expect(early.refusals).toMatchObject([{ code: 'bad-credentials', final: true }]);
  for (const playerID of ['0', '1'])
    expect(await answerTo(match, { playerID })).toBe('bad-credentials');
  expect(await (await connect(joined)).move('add', 1)).toBeUndefined();
});

test('a host that is not permissive makes no match, and opens no empty seat', async () => {
  await useHost('plain');
  expect((await RawSocket.hello(unmade(Tally))).frames[0].code).toBe('match-not-found');
  expect(await answerTo(await create(Tally), { playerID: '0' })).toBe('bad-credentials');
});

test('an id that another game has taken is refused with that cause', async () => {
  const match = unmade(Tally);
  await connect(match);
  expect((await RawSocket.hello({ ...match, game: Nim })).frames[0].message).toContain(
    'is one of tally',
  );
});

test.for([
  ['permissive', 'https://page.example', 'https://page.example'],
  ['plain', 'https://false.example', null],
] as const)(
  "origins may have the stock server's forms: %s and %s",
  async ([host, Origin, allowed]) => {
    await useHost(host);
    const { headers } = await request('/games', { headers: { Origin } });
    expect(headers.get('Access-Control-Allow-Origin')).toBe(allowed);
  },
);
