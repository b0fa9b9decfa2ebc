import { describe, expect, test } from 'vitest';
import { rematchSeat } from '../../protocol/table';
import { advanceTime, setLimits, freezeTime } from './support/control';
import { Tally } from './support/games';
import { post, request } from './support/network';
import {
  connect,
  create,
  join,
  leave,
  lobby,
  playRound,
  RawSocket,
  recordOf,
  flushAll,
  startMatch,
  tableOf,
  until,
  type Person,
} from './support/people';

describe('endings', () => {
  test('one player resigns for their side', async () => {
    const { match, people } = await startMatch(Tally, { numPlayers: 4 });
    await people[0].move('add', 5);
    await people[2].act({ type: 'resign' });
    await flushAll(...people);

    const gameover = { winner: '1', winners: ['1', '3'], reason: 'resignation', by: '2', total: 5 };
    expect(people[1].state.ctx.gameover).toEqual(gameover);
    expect(people[1].table).toMatchObject({ status: 'over', gameover, toMove: [], series: [0, 1] });
    expect((await lobby.getMatch('tally', match.matchID)).gameover).toEqual(gameover);
    expect(await people[1].move('add', 1)).toBe('match-over');
    expect(await people[1].act({ type: 'resign' })).toBe('match-over');
    const { steps } = await recordOf(match);
    expect(steps.map(({ move }) => move?.name)).toEqual([undefined, 'add', undefined]);
  });

  test('a match can be aborted until each side has moved', async () => {
    const [early, late] = [(await startMatch(Tally)).people, (await startMatch(Tally)).people];
    await early[0].move('add', 1);
    await early[0].act({ type: 'abort' });
    expect(early[0].table).toMatchObject({
      gameover: { reason: 'aborted', by: '0' },
      series: [0, 0],
    });
    await playRound(late);
    expect(await late[0].act({ type: 'abort' })).toBe('not-allowed');
  });

  test('a maker who waits can only abort', async () => {
    const ada = await connect(await join(await create(Tally)));
    expect(await ada.act({ type: 'resign' })).toBe('not-started');
    expect(await ada.act({ type: 'abort' })).toBeUndefined();
    expect(await ada.act({ type: 'rematch' })).toBe('not-allowed');
  });

  test.each([
    [{ winner: '0', winners: 2 }, [1, 0], { winner: '0', winners: ['0'], reason: '' }],
    [{ winner: 0 }, [1, 0], { winner: '0', reason: '' }],
    [{ winners: [1], reason: 'gold' }, [0, 1], { winner: '1', winners: ['1'], reason: 'gold' }],
    [{ draw: true, winner: null }, [0.5, 0.5], { draw: true, reason: '' }],
    [{ winner: 'white' }, [0, 0], { winner: 'white', winners: [] }],
    ...['done', true, 0, null, ['1', '0']].map((value) => [value, [0, 0], undefined]),
  ])('a game may end with %j, which scores %j', async (value, series, gameover) => {
    const [ada] = (await startMatch(Tally)).people;
    expect(await ada.move('finish', value)).toBeUndefined();
    expect(ada.state.ctx.gameover).toEqual(value);
    expect(ada.table).toMatchObject({ status: 'over', series });
    expect(ada.table.gameover).toEqual(gameover);
  });
});

describe('a rematch', () => {
  async function rematchOf(people: Person[]) {
    for (const person of people) await person.act({ type: 'rematch' });
    await until(() => people.every(({ table }) => table.rematch?.matchID));
    const { rematch, seats } = people[0].table;
    return Promise.all(
      people.map(({ seat }) => {
        const playerID = rematchSeat(seat.playerID!, seats.length);
        return connect({ ...seat, matchID: rematch!.matchID!, playerID });
      }),
    );
  }

  test('swaps the sides, and keeps the options and a running score', async () => {
    const clock = { kind: 'bank', seconds: 600, increment: 1 };
    const { match, people } = await startMatch(Tally, { clock, setupData: { start: 3 } });
    expect(await people[0].act({ type: 'rematch' })).toBe('not-allowed');
    await people[1].act({ type: 'resign' });
    await people[0].act({ type: 'rematch' });
    expect(people[0].table.rematch).toEqual({ wantedBy: ['0'] });

    const second = await rematchOf(people);
    expect(second[0].state.G.total).toBe(3);
    expect(second[0].table).toMatchObject({
      status: 'playing',
      unlisted: true,
      seats: [{ name: 'Player 1' }, { name: 'Player 0' }],
      clock: { control: clock },
      maker: '1',
      series: [0, 1],
    });
    expect((await connect(match)).table.rematch?.matchID).toBe(second[0].table.matchID);
    await second[1].act({ type: 'resign' });
    expect((await rematchOf(second))[0].table.series).toEqual([2, 0]);
  });

  test('does not start a clock for somebody who has not seen it begin', async () => {
    await freezeTime();
    const { people } = await startMatch(Tally, { clock: { kind: 'move', seconds: 15 } });
    await people[0].act({ type: 'resign' });
    const [{ seat }] = await rematchOf(people);
    await advanceTime(600_000);
    expect((await tableOf(seat)).status).toBe('playing');
  });

  test('is not made once a wish is withdrawn', async () => {
    const [ada, bob] = (await startMatch(Tally)).people;
    await ada.act({ type: 'resign' });
    await ada.act({ type: 'rematch' });
    expect(await bob.act({ type: 'withdraw' })).toBe('no-offer');
    await ada.act({ type: 'withdraw' });
    expect(ada.table.rematch).toBeUndefined();
    await bob.act({ type: 'rematch' });
    expect((await tableOf(bob.seat)).rematch).toEqual({ wantedBy: ['1'] });
    await rematchOf([ada, bob]);
    expect(await ada.act({ type: 'withdraw' })).toBe('no-offer');
  });

  test('moves the bots along, and does not wait for them', async () => {
    await freezeTime();
    const { people } = await startMatch(Tally, { numPlayers: 4, bots: { 1: 1, 3: 2 } });
    await people[0].act({ type: 'resign' });
    const [{ table }] = await rematchOf(people);
    expect(table.seats.map(({ bot }) => bot)).toEqual([2, undefined, 1, undefined]);
  });

  test('is made once when both click at the same moment', async () => {
    const { match, people } = await startMatch(Tally);
    await people[0].act({ type: 'resign' });
    const seen = new Set();
    for (const { transport } of [...people, ...people]) transport.act({ type: 'rematch' });
    await until(() => people[0].table.rematch?.matchID);
    await flushAll(...people);
    for (const frame of people[0].socket.received)
      seen.add(JSON.parse(frame).table?.rematch?.matchID);
    expect(seen).toEqual(new Set([undefined, (await tableOf(match)).rematch!.matchID]));
  });
});

