// An author leaves the stock server: `tavolo import`, and the options that carry over.

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client, LobbyClient } from 'boardgame.io/client';
import { createMatch } from 'boardgame.io/internal';
import { SocketIO } from 'boardgame.io/multiplayer';
import { FlatFile } from 'boardgame.io/server';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { hostWorker, startWorkerd } from '../../cli/serve/workerd';
import { startStock } from '../../lab/harness/stock';
import { bundleWorker } from '../../lab/tasks/bundle.js';
import { GAMES } from './games';

const [game] = GAMES;
const PATIENCE = { timeout: 20_000, interval: 10 };
const printed: string[] = [];
let folder: string;
let db: FlatFile;
let stock: string;
let host: string;

beforeAll(async () => {
  vi.spyOn(console, 'log').mockReturnValue();
  folder = await mkdtemp(join(tmpdir(), 'tavolo-'));
  await symlink(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  await writeFile(
    join(folder, 'store.mjs'),
    `import { FlatFile } from 'boardgame.io/server';
    export default new FlatFile({ dir: 'matches' });`,
  );
  await bundleWorker('test/stock/moving-in-worker.ts', join(folder, 'worker.js'));
  const old = await startStock(GAMES, (db = new FlatFile({ dir: join(folder, 'matches') })));
  const workerd = await startWorkerd({
    data: folder,
    worker: hostWorker(join(folder, 'worker.js')),
    vars: { TAVOLO_OWNER_SECRET: 'hush' },
    onLine: (line) => printed.push(line),
  });
  [stock, host] = [old.url, workerd.url];
  return async () => {
    old.stop();
    await workerd.stop();
    await rm(folder, { recursive: true });
  };
});

function runImport({ file = 'store.mjs', server = host, secret = 'hush' } = {}) {
  const args = [resolve('dist/command/tavolo.js'), 'import', file, '--server', server];
  const env = { ...process.env, TAVOLO_OWNER_SECRET: secret };
  return new Promise<{ code: unknown; output: string }>((done) => {
    execFile(process.execPath, args, { cwd: folder, env }, (error, out, errors) =>
      done({ code: error?.code ?? 0, output: errors + out }),
    );
  });
}

const get = async (path: string) => (await fetch(host + path)).json();
const post = (path: string, body: object, headers = {}) =>
  fetch(host + path, { method: 'POST', body: JSON.stringify(body), headers });

/** A full match on the stock server. */
async function startMatch(setupData?: object) {
  const lobby = new LobbyClient({ server: stock });
  const { matchID } = await lobby.createMatch('cards', { numPlayers: 2, setupData });
  const keys: string[] = [];
  for (const playerName of ['Ann', 'Bo']) {
    const joined = await lobby.joinMatch('cards', matchID, { playerName, data: { elo: 7 } });
    keys.push(joined.playerCredentials);
  }
  return { matchID, keys };
}

type Match = Awaited<ReturnType<typeof startMatch>>;

/** Connects a stock client, makes these plays, and gives what it then sees. */
async function play(server: string, { matchID, keys }: Match, seat: number, ...plays: string[]) {
  const multiplayer = SocketIO({ server, socketOpts: { transports: ['websocket'] } });
  const seated = { playerID: `${seat}`, credentials: keys[seat] };
  const client = Client({ game, matchID, ...seated, multiplayer, debug: false });
  client.start();
  await expect.poll(() => client.getState(), PATIENCE).toBeTruthy();
  for (const name of plays) {
    const next = client.getState()!._stateID + 1;
    (name === 'undo' ? client.undo : (client.moves[name] ?? client.events.endTurn))();
    await expect.poll(() => client.log.at(-1)?._stateID, PATIENCE).toBe(next - 1);
    const stored = async () => (await db.fetch(matchID, { state: true })).state._stateID;
    // The stock server answers before it has stored.
    if (server === stock) await vi.waitUntil(async () => (await stored()) === next, PATIENCE);
  }
  const { G, ctx, log, _stateID } = client.getState()!;
  client.stop();
  return { G, ctx, _stateID, log: log.map(({ action }) => action.payload.type ?? action.type) };
}

test('players carry on, and a second run keeps what they played', { timeout: 90_000 }, async () => {
  const [running, changed, finished] = [
    await startMatch(),
    await startMatch(),
    await startMatch({ deck: 1 }),
  ];
  await play(stock, running, 0, 'roll', 'undo', 'draw', 'endTurn');
  const seen = await play(stock, running, 1, 'draw');
  await play(stock, finished, 0, 'draw');
  await play(stock, changed, 0, 'draw', 'roll');
  // As if the rules had changed since, and nobody had played for years.
  const { state, metadata } = await db.fetch(changed.matchID, { state: true, metadata: true });
  await db.setState(changed.matchID, { ...state, G: { ...state.G, pile: [99] } });
  await db.setMetadata(changed.matchID, { ...metadata, createdAt: 1, updatedAt: 2 });

  const first = await runImport();
  expect(first).toEqual({ code: 0, output: expect.stringContaining('3 imported and checked') });
  expect(first.output.match(/\S+(?=: imported without)/g)).toEqual([changed.matchID]);
  const listing = async (server: string) => {
    const { matches } = await new LobbyClient({ server }).listMatches('cards');
    const names = ({ players }) => players.map(({ name, data }) => [name, data]);
    const entries = matches.map((m) => [m.matchID, [names(m), m.gameover, m.updatedAt]]);
    return Object.fromEntries(entries);
  };
  expect(await listing(host)).toEqual(await listing(stock));
  expect(await play(host, running, 1)).toEqual(seen);
  const record = await get(`/api/matches/${running.matchID}/record`);
  expect(record.steps.map(({ stateID }, index) => stateID ?? index)).toEqual([0, 3, 4, 5]);
  expect(record.steps.at(-1).G.hands).toEqual({ 0: ['back', 'back'], 1: ['back', 'back'] });
  const wrongKey = { playerID: '0', credentials: running.keys[1] };
  expect((await post(`/api/matches/${running.matchID}/record`, wrongKey)).status).toBe(403);

  const later = await play(host, running, 1, 'draw');
  expect(later).toEqual(await play(stock, running, 1, 'draw'));
  await play(stock, changed, 1, 'roll');
  const second = await runImport();
  expect(second.code).toBe(1);
  expect(second.output).toContain(`${running.matchID}: not imported. It has changed both`);
  expect(second.output).toContain('1 imported and checked, 1 already there, 1 failed');
  expect(await play(host, running, 1)).toEqual(later);

  expect((await play(host, changed, 1, 'draw')).log).toHaveLength(6);
  const partial = await get(`/api/matches/${changed.matchID}/record`);
  expect(partial.steps.map(({ G }) => G.pile)).toEqual([[], [99], [99]]);
  expect(printed).toEqual([]);
});

test('a lost reply is asked for again, and each match that cannot be taken is named', async () => {
  const made = createMatch({ game, numPlayers: 2, setupData: undefined, unlisted: true });
  const good = { ...made, state: made['initialState'] };
  const matches = {
    'good one': good,
    'a/b': good,
    chess: { ...good, metadata: { ...made['metadata'], gameName: 'chess' } },
    hollow: { ...good, state: undefined },
    broken: { ...good, state: { ...good.state, G: {} } },
  };
  await writeFile(
    join(folder, 'sync.ts'),
    `const matches: object = ${JSON.stringify(matches)};
    export default { connect() {}, listMatches: () => Object.keys(matches), fetch: (id) => matches[id] };`,
  );
  let puts = 0;
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = (await text(request)) || undefined;
    const init = { method, body, headers: { authorization: headers.authorization! } };
    const answer = await fetch(host + url, init);
    if (method === 'PUT' && puts++ === 0) return void response.destroy();
    const kept = [...answer.headers].filter(([name]) => /type|code/.test(name));
    response.writeHead(answer.status, kept.flat()).end(await answer.text());
  });
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  const server = `127.0.0.1:${proxy.address()!['port']}`;
  const { code, output } = await runImport({ file: 'sync.ts', server });
  expect(output.split('\n').filter((line) => /^\w.*(not imported|failed)/.test(line))).toEqual([
    expect.stringMatching(/^a\/b: .* no slash/),
    'chess: not imported. Game chess not found',
    'hollow: not imported. The store has no state for it',
    "broken: not imported. The game's playerView fails for seat 0",
    '0 imported and checked, 1 already there, 4 failed.',
  ]);
  expect(code).toBe(1);
  expect((await fetch(`${host}/games/cards/broken`)).status).toBe(404);
  expect((await post('/games/cards/good one/join', { playerName: 'Cy' })).status).toBe(200);
  expect((await runImport({ secret: 'wrong' })).output).toContain('Invalid owner secret');
}, 60_000);

