import { expect, test } from 'vitest';
import { newRequestKey } from '../../client/transport/request';
import { restart } from './support/control';
import { Auction, Sketch, Tally } from './support/games';
import { request } from './support/network';
import { connect, create, leave, lobby, RawSocket, tableOf, until } from './support/people';

const START = { type: 'start' } as const;

async function sit(match, playerID) {
  const body = { playerID, playerName: `From ${playerID}` };
  const joined = await lobby.joinMatch(match.game.name, match.matchID, body);
  return { ...match, playerID, credentials: joined.playerCredentials };
}

const namesAt = async (match) => (await tableOf(match)).seats.map(({ name }) => name);

test('the maker starts with the people and bots who have come, once', async () => {
  const match = await create(Tally, { numPlayers: 4, bots: { 3: 1 }, setupData: { start: 5 } });
  const ada = await connect(await sit(match, '0'));
  const bob = await connect(await sit(match, '2'));
  expect(await bob.act(START)).toBe('not-allowed');
  expect(await ada.act(START)).toBeUndefined();
  expect(await tableOf(match)).toMatchObject({
    status: 'playing',
    seats: [{ name: 'From 0' }, { bot: 1 }, { name: 'From 2' }],
    sides: [['0'], ['1'], ['2']],
    series: [0, 0, 0],
  });
  expect(ada.state).toMatchObject({ G: { total: 5 }, ctx: { numPlayers: 3 } });
  expect(await ada.act(START)).toBe('not-allowed');
  expect(await ada.move('add', 1)).toBeUndefined();
  await expect(sit(match, '3')).rejects.toMatchObject({
    details: expect.stringContaining('maximum'),
  });
});

test('a player who is moved keeps their credentials, their chat and the reply to their join', async () => {
  const match = await create(Tally, { numPlayers: 4 });
  const ada = await connect(await sit(match, '0'));
  const init = {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', 'Idempotency-Key': newRequestKey() },
    body: JSON.stringify({ playerID: '3', playerName: 'Bob' }),
  };
  const join = async () => (await request(`/games/tally/${match.matchID}/join`, init)).json();
  const { playerCredentials: credentials } = await join();
  const old = { ...match, playerID: '3', credentials };
  await (await RawSocket.hello(old)).ask({ type: 'chat', id: 'a', payload: 'Hello' });
  await ada.act(START);
  await ada.move('add', 1);
  await restart(match.matchID);

  expect(await join()).toEqual({ playerID: '1', playerCredentials: credentials });
  const bob = await RawSocket.hello(old);
  expect(bob.frames[0]).toMatchObject({
    chat: [{ sender: '1' }],
    table: { movedSeats: { 3: '1' } },
  });
  expect(await bob.ask({ type: 'move', name: 'add', args: [1], stateID: 1 })).toMatchObject({
    type: 'update',
  });
  const stranger = await RawSocket.hello({ ...old, credentials: ada.seat.credentials });
  expect(stranger.frames).toMatchObject([{ code: 'bad-credentials' }]);
});

test('a table that waits again can start with fewer still', async () => {
  const match = await create(Tally, { numPlayers: 4 });
  const seats = [await sit(match, '1'), await sit(match, '0'), await sit(match, '3')];
  const maker = await connect(seats[0]);
  await maker.act(START);
  await leave(seats[1]);
  await maker.act(START);
  expect(await namesAt(match)).toEqual(['From 3', 'From 1']);
  await leave(seats[2]);
  expect(await namesAt(match)).toEqual([undefined, 'From 1']);
});

test('secrets are dealt anew, so nobody plays a hand that somebody has seen', async () => {
  const match = await create(Auction, { numPlayers: 4 });
  const ada = await connect(await sit(match, '0'));
  expect(await ada.act(START)).toBe('bad-player-count');
  const seat = await sit(match, '3');
  const before = ada.state.G.players['0'].card;
  await ada.act(START);
  await until(() => ada.state.ctx.numPlayers === 2);
  expect(ada.state.G.players['0'].card).not.toBe(before);
  const [{ state }] = (await RawSocket.hello(seat)).frames;
  expect(Object.keys(state.G.players)).toEqual(['1']);
});

test('a game that gives no range of players waits for its full table', async () => {
  const match = await create(Sketch, { numPlayers: 3 });
  const ada = await connect(await sit(match, '0'));
  await sit(match, '1');
  expect(await ada.act(START)).toBe('bad-player-count');
});
