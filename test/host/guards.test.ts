import { describe, expect, test } from 'vitest';
import { Ringo } from '../../games';
import { rowsOf, freezeTime, watchLog } from './support/control';
import { Auction, Sketch, Tally, UNVIEWABLE } from './support/games';
import { request } from './support/network';
import {
  connect,
  create,
  join,
  recordOf,
  flushAll,
  startMatch,
  until,
  RawSocket,
} from './support/people';

const move = (name: string, ...args: unknown[]) => ({ type: 'move', name, args, stateID: 0 });
const event = (name: string) => ({ ...move(name, { winner: '0' }), type: 'event' });

describe('a refused frame is answered, stores nothing and reaches nobody else', () => {
  const forged = { state: { G: { total: 99 } }, payload: { playerID: '0' }, stateID: 0 };
  test.each([
    ...['RESET', 'UPDATE', 'SYNC', 'PATCH', 'PLUGIN', 'MAKE_MOVE', 'sync', 'update'].map(
      (type) => [Tally, '0', { ...forged, type }, 'malformed'] as const,
    ),
    [Tally, '0', move('toString'), 'unknown-move'],
    [Tally, '0', move('constructor'), 'unknown-move'],
    [Tally, '0', move('__proto__'), 'unknown-move'],
    [Tally, '0', event('endGame'), 'not-allowed'],
    [Tally, '0', event('endTurn'), 'not-allowed'],
    [Tally, '0', event('setPhase'), 'not-allowed'],
    [Sketch, '0', event('endGame'), 'not-allowed'],
    [Sketch, '0', event('constructor'), 'not-allowed'],
    [Ringo, '0', { type: 'undo', stateID: 0 }, 'not-allowed'],
    [Ringo, '0', { type: 'redo', stateID: 0 }, 'not-allowed'],
    [Sketch, '0', { type: 'undo', stateID: 0 }, 'invalid-move'],
    [Tally, '1', { ...move('add', 1), playerID: '0', payload: { playerID: '0' } }, 'not-your-turn'],
    [Tally, '1', { type: 'hello', protocol: 1, game: 'tally', playerID: '0' }, 'not-allowed'],
    [Tally, '0', { ...move('add', 1), stateID: 1 }, 'stale-state'],
    [Tally, '0', move('add', -1), 'invalid-move'],
    [Tally, '0', move('crash'), 'game-failed'],
    [Tally, '0', move('add', 1, 'x'.repeat(200_000)), 'too-large'],
    [Tally, '0', { type: 'chat', id: 'a', payload: 'x'.repeat(200_000) }, 'too-large'],
    [Tally, undefined, move('add', 1), 'not-seated'],
    [Tally, undefined, { type: 'chat', id: 'a', payload: 'hi' }, 'not-seated'],
    [Tally, undefined, { type: 'act', action: { type: 'resign' } }, 'not-seated'],
  ])('%#: $3', async (game, seat, frame, code) => {
    const { match, people } = await startMatch(game);
    const raw = await RawSocket.hello(seat === undefined ? match : people[Number(seat)].seat);
    await flushAll(...people);
    const [rows, received] = [await rowsOf(match), people[1].socket.received.length];

    expect(await raw.ask(frame)).toMatchObject({ type: 'refusal', code, final: false });
    await flushAll(...people);
    expect(await rowsOf(match)).toEqual(rows);
    expect(people[1].socket.received).toHaveLength(received);
  });
});

test('a seat needs its own credentials, also while nobody has joined', async () => {
  const match = await create(Tally);
  const refusals = async (seat: object) => (await RawSocket.hello({ ...match, ...seat })).frames;
  expect(await refusals({ playerID: '0' })).toMatchObject([
    { code: 'bad-credentials', final: true },
  ]);
  const { credentials } = await join(match);
  await join(match);
  expect(await refusals({ playerID: '1', credentials })).toMatchObject([
    { code: 'bad-credentials' },
  ]);
  expect(await refusals({ playerID: '7', credentials })).toMatchObject([
    { code: 'seat-not-found' },
  ]);
  expect(await refusals({ game: Sketch })).toMatchObject([{ code: 'match-not-found' }]);
});

