import { beforeEach, expect, test } from 'vitest';
import {
  alarmOf,
  DAY_MS,
  fireAlarm,
  freezeTime,
  hostControl,
  objectOf,
  passTime,
  restart,
  rowsOf,
  useHost,
  watchLog,
} from './support/control';
import { Sketch, Tally } from './support/games';
import { post, request } from './support/network';
import {
  begunMatch,
  connect,
  create,
  join,
  leave,
  startMatch,
  tableOf,
  until,
} from './support/people';

beforeEach(() => useHost('hooks'));

const callsOf = async (name: string, { matchID }) =>
  (await hostControl().hookCalls()).filter(
    (call) => call.hook === name && call.matchID === matchID,
  );

const joinAs = ({ matchID }, playerName: string, headers = {}) =>
  post(`/games/tally/${matchID}/join`, { playerName, data: { team: 1 } }, headers);

test('onJoin is told of the seat and the request, once for a request that is repeated', async () => {
  const match = await create(Tally);
  const headers = { 'Idempotency-Key': crypto.randomUUID(), Authorization: 'token' };
  for (let times = 0; times < 2; times++)
    expect((await joinAs(match, 'Red', headers)).ok).toBe(true);
  expect(await callsOf('onJoin', match)).toMatchObject([
    {
      gameName: 'tally',
      playerID: '0',
      playerName: 'Red',
      data: { team: 1 },
      headers: { authorization: 'token' },
      hasEnv: true,
    },
  ]);
});

test.for([
  ['Banned', 'You are banned'],
  ['Unwanted', 'The host does not let you join'],
])('onJoin refuses %s, and the seat stays free', async ([name, message]) => {
  const match = await create(Tally);
  const refused = await joinAs(match, name);
  expect([refused.status, refused.headers.get('Tavolo-Code'), await refused.text()]).toEqual([
    403,
    'join-refused',
    message,
  ]);
  expect((await join(match)).playerID).toBe('0');
});

test('people who join together get a seat each', async () => {
  const match = await create(Tally, { numPlayers: 4 });
  const seats = await Promise.all([1, 2, 3, 4].map(() => join(match)));
  expect(seats.map(({ playerID }) => playerID).sort()).toEqual(['0', '1', '2', '3']);
});

test('onMove gets a copy of each state, and nothing for a refused move or a resignation', async () => {
  const { match, people } = await begunMatch();
  expect(await people[0].move('crash')).toBe('game-failed');
  await people[0].move('add', 5);
  await people[1].act({ type: 'resign' });
  expect(await callsOf('onMove', match)).toMatchObject([
    {
      gameName: 'tally',
      type: 'move',
      name: 'add',
      args: [1],
      playerID: '0',
      stateID: 1,
      G: { total: 1 },
    },
    { playerID: '1', stateID: 2, G: { total: 2 } },
    { args: [5], stateID: 3, G: { total: 7 }, ctx: { currentPlayer: '1' }, hasEnv: true },
  ]);
});

test('onMove tells moves from undos and events', async () => {
  const {
    match,
    people: [first],
  } = await startMatch(Sketch);
  await first.move('draw', 'line');
  await first.attempt(() => first.client.undo());
  await first.attempt(() => first.client.events.endTurn!({ next: '1' }));
  expect(await callsOf('onMove', match)).toMatchObject([
    { type: 'move', name: 'draw' },
    { type: 'undo', playerID: '0' },
    { type: 'event', name: 'endTurn', args: [{ next: '1' }], playerID: '0' },
  ]);
});

test('onGameOver is called once if it succeeds', async () => {
  await freezeTime();
  const { match, people } = await begunMatch();
  await people[0].move('finish', { winner: 1 });
  await restart(match);
  await passTime(match, DAY_MS);
  expect(await callsOf('onGameOver', match)).toMatchObject([
    {
      gameName: 'tally',
      gameover: { winner: 1 },
      winners: ['1'],
      players: [
        { id: '0', name: 'Player 0' },
        { id: '1', name: 'Player 1' },
      ],
      G: { total: 2 },
      hasEnv: true,
    },
  ]);
});

test('an onJoin that throws is logged, and refuses without its text', async () => {
  const match = await create(Tally);
  await hostControl().breakHooks('throws');
  const logged = await watchLog();
  const refused = await joinAs(match, 'Red');
  expect([refused.status, refused.headers.get('Tavolo-Code'), await refused.text()]).toEqual([
    403,
    'join-refused',
    'The host does not let you join',
  ]);
  expect(await logged()).toMatchObject([{ hook: 'onJoin', error: 'onJoin threw' }]);
  await hostControl().breakHooks();
  expect((await join(match)).playerID).toBe('0');
});

