import { beforeEach, describe, expect, test } from 'vitest';
import { createHost } from '../../worker/host';
import {
  alarmOf,
  freezeTime,
  hostControl,
  objectOf,
  passTime,
  restart,
  rowsOf,
  setLimits,
  useHost,
  watchLog,
} from './support/control';
import { Tally } from './support/games';
import { post, request } from './support/network';
import {
  connect,
  create,
  join,
  leave,
  playRound,
  RawSocket,
  recordOf,
  tableOf,
  until,
} from './support/people';

beforeEach(() => useHost('extended'));

const PLAYERS = [{ name: 'Ann' }, { name: 'Bo', data: { team: 2 } }];
const TAG = { club: 'hidden-club' };

const askFor = (fields = {}) =>
  post('/ladder', { gameName: 'tally', players: PLAYERS, tag: TAG, ...fields });

async function seated(fields = {}) {
  const { matchID, seats } = await (await askFor(fields)).json();
  return { matchID, game: Tally, seats: seats.map((seat) => ({ game: Tally, matchID, ...seat })) };
}

async function started(fields = {}) {
  const match = await seated(fields);
  return { match, people: await Promise.all(match.seats.map((seat) => connect(seat))) };
}

const call = ({ matchID }, method: string, ...args: unknown[]) =>
  post(`/ladder/${matchID}/${method}`, args);
const inspect = async (match) => (await call(match, 'inspect')).json();
const about = (match) => (event) => event.matchID === match.matchID;
const resultsOf = async (match) => (await hostControl().ladderResults()).filter(about(match));
const refusalOf = async (response: Response) => [
  response.headers.get('Tavolo-Code'),
  await response.text(),
];

test('a snapshot that is spread keeps all its fields', async () => {
  const match = await seated({ setupData: { start: 5 } });
  expect(await (await call(match, 'spread')).json()).toMatchObject({
    G: { total: 5 },
    ctx: { turn: 1 },
    table: { matchID: match.matchID },
    tag: TAG,
    stateID: 0,
    expiresAt: expect.any(Number),
    turn: 1,
  });
});