test('a socket that has not said hello is sent nothing and can do nothing', async () => {
  const { match, people } = await startMatch(Tally);
  const raw = await RawSocket.open(match);
  await people[0].move('add', 1);
  raw.send({ ...move('add', 1), stateID: 1 });
  await until(() => raw.closeCode);
  expect(raw.frames).toMatchObject([{ code: 'malformed', final: true }]);
});

test('a tab that speaks another protocol is told to reload', async () => {
  const raw = await RawSocket.open(await create(Tally));
  const answer = await raw.ask({ type: 'hello', protocol: 0, whateverItSent: [] });
  expect(answer).toMatchObject({ code: 'outdated-protocol', final: true });
});

test('a tab that is newer than its host is told to try again', async () => {
  const raw = await RawSocket.open(await create(Tally));
  const answer = await raw.ask({ type: 'hello', protocol: 1000, whateverItSent: [] });
  expect(answer).toMatchObject({ code: 'unavailable', final: false });
});

test("an invalid move is refused in the game's own words", async () => {
  const { people } = await startMatch(Ringo);
  expect(await people[0].move('move', 'b5', 'b3')).toBe('invalid-move');
  const problem = Ringo.table!.checkMove!(people[0].state, { name: 'move', args: ['b5', 'b3'] })!;
  expect(people[0].refusals).toEqual([
    { code: 'invalid-move', message: problem.message, final: false, problem },
  ]);
});

test('a move that throws is logged with its match, and leaves nothing behind', async () => {
  const { match, people } = await startMatch(Tally);
  const logged = await watchLog();
  await people[0].move('crash');
  expect(await logged()).toMatchObject([
    { level: 'error', event: 'move', matchID: match.matchID, error: 'a bug in the game' },
  ]);
  await people[0].move('add', 1);
  expect(people[0].state.log[0]).not.toHaveProperty('metadata');
});

test('a move is not stored if playerView throws on its result', async () => {
  const [ada] = (await startMatch(Auction)).people;
  expect(await ada.move('bid', UNVIEWABLE)).toBe('game-failed');
  expect((await connect(ada.seat)).state._stateID).toBe(0);
});

test("an invalid move's arguments stay out of the log", async () => {
  const [ada] = (await startMatch(Tally)).people;
  const logged = await watchLog();
  expect(await ada.move('add', 'a secret')).toBe('invalid-move');
  expect(await logged()).toEqual([]);
});

test("boardgame.io's complaint about a game is logged with its match, and one about a player is not", async () => {
  const { match, people } = await startMatch(Tally);
  const raw = await RawSocket.hello(await join(await create(Sketch)));
  const logged = await watchLog();
  expect(await raw.ask({ type: 'undo', stateID: 0 })).toMatchObject({ code: 'invalid-move' });
  await people[0].move('skip');
  expect(await logged()).toEqual([
    { level: 'error', event: 'game', matchID: match.matchID, error: 'invalid phase: missing' },
  ]);
});

test('a move that is sent twice is played once', async () => {
  const raw = await RawSocket.hello(await join(await create(Sketch)));
  expect(await raw.ask(move('draw', 'a'))).toMatchObject({ type: 'update' });
  expect(await raw.ask(move('draw', 'a'))).toMatchObject({ code: 'stale-state' });
});

