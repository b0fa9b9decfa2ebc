import { describe, expect, test } from 'vitest';
import { randomText, toMatchID } from '../../worker/host/secrets';
import {
  alarmOf,
  hostControl,
  objectOf,
  advanceTime,
  rowsOf,
  setLimits,
  freezeTime,
} from './support/control';
import { Sketch, Tally } from './support/games';
import { post, request } from './support/network';
import {
  connect,
  create,
  join,
  lobby,
  startMatch,
  tableOf,
  until,
  RawSocket,
} from './support/people';
import { TABLE_GAMES } from './support/table-games';

async function refusalOf(pending: Promise<Response>) {
  const response = await pending;
  return [response.status, await response.text(), response.headers.get('Tavolo-Code')];
}

const listedIDs = async (name: string, where = {}) =>
  (await lobby.listMatches(name, where)).matches.map(({ matchID }) => matchID);

test('lists the games', async () => {
  const more = TABLE_GAMES.map(({ name }) => name);
  expect(await lobby.listGames()).toEqual([
    'ringo',
    'carrom',
    'tally',
    'sketch',
    'auction',
    ...more,
  ]);
});

test('describes a match as the stock server does', async () => {
  const now = await freezeTime();
  const { matchID } = await lobby.createMatch('tally', { numPlayers: 3, setupData: { start: 4 } });
  const joined = await lobby.joinMatch('tally', matchID, { playerName: 'Ada', data: { elo: 1 } });
  await lobby.joinMatch('tally', matchID, { playerName: '李 🎲', playerID: '2' });

  expect(joined).toEqual({ playerID: '0', playerCredentials: expect.stringMatching(/^\w{22}$/) });
  const expected = {
    matchID,
    gameName: 'tally',
    unlisted: false,
    setupData: { start: 4 },
    players: [{ id: 0, name: 'Ada', data: { elo: 1 } }, { id: 1 }, { id: 2, name: '李 🎲' }],
    createdAt: now,
    updatedAt: now,
  };
  expect(await lobby.getMatch('tally', matchID)).toEqual(expected);
  expect((await lobby.listMatches('tally')).matches).toContainEqual(expected);
});

test('updates and renames a player, and tells those who are connected', async () => {
  const ada = await join(await create(Tally), 'Ada');
  const { client } = await connect(ada);
  const { matchID, playerID, credentials } = ada;
  await lobby.updatePlayer('tally', matchID, { playerID, credentials, data: { ready: true } });
  await post(`/games/tally/${matchID}/rename`, { playerID: 0, credentials, newName: 'Lady Ada' });

  const player = { id: 0, name: 'Lady Ada', data: { ready: true }, isConnected: true };
  expect((await lobby.getMatch('tally', matchID)).players[0]).toEqual(player);
  await until(() => client.matchData![0].name === 'Lady Ada');
  expect(client.matchData).toEqual([player, { id: 1 }]);
});

test.each([
  ['no body', '', 'text/plain', 2],
  ['a form', 'numPlayers=3', 'application/x-www-form-urlencoded', 3],
  ['JSON labelled as a form', '{"numPlayers":3}', 'application/x-www-form-urlencoded', 3],
  ['JSON saved with a BOM and CRLF', '\uFEFF{\r\n"numPlayers": "3"}\r\n', 'application/json', 3],
])('creates a match from %s', async (_, body, type, seats) => {
  const response = await post('/games/tally/create', body, { 'Content-Type': type });
  expect((await tableOf(await response.json())).seats).toHaveLength(seats);
});

