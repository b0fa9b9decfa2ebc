import { describe, expect, test } from 'vitest';
import { newRequestKey } from '../../client/transport/request';
import { advanceTime, DAY_MS, freezeTime, restart, rowsOf } from './support/control';
import { Tally } from './support/games';
import { post, request } from './support/network';
import {
  begunMatch,
  connect,
  create,
  flushAll,
  join,
  leave,
  RawSocket,
  recordOf,
  startMatch,
  tableOf,
  until,
} from './support/people';

const isOpen = async ({ matchID }) =>
  (await (await request('/api/tables')).json()).tables.some((table) => table.matchID === matchID);

describe('before the first move', () => {
  test('a guest who leaves puts the table back to waiting, and on the list', async () => {
    await freezeTime();
    const clock = { kind: 'move', seconds: 15 };
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Tally, { clock, unlisted: false });
    await bob.act({ type: 'offer', kind: 'draw' });
    expect(await isOpen(match)).toBe(false);
    await leave(bob.seat);
    expect(await isOpen(match)).toBe(true);
    await advanceTime(60_000, ada);
    expect(ada.table).toMatchObject({ status: 'waiting', offeredLately: { draw: [] } });
    expect([ada.table.offer, ada.table.former]).toEqual([undefined, undefined]);

    await join(match, 'Third');
    expect(await ada.move('add', 1)).toBeUndefined();
    expect((await recordOf(match)).players).toEqual([{ name: 'Player 0' }, { name: 'Third' }]);
  });

  test('a table that waits again has its whole week', async () => {
    await freezeTime();
    const { match, people } = await startMatch(Tally);
    await advanceTime(10 * DAY_MS);
    await leave(people[1].seat);
    await advanceTime(7 * DAY_MS - 1);
    expect((await tableOf(match)).status).toBe('waiting');
    await advanceTime(1);
    expect((await request(`/api/matches/${match.matchID}`)).status).toBe(404);
  });

  test('the maker can remove a bot, and nobody else, nor a person, nor later', async () => {
    await freezeTime();
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Tally, { numPlayers: 3, bots: { 2: 1 } });
    const remove = (seat: string) => ({ type: 'unseatBot', seat }) as const;
    expect(await bob.act(remove('2'))).toBe('not-allowed');
    expect(await ada.act(remove('1'))).toBe('not-allowed');
    expect(await ada.act(remove('9'))).toBe('seat-not-found');
    await ada.act(remove('2'));
    expect((await tableOf(match)).seats[2]).toEqual({ id: '2', connected: false });
    expect(ada.table.status).toBe('waiting');
    await ada.act({ type: 'seatBot', seat: '2', level: 2 });
    await ada.move('add', 1);
    expect(await ada.act(remove('2'))).toBe('not-allowed');
  });

  const removal = (seat: string) => ({ type: 'removeGuest', seat }) as const;

  test('the maker can remove a guest, and nobody else, nor a bot, nor later', async () => {
    await freezeTime();
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Tally, { numPlayers: 4, bots: { 3: 1 } });
    for (const seat of ['0', '2']) expect(await bob.act(removal(seat))).toBe('not-allowed');
    for (const seat of ['0', '3']) expect(await ada.act(removal(seat))).toBe('not-allowed');
    expect(await ada.act(removal('9'))).toBe('seat-not-found');
    expect(await ada.act(removal('2'))).toBeUndefined();
    expect(await ada.act(removal('2'))).toBe('not-allowed');
    expect(ada.table).toMatchObject({ status: 'waiting', maker: '0' });
    await join(match, 'Third');
    await ada.move('add', 1);
    expect(await ada.act(removal('1'))).toBe('not-allowed');
  });

  test('a removed guest is told, now or on return, and a repeated join does not seat them', async () => {
    const match = await create(Tally);
    const ada = await connect(await join(match, 'Ada'));
    const headers = { 'Idempotency-Key': newRequestKey() };
    const ask = () => post(`/games/tally/${match.matchID}/join`, { playerName: 'Bob' }, headers);
    const { playerID, playerCredentials: credentials } = await (await ask()).json();
    const seat = { ...ada.seat, playerID, credentials };
    const present = await RawSocket.hello(seat);
    await ada.act(removal(playerID));
    const told = { code: 'bad-credentials', problem: { code: 'removed' }, final: true };
    await until(() => present.frames.at(-1).type === 'refusal');
    expect(present.frames.at(-1)).toMatchObject(told);

    await restart(match);
    await ask();
    expect((await tableOf(match)).seats[1].name).toBeUndefined();
    await join(match, 'Cy');
    expect((await RawSocket.hello(seat)).frames).toMatchObject([told]);
  });
});