describe('createMatch', () => {
  test('seats its people in a match that has started, and is unlisted', async () => {
    const clock = { kind: 'move', seconds: 30 };
    const { match, people } = await started({ setupData: { start: 5 }, clock });
    expect(await tableOf(match)).toMatchObject({
      status: 'playing',
      unlisted: true,
      maker: '0',
      seats: [{ name: 'Ann' }, { name: 'Bo' }],
      clock: { control: clock },
    });
    await playRound(people);
    expect(people[0].state.G.total).toBe(7);
    expect(people[0].client.matchData[1].data).toEqual({ team: 2 });
    const swapped = await RawSocket.hello({ ...match.seats[0], playerID: '1' });
    expect(swapped.frames[0].code).toBe('bad-credentials');
    expect(JSON.stringify(await rowsOf(match))).not.toContain(match.seats[0].credentials);
  });

  test('lets its maker remove a guest only without a tag', async () => {
    const removal = { type: 'removeGuest', seat: '1' };
    expect(await (await started()).people[0].act(removal)).toBe('not-allowed');
    expect(await (await started({ tag: undefined })).people[0].act(removal)).toBeUndefined();
  });

  test('gives its tag to hooks and extensions, and to no player or rematch', async () => {
    const { match, people } = await started({ unlisted: false });
    await playRound(people);
    await people[0].act({ type: 'resign' });
    await until(async () => (await resultsOf(match)).length > 0);
    expect(await resultsOf(match)).toMatchObject([{ tag: TAG, gameover: { winner: '1' } }]);
    const calls = (await hostControl().hookCalls()).filter(about(match));
    expect(calls.map(({ hook, tag }) => [hook, tag])).toEqual([
      ['onMove', TAG],
      ['onMove', TAG],
      ['onGameOver', TAG],
    ]);

    const paths = [
      `/games/tally/${match.matchID}`,
      '/games/tally',
      `/api/matches/${match.matchID}`,
    ];
    const pages = await Promise.all(paths.map(async (path) => (await request(path)).text()));
    for (const page of pages) expect(page).toContain(match.matchID);
    const seen = [pages, await recordOf(match), people.map(({ socket }) => socket.received)];
    expect(JSON.stringify(seen)).not.toContain(TAG.club);

    for (const person of people) await person.act({ type: 'rematch' });
    await until(() => people[0].table.rematch?.matchID);
    expect(await inspect(people[0].table.rematch)).not.toHaveProperty('tag');
  });

  test('leaves the other seats free, and seats bots', async () => {
    const match = await seated({ players: [PLAYERS[0]], numPlayers: 2 });
    expect((await tableOf(match)).status).toBe('waiting');
    expect((await join(match)).playerID).toBe('1');
    expect((await hostControl().hookCalls()).filter(about(match))).toMatchObject([
      { hook: 'onJoin', tag: TAG },
    ]);

    const withBot = await seated({ gameName: 'nim', players: [{ bot: 1 }, PLAYERS[0]] });
    expect(withBot.seats).toMatchObject([{ playerID: '1' }]);
    expect(await tableOf(withBot)).toMatchObject({
      status: 'playing',
      maker: '1',
      seats: [{ bot: 1 }, { name: 'Ann' }],
    });
  });

  test('gives the same match for the same key, even once it is played, but not to the Lobby API', async () => {
    const idempotencyKey = crypto.randomUUID();
    const { match, people } = await started({ idempotencyKey });
    await playRound(people);
    await restart(match);
    expect(await seated({ idempotencyKey })).toEqual(match);
    expect(await inspect(match)).toMatchObject({ G: { total: 2 }, causes: ['create'] });
    const other = await seated({ idempotencyKey, players: [PLAYERS[0]] });
    expect(other.matchID).not.toBe(match.matchID);
    const lobbyMade = await post('/games/tally/create', {}, { 'Idempotency-Key': idempotencyKey });
    expect((await lobbyMade.json()).matchID).not.toBe(match.matchID);
  });

  test('makes one match when its call has to be tried again', async () => {
    await hostControl().failCalls([{ retryable: true }]);
    const { match } = await started();
    expect((await inspect(match)).causes).toEqual(['create']);
  });

  test("has the author's check guard only a seat that is given credentials", async () => {
    const match = await seated({ players: [{ name: 'Ann', credentials: 'ann' }, PLAYERS[1]] });
    const [ann, bo] = match.seats;
    const answerTo = async (seat) => (await RawSocket.hello(seat)).frames[0].type;
    expect(ann.credentials).toBe('ann');
    expect(await answerTo({ ...ann, credentials: 'token of ann' })).toBe('sync');
    expect(await answerTo({ ...ann, credentials: 'token of bo' })).toBe('refusal');
    expect(await answerTo(bo)).toBe('sync');
  });

  test.for<[object, string, string]>([
    [{ gameName: 'chess' }, 'game-not-found', 'Game chess not found'],
    [{ players: undefined }, 'malformed', 'match.players is required'],
    [{ players: ['Ann'] }, 'malformed', 'match.players.0 must be Object'],
    [{ players: [{ name: ' ' }] }, 'name-required', 'players.0.name is required'],
    [{ players: [{ name: 'a'.repeat(41) }] }, 'name-too-long', 'at most 40 characters'],
    [{ players: [{ name: 'Ann', credentials: '' }] }, 'malformed', 'players.0.credentials'],
    [{ players: Array(5).fill(PLAYERS[0]) }, 'bad-player-count', 'Invalid numPlayers'],
    [{ numPlayers: 1 }, 'bad-player-count', 'numPlayers must be at least 2'],
    [{ players: [{ bot: 9 }, PLAYERS[0]] }, 'bad-bot', 'has no bots'],
    [{ setupData: { start: -1 } }, 'bad-setup', 'start must not be negative'],
    [{ clock: { kind: 'move' } }, 'bad-clock', 'clock.seconds is required'],
    [{ tag: 'x'.repeat(3000) }, 'too-large', 'A tag may have at most 2048 bytes'],
    [{ idempotencyKey: 'round 1' }, 'malformed', 'at least 16 characters'],
    [{ tags: 1 }, 'malformed', 'There is no field match.tags'],
  ])('refuses bad input, case %#, and names the cause', async ([fields, code, cause]) => {
    expect(await refusalOf(await askFor(fields))).toEqual([code, expect.stringContaining(cause)]);
  });
});