describe('refusals', () => {
  test.each([
    ['chess', {}, 404, 'Game chess not found', 'game-not-found'],
    ['tally', { numPlayers: 5 }, 400, 'Invalid numPlayers', 'bad-player-count'],
    ['tally', { numPlayers: 'two' }, 400, 'Invalid numPlayers', 'bad-player-count'],
    ['sketch', { numPlayers: 1e6 }, 400, 'Invalid numPlayers', 'bad-player-count'],
    ['tally', { setupData: { start: -1 } }, 400, 'start must not be negative', 'bad-setup'],
    ['tally', { clock: { kind: 'move' } }, 400, 'clock.seconds is required', 'bad-clock'],
    [
      'tally',
      { clock: { kind: 'move', seconds: 0 } },
      400,
      'clock.seconds must be >0',
      'bad-clock',
    ],
    ['tally', { bots: { 1: 5 } }, 400, 'On this host, tally has bots of level 1, 2, 9', 'bad-bot'],
    ['ringo', { bots: { 1: 5.5 } }, 400, 'On this host, ringo has bots of level 1 to 5', 'bad-bot'],
    ['sketch', { bots: { 1: 1 } }, 400, 'On this host, sketch has no bots', 'bad-bot'],
    ['tally', { bots: { 2: 1 } }, 400, 'There is no seat 2', 'bad-bot'],
    ['tally', { bots: { 0: 1, 1: 1 } }, 400, 'Leave a seat for a person', 'bad-bot'],
    ['tally', '{"numPlayers":', 400, 'That is not valid JSON', 'malformed'],
    ['tally', '7', 400, 'The body must be a JSON object', 'malformed'],
  ])('to create %s with %j', async (game, body, ...refusal) => {
    expect(await refusalOf(post(`/games/${game}/create`, body))).toEqual(refusal);
  });

  const wrong = { playerID: '0', credentials: 'guess', newName: 'Eve' };
  test.each([
    ['join', {}, 403, 'playerName is required', 'name-required'],
    ['join', { playerName: ' ' }, 403, 'playerName is required', 'name-required'],
    ['join', { playerName: '\u200b' }, 403, 'playerName is required', 'name-required'],
    ['join', { playerName: 'Eve', playerID: '0' }, 409, 'Player 0 not available', 'seat-taken'],
    ['join', { playerName: 'Eve', playerID: '2' }, 404, 'Player 2 not found', 'seat-not-found'],
    [
      'join',
      { ...wrong, playerName: 'E', playerID: 'length' },
      404,
      'Player length not found',
      'seat-not-found',
    ],
    ['leave', {}, 403, 'playerID is required', 'malformed'],
    ['leave', wrong, 403, 'Invalid credentials', 'bad-credentials'],
    ['leave', { playerID: '1' }, 403, 'Invalid credentials', 'bad-credentials'],
    ['update', { playerID: '0' }, 403, 'newName or data is required', 'name-required'],
    ['update', { ...wrong, newName: 7 }, 403, 'newName must be a string, got number', 'malformed'],
    ['update', wrong, 403, 'Invalid credentials', 'bad-credentials'],
    ['playAgain', wrong, 403, 'Invalid credentials', 'bad-credentials'],
  ])('to %s with %j', async (route, body, ...refusal) => {
    const ada = await join(await create(Tally));
    const before = await rowsOf(ada);
    expect(await refusalOf(post(`/games/tally/${ada.matchID}/${route}`, body))).toEqual(refusal);
    expect(await rowsOf(ada)).toEqual(before);
  });

  test('of a match under the name of another game', async () => {
    const { matchID } = await create(Tally);
    const notFound = [404, `Match ${matchID} not found`, 'match-not-found'];
    expect(await refusalOf(request(`/games/sketch/${matchID}`))).toEqual(notFound);
    const joining = post(`/games/sketch/${matchID}/join`, { playerName: 'Eve' });
    expect(await refusalOf(joining)).toEqual(notFound);
  });

  test('of an unknown path or method', async () => {
    expect((await request('/games/tally/a/b')).status).toBe(404);
    expect((await request('/games', { method: 'DELETE' })).status).toBe(405);
    expect((await request('/games/tally/a/join')).status).toBe(405);
    expect((await request('/api/matches/a/socket')).status).toBe(426);
  });
});