describe('what has happened stays as it was', () => {
  test('the record says who played what when a stranger takes over a seat', async () => {
    const {
      match,
      people: [ada, bob],
    } = await begunMatch();
    await leave(bob.seat);
    expect((await recordOf(match)).players[1]).toEqual({ name: 'Player 1' });
    const stranger = await connect(await join(match, 'Stranger'));
    expect(await stranger.act({ type: 'offer', kind: 'takeback' })).toBe('not-allowed');
    await ada.move('add', 1);
    await stranger.move('add', 1);

    expect(stranger.table.former).toEqual([{ seat: '1', name: 'Player 1', until: 2 }]);
    const { players, steps } = await recordOf(match);
    expect(players[1]).toEqual({ name: 'Stranger' });
    expect(steps.map(({ player }) => player?.name)).toEqual([
      undefined,
      undefined,
      'Player 1',
      undefined,
      undefined,
    ]);
  });

  test('a result keeps its players, and nobody sits down after it', async () => {
    const {
      match,
      people: [ada, bob],
    } = await begunMatch();
    await ada.act({ type: 'resign' });
    const record = await recordOf(match);
    await leave(bob.seat);
    const refused = await post(`/games/tally/${match.matchID}/join`, { playerName: 'Stranger' });
    expect([refused.status, refused.headers.get('Tavolo-Code')]).toEqual([409, 'match-over']);
    expect(await recordOf(match)).toEqual(record);
    expect((await tableOf(match)).former).toEqual([{ seat: '1', name: 'Player 1', until: 3 }]);
  });

  test('a score is not handed on with a seat', async () => {
    const {
      match,
      people: [ada, bob],
    } = await begunMatch();
    await leave(bob.seat);
    const stranger = await connect(await join(match, 'Stranger'));
    await ada.act({ type: 'resign' });
    for (const person of [ada, stranger]) await person.act({ type: 'rematch' });
    await until(() => ada.table.rematch?.matchID);
    expect((await tableOf({ matchID: ada.table.rematch!.matchID! })).series).toEqual([0, 0]);
  });

  test('a leaver’s chat lines keep their name, for those present and for latecomers', async () => {
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Tally);
    const present = await RawSocket.hello(ada.seat);
    await bob.attempt(() => bob.client.sendChatMessage('mine'));
    await leave(bob.seat);
    const stranger = await connect(await join(match, 'Stranger'));
    await stranger.attempt(() => stranger.client.sendChatMessage('not mine'));
    await flushAll(ada);

    const names = ({ chat }) => chat.map(({ senderName }) => senderName);
    expect(names((await RawSocket.hello(match)).frames[0])).toEqual(['Player 1', undefined]);
    expect(names(present.frames.findLast(({ type }) => type === 'sync'))).toEqual(['Player 1']);
    expect(ada.client.chatMessages).toHaveLength(2);
  });
});

test('the chat goes on through rematches and a restart, with each line still its writer’s', async () => {
  const first = await startMatch(Tally);
  let { match, people } = first;
  for (const words of ['one', 'two']) {
    await people[0].attempt(() => people[0].client.sendChatMessage(words));
    await people[0].act({ type: 'resign' });
    await people[0].act({ type: 'rematch' });
    await restart(match);
    await (await connect(people[1].seat)).act({ type: 'rematch' });
    await until(async () => (await tableOf(match)).rematch?.matchID);
    match = { ...match, matchID: (await tableOf(match)).rematch!.matchID! };
    const swapped = people
      .toReversed()
      .map(({ seat }, id) => ({ ...seat, ...match, playerID: `${id}` }));
    people = await Promise.all(swapped.map((seat) => connect(seat)));
  }
  await restart(match);
  const [{ chat, earlierChat, table }] = (await RawSocket.hello(match)).frames;
  expect(chat).toEqual([]);
  expect(earlierChat).toMatchObject([
    { serial: 1, sender: '0', payload: 'one' },
    { serial: 2, sender: '1', payload: 'two' },
  ]);
  expect(table.firstMatchID).toBe(first.match.matchID);
});