test('uuid names matches, skips an id in use, and keeps a create safe to repeat', async () => {
  const create = async (ids: string[], headers = {}) => {
    const response = await post('/games/cards/create?own', { ids, unlisted: true }, headers);
    return response.ok ? (await response.json()).matchID : response.text();
  };
  expect(await create(['ABCD'])).toBe('ABCD');
  const headers = { 'Idempotency-Key': crypto.randomUUID() };
  expect(await create(['ABCD', 'tavolò 2'], headers)).toBe('tavolò 2');
  expect(await create(['other', 'another'], headers)).toBe('tavolò 2');
  expect(await create(Array(10).fill('ABCD'))).toContain('all in use');
  expect(await create(['what?'])).toContain('uuid must give');

  const joined = await (await post('/games/cards/ABCD/join', { playerName: 'Ann' })).json();
  const claim = { playerID: '0', credentials: joined.playerCredentials };
  const again = await (await post('/games/cards/ABCD/playAgain', claim)).json();
  expect(again.nextMatchID).toMatch(/^[\da-f-]{36}$/);
});

test.for(['leaveSlot', 'leaveGame'])('onJoin sees who sits, until their %s', async (route) => {
  const { matchID } = await (await post('/games/ringo/create', { numPlayers: 2 })).json();
  const sit = (playerName: string) => post(`/games/ringo/${matchID}/join`, { playerName });
  const { playerID, playerCredentials: credentials } = await (await sit('Ann')).json();
  expect(await (await sit('Ann')).text()).toBe('That name is taken');
  await sit('Bo');
  await post(`/games/ringo/${matchID}/${route}`, { playerID, credentials });
  expect((await sit('Ann')).status).toBe(200);
});

test.for<[string, boolean]>([
  ['http://localhost:5173', true],
  ['https://asked.example', true],
  ['https://awaited.example', true],
  ['https://other.example', false],
])('origins decide on %s', async ([Origin, isAllowed]) => {
  const { headers } = await fetch(`${host}/games`, { headers: { Origin } });
  expect(headers.get('Access-Control-Allow-Origin')).toBe(isAllowed ? Origin : null);
  const poll = await fetch(`${host}/socket.io/?EIO=4&transport=polling`, { headers: { Origin } });
  expect(poll.ok).toBe(isAllowed);
});