describe('an unknown match', () => {
  async function askEverywhere(matchID: string) {
    const paths = ['/games/tally/ID', '/api/matches/ID', '/api/matches/ID/record', '/m/ID'];
    const responses = await Promise.all([
      ...paths.map((path) => request(path.replace('ID', matchID))),
      post(`/games/tally/${matchID}/join`, { playerName: 'Eve' }),
    ]);
    const { frames } = await RawSocket.hello({ game: Tally, matchID });
    expect(frames).toMatchObject([{ code: 'match-not-found', final: true }]);
    return responses.map(({ status }) => status);
  }

  test('stores nothing when it is asked for', async () => {
    const matchID = toMatchID(randomText());
    expect(await askEverywhere(matchID)).toEqual([404, 404, 404, 404, 404]);
    expect(await objectOf({ matchID }).sql('SELECT name FROM sqlite_master')).toEqual([]);
    expect(await alarmOf({ matchID })).toBeNull();
  });

  test('wakes no object if its id is made up', async () => {
    expect(await askEverywhere('abcdefghijklmnop')).toEqual([404, 404, 404, 404, 404]);
    expect(await hostControl().timesWoken('abcdefghijklmnop')).toBe(0);
  });
});

test('ten parallel joins fill exactly the free seats', async () => {
  const { matchID } = await create(Tally, { numPlayers: 4, bots: { 2: 1 }, unlisted: false });
  const replies = await Promise.all(
    Array.from({ length: 10 }, (_, n) =>
      post(`/games/tally/${matchID}/join`, { playerName: `${n}` }),
    ),
  );
  const seated = await Promise.all(replies.filter(({ ok }) => ok).map((reply) => reply.json()));
  expect(new Set(seated.map(({ playerID }) => playerID))).toEqual(new Set(['0', '1', '3']));
  expect(replies.filter(({ status }) => status === 409)).toHaveLength(7);
  expect(await replies.find(({ ok }) => !ok)!.text()).toBe(
    `Match ${matchID} reached maximum number of players (4)`,
  );
});

test("a leaver's credentials fail, on an open socket too", async () => {
  const { match, people } = await startMatch(Tally);
  const [ada] = people;
  await lobby.leaveMatch('tally', match.matchID, ada.seat);
  await until(() => ada.connections.at(-1) === 'closed');
  expect(ada.refusals).toMatchObject([{ code: 'bad-credentials', final: true }]);

  const heir = await connect(await join(match, 'Heir'));
  expect((await RawSocket.hello(ada.seat)).frames).toMatchObject([{ code: 'bad-credentials' }]);
  await expect(lobby.leaveMatch('tally', match.matchID, ada.seat)).rejects.toThrow('403');
  expect(await heir.move('add', 1)).toBeUndefined();
  expect(heir.table.maker).toBe('1');
});

test('a match is deleted when the last person leaves it', async () => {
  const ada = await join(await create(Tally, { unlisted: false, bots: { 1: 1 } }));
  await lobby.leaveMatch('tally', ada.matchID, ada);
  await expect(lobby.getMatch('tally', ada.matchID)).rejects.toThrow('404');
  expect(await listedIDs('tally')).not.toContain(ada.matchID);
  expect(await rowsOf(ada)).toEqual([]);
});

test('playAgain makes one empty match, which inherits the options', async () => {
  const clock = { kind: 'move', seconds: 30 };
  const { people } = await startMatch(Tally, { setupData: { start: 9 }, clock });
  const { matchID } = people[0].seat;
  const [first, second] = await Promise.all(
    people.map(({ seat: { playerID, credentials } }) =>
      lobby.playAgain('tally', matchID, { playerID, credentials }),
    ),
  );
  expect(second).toEqual(first);
  expect(await lobby.getMatch('tally', matchID)).toMatchObject(first);
  const next = await lobby.getMatch('tally', first.nextMatchID);
  expect(next).toMatchObject({ unlisted: true, setupData: { start: 9 } });
  expect(next.players).toEqual([{ id: 0 }, { id: 1 }]);
  expect((await tableOf(next)).clock?.control).toEqual(clock);
});