describe('secrets', () => {
  test('reach no other seat or spectator by any route', async () => {
    const { match, people } = await startMatch(Auction, { unlisted: false });
    const [ada, bob] = people;
    const watcher = await connect(match);
    await ada.move('bid', 'bid-of-ada');
    await bob.move('bid', 'bid-of-bob');
    const latecomers = [await connect(match), await connect(bob.seat)];
    await flushAll(ada, bob, watcher);

    const id = match.matchID;
    const paths = [`/games/auction/${id}`, '/games/auction', `/api/matches/${id}`, `/m/${id}`];
    const pages = await Promise.all(
      [...paths, `/api/matches/${id}/record`].map(async (path) => (await request(path)).text()),
    );
    const stored = JSON.stringify(await rowsOf(match));
    const [, seed] = /seed\\":\\"(\w+)/.exec(stored)!;
    const [, hash] = /credentialsHash\\":\\"([^\\]+)/.exec(stored)!;
    const receivedBy = (...listeners) => listeners.flatMap(({ socket }) => socket.received).join();

    const fromAll = ['deck-', seed, 'prngstate', hash, ada.seat.credentials!];
    for (const secret of [...fromAll, 'card-0', 'bid-of-ada']) {
      expect(receivedBy(bob, watcher, ...latecomers) + pages.join()).not.toContain(secret);
    }
    for (const secret of [...fromAll, 'card-1', 'bid-of-bob']) {
      expect(receivedBy(ada, watcher, latecomers[0]) + pages.join()).not.toContain(secret);
    }
    expect(ada.state.G.players).toEqual({ 0: { card: expect.any(String), bid: 'bid-of-ada' } });
    expect(ada.state.log.map(({ action }) => action.payload.args)).toEqual([['bid-of-ada'], null]);
    expect(bob.state).toEqual(latecomers[1].state);
    expect((await recordOf(match)).steps[1].move).toEqual({ name: 'bid', args: [], playerID: '0' });
  });

  test('credentials are stored only as hashes, and are in no URL', async () => {
    const { match, people } = await startMatch(Tally);
    await people[0].move('add', 1);
    const { credentials } = people[0].seat;
    expect(JSON.stringify(await rowsOf(match))).not.toContain(credentials);
    expect(people[0].socket.urls).toEqual([
      `wss://host.example/api/matches/${match.matchID}/socket`,
    ]);
  });

  test('two matches made in the same millisecond are dealt differently', async () => {
    await freezeTime();
    const [one, two] = [await startMatch(Auction), await startMatch(Auction)];
    expect(one.people[0].state.G).not.toEqual(two.people[0].state.G);
  });
});

describe('what a game enables', () => {
  test('moves may be stale where the game says so', async () => {
    const { people } = await startMatch(Auction);
    for (const { client } of people) client.moves.bid('at once');
    await until(() => people.every(({ state }) => state.G.bids === 2));
    expect(people.flatMap(({ refusals }) => refusals)).toEqual([]);
  });

  test("undo and redo walk the turn as boardgame.io's own stacks do", async () => {
    const { match, people } = await startMatch(Sketch);
    const [ada, bob] = people;
    const run = async (...actions: ('undo' | 'redo')[]) => {
      const seen = [];
      for (const action of actions) {
        seen.push((await ada.attempt(ada.client[action])) ?? ada.state.G.last);
      }
      return seen;
    };
    for (const stroke of ['a', 'b', 'c']) await ada.move('draw', stroke);
    expect(await run('undo', 'undo', 'undo', 'undo')).toEqual(['b', 'a', '', 'invalid-move']);
    expect(await run('redo', 'redo', 'undo', 'redo')).toEqual(['a', 'b', 'a', 'b']);
    await ada.move('draw', 'd');
    expect(await run('redo', 'undo', 'redo')).toEqual(['invalid-move', 'b', 'd']);
    await ada.move('ink');
    expect(await run('undo')).toEqual(['invalid-move']);
    await ada.attempt(() => ada.client.events.endTurn!());
    expect(await bob.attempt(bob.client.undo)).toBe('invalid-move');

    const { steps } = await recordOf(match);
    expect(steps.map(({ G }) => G.last)).toEqual(['', 'a', 'b', 'd', 'ink', 'ink']);
    expect(bob.state).toEqual((await connect(bob.seat)).state);
  });
});