describe('chat', () => {
  const lines = ({ client }: Person) =>
    client.chatMessages.map((line) => [line.sender, line.payload]);
  const say = (person: Person, payload: unknown) =>
    person.attempt(() => person.client.sendChatMessage(payload));

  test("carries any JSON, under the name of the socket's seat", async () => {
    const { match, people } = await startMatch(Tally);
    const watcher = await connect(match);
    await say(people[0], '<b>ciao</b> 👩‍👩‍👧 مرحبا');
    people[1].transport.sendChatMessage('', { id: 'x', sender: '0', payload: { phrase: 'gg' } });
    await until(() => lines(watcher).length === 2);
    expect(lines(watcher)).toEqual([
      ['0', '<b>ciao</b> 👩‍👩‍👧 مرحبا'],
      ['1', { phrase: 'gg' }],
    ]);
  });

  test('a line that is sent again is kept once', async () => {
    const [ada, bob] = (await startMatch(Tally)).people;
    const raw = await RawSocket.hello(ada.seat);
    for (const id of ['a', 'a', 'b']) raw.send({ type: 'chat', id, payload: id, resent: true });
    await until(() => lines(bob).length > 1);
    expect(lines(bob).map(([, text]) => text)).toEqual(['a', 'b']);
  });

  test('recent lines survive a reload, and a reconnect doubles none', async () => {
    await setLimits({ chatHistory: 2 });
    const [ada, bob] = (await startMatch(Tally)).people;
    await say(ada, 'one');
    await say(ada, 'two');
    await flushAll(bob);
    bob.socket.cut();
    await say(ada, 'three');
    bob.socket.state = 'up';
    await bob.connected();
    expect(lines(bob).map(([, text]) => text)).toEqual(['one', 'two', 'three']);
    expect(lines(await connect(bob.seat)).map(([, text]) => text)).toEqual(['two', 'three']);
  });
});

test('presence shows who is connected and how many watch', async () => {
  const { match, people } = await startMatch(Tally);
  const [ada, bob] = people;
  const [watcher, , secondTab] = [
    await connect(match),
    await connect(match),
    await connect(bob.seat),
  ];
  await until(() => ada.table.spectators === 2);
  watcher.client.stop();
  bob.client.stop();
  await until(() => ada.table.spectators === 1);
  expect(ada.table.seats[1].connected).toBe(true);
  secondTab.client.stop();
  await until(() => !ada.table.seats[1].connected);
  expect(ada.client.matchData!.map(({ isConnected }) => isConnected)).toEqual([true, false]);
  expect(ada.table).toEqual(await tableOf(match));
});

describe('open tables', () => {
  const entryOf = async ({ matchID }: { matchID: string }) =>
    (await (await request('/api/tables')).json()).tables.find((table) => table.matchID === matchID);

  test('show a listed match while it waits and its maker is present', async () => {
    const clock = { kind: 'move', seconds: 30 };
    const match = await create(Tally, { unlisted: false, numPlayers: 3, clock });
    const seat = await join(match, 'Ada');
    expect(await entryOf(match)).toBeUndefined();
    const ada = await connect(seat);
    await until(() => entryOf(match));
    await join(match);
    const { matchID } = match;
    const entry = { matchID, gameName: 'tally', makerName: 'Ada', numPlayers: 3, clock };
    expect(await entryOf(match)).toEqual({ ...entry, seatsFree: 1 });

    ada.client.stop();
    await until(async () => !(await entryOf(match)));
    await connect(seat);
    await until(() => entryOf(match));
    await join(match);
    expect(await entryOf(match)).toBeUndefined();
  });
});

test('a join that is over its rate is told when the next one is allowed', async () => {
  await setLimits({ rejoinsPerHour: 1 });
  const match = await create(Tally);
  await join(match);
  const headers = { 'CF-Connecting-IP': '192.0.2.13' };
  const rejoin = () => post(`/games/tally/${match.matchID}/join`, { playerName: 'Ben' }, headers);
  for (let joins = 0; joins < 3; joins++) {
    const { playerID, playerCredentials: credentials } = await (await rejoin()).json();
    await leave({ ...match, playerID, credentials });
  }
  expect((await rejoin()).headers.get('Retry-After')).toBe('1200');
});