describe('onCreate', () => {
  test('is told of the body and the headers', async () => {
    const body = { numPlayers: '2', setupData: { start: 4 }, invite: 'gold' };
    expect((await post('/games/tally/create', body, { Authorization: 'token' })).ok).toBe(true);
    expect(await hostControl().hookCalls()).toMatchObject([
      {
        hook: 'onCreate',
        gameName: 'tally',
        numPlayers: 2,
        setupData: { start: 4 },
        body,
        headers: { authorization: 'token' },
        hasEnv: true,
      },
    ]);
  });

  test.for([
    ['Banned', undefined, 'You are banned'],
    ['Unwanted', undefined, 'The host does not let you create this match'],
    ['Anybody', 'throws', 'The host does not let you create this match'],
  ] as const)('refuses %s before any object is called', async ([who, fault, message]) => {
    await hostControl().breakHooks(fault);
    await hostControl().takeObjectCalls();
    const refused = await post('/games/tally/create', { who });
    expect([refused.status, ...(await refusalOf(refused))]).toEqual([
      403,
      'create-refused',
      message,
    ]);
    expect(await hostControl().takeObjectCalls()).toBe(0);
  });

  test('is asked about a playAgain, which could set any options', async () => {
    const { matchID, seats } = await seated();
    const { playerID, credentials } = seats[0];
    const refused = await post(`/games/tally/${matchID}/playAgain`, {
      playerID,
      credentials,
      who: 'Banned',
    });
    expect(await refusalOf(refused)).toEqual(['create-refused', 'You are banned']);
    expect(await hostControl().hookCalls()).toMatchObject([{ previousMatchID: matchID }]);
  });
});