test('other hooks that throw are logged, and stop nothing', async () => {
  const { match, people } = await begunMatch();
  await hostControl().breakHooks('throws');
  const logged = await watchLog();
  await people[0].move('add', 1);
  await people[0].act({ type: 'resign' });
  expect((await tableOf(match)).status).toBe('over');
  const hooks = (await logged())
    .filter((line) => line.matchID === match.matchID)
    .map(({ hook }) => hook);
  expect(hooks).toEqual(['onMove', 'onGameOver']);
});

test('play goes on past hooks that hang, and onGameOver comes again after a crash', async () => {
  await freezeTime();
  const { match, people } = await begunMatch();
  await hostControl().breakHooks('hangs');
  expect(await people[0].move('add', 1)).toBeUndefined();
  expect(await people[1].act({ type: 'resign' })).toBeUndefined();
  await until(async () => (await callsOf('onGameOver', match)).length === 1);
  await restart(match);
  await hostControl().breakHooks();
  await passTime(match, DAY_MS);
  const [first, ...later] = await callsOf('onGameOver', match);
  expect(later).toEqual([first]);
});

test('onGameOver outlasts a match that everybody has left', async () => {
  await freezeTime();
  const { match, people } = await begunMatch();
  await hostControl().breakHooks('throws');
  await people[0].act({ type: 'resign' });
  for (const { seat } of people) await leave(seat);
  expect((await request(`/api/matches/${match.matchID}`)).status).toBe(404);
  expect(await passTime(match, DAY_MS)).toBeLessThan(20);

  await hostControl().breakHooks();
  const failed = (await callsOf('onGameOver', match)).length;
  await passTime(match, DAY_MS);
  expect((await callsOf('onGameOver', match)).slice(failed)).toMatchObject([
    { winners: ['1'], players: [{ name: 'Player 0' }, { name: 'Player 1' }] },
  ]);
  expect([await rowsOf(match), await alarmOf(match)]).toEqual([[], null]);
});

test('onGameOver outlasts a create that is repeated, and the new match’s comes too', async () => {
  await freezeTime();
  const headers = { 'Idempotency-Key': crypto.randomUUID() };
  async function playOne(winner: string) {
    const { matchID } = await (
      await post('/games/tally/create', { numPlayers: 2 }, headers)
    ).json();
    const match = { game: Tally, matchID };
    await hostControl().breakHooks();
    const seats = [await join(match), await join(match)];
    await hostControl().breakHooks('throws');
    await (await connect(seats[0])).move('finish', { winner });
    for (const seat of seats) await leave(seat);
    await restart(match);
    return match;
  }
  const match = await playOne('0');
  expect(await playOne('1')).toEqual(match);

  const failed = (await callsOf('onGameOver', match)).length;
  await hostControl().breakHooks();
  await passTime(match, DAY_MS);
  const delivered = (await callsOf('onGameOver', match)).slice(failed);
  expect(delivered.flatMap(({ winners }) => winners).sort()).toEqual(['0', '1']);
  expect([await objectOf(match).storedValues(), await alarmOf(match)]).toEqual([[], null]);
});

test('an onGameOver that release 0.1 stored is delivered once', async () => {
  const now = await freezeTime();
  const match = await create(Tally);
  const event = { matchID: match.matchID, winners: ['1'] };
  await objectOf(match).storeValue('owed-game-over-v1', { event, since: now, dueAt: now });
  await objectOf(match).storeValue('failing-since-v1', now);
  for (let times = 0; times < 2; times++) {
    await restart(match);
    await fireAlarm(match);
  }
  expect(await callsOf('onGameOver', match)).toMatchObject([event]);
  expect(await objectOf(match).storedValues()).toEqual([]);
});

test('an onGameOver that never succeeds costs four tries a day, and ends with the match', async () => {
  await freezeTime();
  const { match, people } = await begunMatch();
  await hostControl().breakHooks('throws');
  await people[0].act({ type: 'resign' });
  await passTime(match, DAY_MS);
  expect(await passTime(match, DAY_MS)).toBe(4);
  await passTime(match, 90 * DAY_MS);
  expect([await rowsOf(match), await alarmOf(match)]).toEqual([[], null]);
});