test('playAgain takes other options, and refuses bad ones', async () => {
  const { matchID, playerID, credentials } = await join(await create(Tally));
  const again = (body: object) =>
    lobby.playAgain('tally', matchID, { playerID, credentials, ...body });
  await expect(again({ setupData: { start: -1 } })).rejects.toThrow('400');
  const { nextMatchID } = await again({ numPlayers: 3, unlisted: false });
  const next = await lobby.getMatch('tally', nextMatchID);
  expect([next.players.length, next.unlisted]).toEqual([3, false]);
});

test('lists matches by their end and by the time of their last move', async () => {
  const start = await freezeTime();
  const made = [];
  for (let count = 0; count < 3; count++) {
    await advanceTime(10);
    made.push(await startMatch(Tally, { unlisted: false }));
  }
  const unlisted = await create(Tally);
  const [idle, played, ended] = made.map(({ match }) => match.matchID);
  await advanceTime(1000);
  await made[1].people[0].move('add', 1);
  await made[2].people[0].move('finish', 'any value');
  await until(async () => (await listedIDs('tally', { isGameover: true })).includes(ended));

  const since = async (where: object) =>
    (await listedIDs('tally', { updatedAfter: start, ...where })).filter((id) =>
      [idle, played, ended].includes(id),
    );
  expect(await since({})).toEqual([idle, played, ended]);
  expect(await since({ isGameover: false })).toEqual([idle, played]);
  expect(await since({ isGameover: true })).toEqual([ended]);
  expect(await since({ updatedAfter: start + 500 })).toEqual([played, ended]);
  expect(await since({ updatedBefore: start + 500 })).toEqual([idle]);
  expect(await listedIDs('tally')).not.toContain(unlisted.matchID);
  expect(await listedIDs('chess')).toEqual([]);
});

test('a listing holds only the newest matches', async () => {
  await setLimits({ listedMatches: 2 });
  await freezeTime();
  const ids = [];
  for (let count = 0; count < 4; count++) {
    await advanceTime(1);
    ids.push((await create(Sketch, { unlisted: false })).matchID);
  }
  expect(await listedIDs('sketch')).toEqual(ids.slice(2));
});

describe('other origins', () => {
  const allowed = async (Origin: string) => {
    const preflight = await request('/games/tally/create', {
      method: 'OPTIONS',
      headers: { Origin, 'Access-Control-Request-Method': 'POST' },
    });
    const refused = await request('/games/tally/unknown', { headers: { Origin } });
    const { frames } = await RawSocket.hello(await create(Tally), { Origin });
    const echoes = ({ headers }: Response) => headers.get('Access-Control-Allow-Origin') === Origin;
    return [echoes(preflight), echoes(refused), frames[0].code ?? frames[0].type];
  };

  test('are kept out', async () => {
    for (const origin of ['https://evil.example', 'https://a.trusted.example.evil', 'null']) {
      expect(await allowed(origin)).toEqual([false, false, 'origin-not-allowed']);
    }
    expect((await allowed('https://host.example'))[2]).toBe('sync');
  });

  test('are allowed by createHost or by a variable', async () => {
    await hostControl().setVariables({
      TAVOLO_ORIGINS: 'https://one.example/, https://Two.example',
    });
    for (const name of ['friend', 'a.trusted', 'one', 'two']) {
      expect(await allowed(`https://${name}.example`)).toEqual([true, true, 'sync']);
    }
    await hostControl().setVariables({ TAVOLO_ORIGINS: '*' });
    expect(await allowed('https://any.example')).toEqual([true, true, 'sync']);
  });
});