describe('an extension', () => {
  test('keeps its data across a restart, and a move still writes one row', async () => {
    await freezeTime();
    const { match, people } = await started();
    await playRound(people);
    await objectOf(match).takeRows();
    await playRound(people);
    expect((await objectOf(match).takeRows()).written).toBe(2);
    await people[0].act({ type: 'offer', kind: 'draw' });
    await restart(match);
    expect(await inspect(match)).toMatchObject({ G: { total: 4 }, causes: ['create', 'action'] });
  });

  test("keeps a seat's data with its person, into a rematch and until they leave", async () => {
    const { match, people } = await started();
    const [ann, bo] = match.seats;
    expect((await call(match, 'wear', '0', bo.credentials, 'stolen')).status).toBe(403);
    expect((await call(match, 'wear', '0', ann.credentials, 'gold badge')).ok).toBe(true);
    await people[0].act({ type: 'resign' });
    for (const person of people) await person.act({ type: 'rematch' });
    await until(() => people[0].table.rematch?.matchID);
    expect((await inspect(people[0].table.rematch)).seatData).toEqual([null, 'gold badge']);
    expect(people[1].socket.received.join()).not.toContain('gold badge');
    await leave(ann);
    expect((await inspect(match)).seatData).toEqual([null, null]);
  });

  test('keeps no data with a free seat, for whoever comes next', async () => {
    const match = await seated({ players: [PLAYERS[0]], numPlayers: 2 });
    await call(match, 'award', '0', 'gold badge');
    await join(match);
    expect((await inspect(match)).seatData).toEqual(['gold badge', null]);
  });

  test("has its message delivered once, after an outage, a restart and the match's deletion", async () => {
    await freezeTime();
    await hostControl().breakExtensions('delivery');
    const { match, people } = await started();
    await people[0].act({ type: 'resign' });
    await restart(match);
    for (const seat of match.seats) await leave(seat);
    expect([await rowsOf(match), await resultsOf(match)]).toEqual([[], []]);
    await hostControl().breakExtensions();
    await passTime(match, 60_000);
    expect(await resultsOf(match)).toMatchObject([{ tag: TAG }]);
    expect([await alarmOf(match), await objectOf(match).storedValues()]).toEqual([null, []]);
  });

  test.for([
    ['attach', 'attach threw'],
    ['throws', 'a listener threw'],
    ['scribbles', undefined],
    ['sends a loop', 'circular'],
    ['saves too much', '65536 bytes'],
    ['asks for no time', undefined],
    ['opens two outboxes', 'has an outbox already'],
  ])('that fails (%s) breaks neither the match nor the next extension', async ([fault, error]) => {
    const now = await freezeTime();
    await hostControl().breakExtensions(fault);
    const log = await watchLog();
    const { match, people } = await started();
    await playRound(people);
    await playRound(people);
    expect(await alarmOf(match)).toBeGreaterThanOrEqual(now + 10_000);
    await people[0].act({ type: 'resign' });
    await until(async () => (await resultsOf(match)).length > 0);
    const { steps } = await recordOf(match);
    expect(steps.map(({ G }) => G.total)).toEqual([0, 1, 2, 3, 4, 4]);
    expect(steps[1].move.args).toEqual([1]);
    const [line = { error: '' }] = (await log()).filter(about(match));
    expect(line.extension).toBe(error && 'clumsy');
    expect(line.error).toMatch(error ?? /^$/);
  });

  test("has its routes held to the host's limits, and their refusals answered", async () => {
    expect(await refusalOf(await post('/ladder/closed', []))).toEqual([
      'not-allowed',
      'The ladder is closed',
    ]);
    expect((await call({ matchID: 'made-up' }, 'inspect')).status).toBe(404);
    expect((await askFor({ setupData: 'x'.repeat(20_000) })).status).toBe(413);
    expect((await post('/ladders', {})).status).toBe(404);
    const match = await create(Tally);
    await setLimits({ requestsPerMinute: 1 });
    const headers = { 'CF-Connecting-IP': crypto.randomUUID() };
    const ask = async () => (await post(`/ladder/${match.matchID}/inspect`, [], headers)).status;
    expect([await ask(), await ask()]).toEqual([200, 429]);
  });

  const attach = () => ({});
  const handler = () => new Response();

  test.for<[unknown, string]>([
    [{ name: 'a' }, 'extensions must be a list'],
    [[undefined], 'an extension is an object with a name'],
    [[{ name: 'two words' }], 'an extension is an object with a name'],
    [[{ name: 'a' }, { name: 'a' }], '"a" has a name that is taken'],
    [[{ name: 'credentials' }], 'has a name that is taken'],
    [[{ name: 'directory' }], 'has a name that is taken'],
    [[{ name: 'a', onCommit() {} }], 'has no field "onCommit"'],
    [[{ name: 'a', calls: ['b'] }], 'needs a function as its attach'],
    [[{ name: 'a', attach, calls: 'b' }], 'needs a list of names as its calls'],
    [[{ name: 'a', attach, calls: ['join'] }], 'has a call "join" whose name is taken'],
    [[{ name: 'a', attach, calls: ['printLine'] }], 'has a call "printLine" whose name is taken'],
    [[{ name: 'a', routes: { '/a/:id': handler } }], 'needs a plain path'],
    [[{ name: 'a', routes: { '/api': handler } }], 'overlaps /api/matches'],
    [[{ name: 'a', routes: { '/games/a': handler } }], 'overlaps /games'],
  ])('that is wrongly set up, case %#, stops createHost', ([extensions, message]) => {
    expect(() => createHost({ games: [Tally], extensions })).toThrow(message);
  });
});