describe('an Idempotency-Key', () => {
  const keyed = async (path: string, body: object, key: string) =>
    (await post(path, body, { 'Idempotency-Key': key })).json();

  test('on a create gives one match, however often and whenever it arrives', async () => {
    const send = (key: string) =>
      keyed('/games/tally/create', { numPlayers: 2, unlisted: true }, key);
    const key = crypto.randomUUID();
    const [first, ...others] = await Promise.all([send(key), send(key), send(key)]);
    expect(others).toEqual([first, first]);
    await join({ game: Tally, ...first });
    const rows = await rowsOf(first);
    await restart(first);
    expect(await send(key)).toEqual(first);
    expect(await rowsOf(first)).toEqual(rows);
    expect(await send(crypto.randomUUID())).not.toEqual(first);
    expect(await keyed('/games/sketch/create', { numPlayers: 2, unlisted: true }, key)).not.toEqual(
      first,
    );
  });

  test('is refused if it is too short to be random, and nothing is made', async () => {
    const match = await create(Tally);
    for (const path of ['/games/tally/create', `/games/tally/${match.matchID}/join`]) {
      for (const key of ['1', `${Date.now()}`]) {
        const response = await post(path, { playerName: 'A' }, { 'Idempotency-Key': key });
        expect([response.status, await response.text()]).toEqual([
          400,
          expect.stringContaining('at least 16 characters'),
        ]);
      }
    }
    expect((await tableOf(match)).seats[0].name).toBeUndefined();
    const nanoid = 'V1StGXR8_Z5jdHi6B-myT';
    for (const [seat, key] of [nanoid, newRequestKey()].entries()) {
      const joined = await keyed(`/games/tally/${match.matchID}/join`, { playerName: 'A' }, key);
      expect(joined.playerID).toBe(`${seat}`);
    }
  });

  test('makes a new match once the old one has expired', async () => {
    await freezeTime();
    const key = crypto.randomUUID();
    const send = () => keyed('/games/tally/create', { numPlayers: 2, unlisted: true }, key);
    await join({ game: Tally, ...(await send()) });
    await advanceTime(8 * DAY_MS);
    expect((await tableOf(await send())).seats[0].name).toBeUndefined();
  });

  test('on a join gives one seat, also when the match is full or the seat was left', async () => {
    const match = await create(Tally);
    const send = (key: string, body = {}) =>
      keyed(`/games/tally/${match.matchID}/join`, { playerName: 'Guest', ...body }, key);
    const [one, two] = [crypto.randomUUID(), crypto.randomUUID()];
    await join(match);
    const [first, second] = await Promise.all([send(one), send(one)]);
    expect([first.playerID, second]).toEqual(['1', first]);
    await restart(match);
    expect(await send(one, { playerID: '0', playerName: 'Retyped' })).toEqual(first);
    expect(JSON.stringify(await rowsOf(match))).not.toContain(first.playerCredentials);

    await leave({ ...match, playerID: '1', credentials: first.playerCredentials });
    expect(await send(one)).toEqual(first);
    expect((await tableOf(match)).seats[1].name).toBeUndefined();
    expect((await send(two)).playerCredentials).not.toBe(first.playerCredentials);
  });

  test('gives other credentials in another match, and may be sent from an allowed origin', async () => {
    const paths = [await create(Tally), await create(Tally)].map(
      ({ matchID }) => `/games/tally/${matchID}/join`,
    );
    const key = crypto.randomUUID();
    const [one, other] = await Promise.all(
      paths.map((path) => keyed(path, { playerName: 'A' }, key)),
    );
    expect(one.playerCredentials).not.toBe(other.playerCredentials);

    const { headers } = await request(paths[0], {
      method: 'OPTIONS',
      headers: {
        Origin: 'https://friend.example',
        'Access-Control-Request-Headers': 'idempotency-key',
      },
    });
    expect(headers.get('Access-Control-Allow-Headers')).toBe('idempotency-key');
  });
});
