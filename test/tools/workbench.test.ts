import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import WebSocket from 'ws';
import { parseDevOptions } from '../../cli/dev/options';
import { startDevServer } from '../../cli/dev/server';
import { MatchSocket } from '../../client/transport/match-socket';
import type { MatchExport } from '../../protocol/export';
import type { Refusal } from '../../protocol/refusals';
import type { HighCardState } from '../author/cards/game';
import { CARDS, TestWorkbench } from './workbench-support';

const PATIENCE = { timeout: 60_000, interval: 10 };
const until = <T>(check: () => T) => vi.waitFor(check, PATIENCE);

/** The card game with moves that go wrong in each way. */
const GAME = CARDS.replace(
  'moves: { lead:',
  `events: { endTurn: false },
  table: { onTimeout: { event: 'endTurn' } },
  moves: {
    crash: ({ G }) => void G.nothing.here,
    refuse: () => 'INVALID_MOVE',
    remember({ G }) { G.seen = new Set(); },
    blind({ G }) { G.hands = null; },
    misuse({ G, events }) { G.isMisused = true; events.endTurn(); },
    wait() {},
    hide({ G }) { G.isPrivate = true; },
    lead:`,
)
  .replace(
    'turn: {',
    'turn: {\nonEnd: ({ G, events }) => void (G.isMisused && events.endTurn()),\n',
  )
  .replace('random }) {', "random }, data) {\nif (data === 'bad') throw new Error('Bad');")
  .replace('const trick =', 'if (G.isPrivate) playerID.trim();\nconst trick =');

const lineOf = (code: string) => GAME.split('\n').findIndex((line) => line.includes(code)) + 1;

const bench = new TestWorkbench();
const G = () => bench.match.state!.G as HighCardState;
const statuses = () => bench.match.steps.map(({ status }) => status);
const keyOf = (id: string) => bench.state.viewers.find((viewer) => viewer.id === id)!.path.slice(6);

/** A viewer's connection, as its page makes it. */
function connect(id: string, { server = bench.server.url, playerID = id } = {}) {
  const refusals: Refusal[] = [];
  const ignore = () => {};
  const socket = new MatchSocket(
    { server, WebSocket },
    {
      onRefusal: (refusal) => refusals.push(refusal),
      onSync: ignore,
      onState: ignore,
      onTable: ignore,
      onChat: ignore,
      onConnection: ignore,
    },
  );
  const seat = id === 'spectator' ? {} : { playerID, credentials: keyOf(id) };
  socket.open(keyOf(id), { game: 'high-card', ...seat });
  onTestFinished(() => socket.close());
  const stateID = () => socket.confirmed?.state._stateID;
  const ready = () =>
    until(() => expect([socket.canSend, stateID()]).toEqual([true, bench.match.cursor]));
  return {
    socket,
    refusals,
    ready,
    G: () => socket.confirmed!.state.G as HighCardState,
    async play(name: string, ...args: unknown[]) {
      await ready();
      socket.play({ type: 'move', name, args, stateID: stateID()! });
    },
  };
}

/** Plays three steps: a whole trick, and the next lead. */
async function playOn() {
  const seats = [connect('0'), connect('1')];
  for (let step = 1; step <= 3; step++) {
    const seat = step === 2 ? 1 : Number(bench.match.state!.ctx.currentPlayer);
    await seats[seat].play(step === 2 ? 'answer' : 'lead', G().hands[seat][0]);
    await until(() => expect(bench.match.cursor).toBe(step));
  }
  return seats;
}

async function exported(): Promise<MatchExport> {
  return (await fetch(`${bench.server.url}/workbench/export`)).json();
}

describe('a running workbench', () => {
  beforeAll(() => {
    mkdirSync(join(bench.folder, 'public'));
    bench.save('<svg/>', 'public/back.svg');
    return bench.start(GAME, ['--host', '127.0.0.1', '--public', join(bench.folder, 'public')]);
  });
  afterAll(() => bench.stop());
  beforeEach(async () => {
    const { version } = bench.state;
    await bench.send({ type: 'new-match', numPlayers: 2, seed: 'fixed' });
    await vi.waitUntil(() => bench.state.version !== version, PATIENCE);
  });

  test('gives each viewer its own view, and the author the whole state', async () => {
    const [first, spectator] = [connect('0'), connect('spectator')];
    await Promise.all([first.ready(), spectator.ready()]);
    const hidden = [null, null, null];
    expect(G().hands.flat()).not.toContain(null);
    expect(first.G().hands).toEqual([G().hands[0], hidden]);
    expect(spectator.G().hands).toEqual([hidden, hidden]);
  });

  test('deals by the seed, and keeps the match if a new one cannot be set up', async () => {
    const { deck } = G();
    expect(await bench.send({ type: 'new-match', numPlayers: 5 })).toBe(
      'The game is for 2 to 4 players, not 5',
    );
    expect(await bench.send({ type: 'new-match', numPlayers: 2, setupData: 'bad' })).toMatch(
      new RegExp(`^Error: Bad .*game\\.ts:${lineOf("'Bad'")}`),
    );
    expect(bench.match).toMatchObject({ numPlayers: 2, seed: 'fixed' });
    await bench.send({ type: 'new-match', numPlayers: 2, seed: 'other', setupData: { a: 1 } });
    await until(() => expect(bench.match).toMatchObject({ seed: 'other', setupData: { a: 1 } }));
    expect(G().deck).not.toEqual(deck);
    await bench.send({ type: 'new-match', numPlayers: 2, seed: 'fixed' });
    await until(() => expect(G().deck).toEqual(deck));
  });

  test.for([
    ['crash', 'threw', "TypeError: Cannot read properties of undefined (reading 'here')", 'crash:'],
    ['lead', 'refused', 'Invalid move', 'return INVALID_MOVE'],
    ['refuse', 'refused', 'Invalid move', 'refuse:'],
    ['misuse', 'refused', 'is disallowed in `onEnd` hooks', 'onEnd:'],
    ['remember', 'threw', 'G.seen', 'remember('],
    ['blind', 'threw', "(reading 'map')", 'const hands = G.hands.map'],
  ])('shows what goes wrong with %s, and on which line', async ([name, kind, message, code]) => {
    await connect('0').play(name, 99);
    await until(() => expect(bench.state.viewers[0].fault).toBeDefined());
    const { fault } = bench.state.viewers[0];
    expect(fault).toMatchObject({ kind, message: expect.stringContaining(message) });
    expect(fault!.places[0]).toMatchObject({
      file: expect.stringMatching(/game\.ts$/),
      line: lineOf(code),
    });
  });

  test('refuses an event as a built site does, and says how to open it', async () => {
    const first = connect('0');
    await first.ready();
    first.socket.play({ type: 'event', name: 'endGame', args: [], stateID: 0 });
    await until(() =>
      expect(bench.state.viewers[0].fault?.message).toContain('events: { endGame: true }'),
    );
    expect(bench.match.cursor).toBe(0);
  });

  test('serves a seat under the built site’s headers, but lets the workbench frame it', async () => {
    const { headers } = await fetch(`${bench.server.url}/view/${keyOf('0')}`);
    const built = readFileSync('dist/site/public/_headers', 'utf8').split('\n\n')[0];
    const wanted = [...built.matchAll(/^ +([\w-]+): (.*)/gm)];
    expect(wanted).not.toEqual([]);
    for (const [, name, value] of wanted) {
      // A rendered page's own inline script and styles, which the workbench's pages do not have.
      const unrendered = value.replaceAll(/-src( 'sha256-[^']+')+/g, '-src');
      expect(headers.get(name)).toBe(unrendered.replace("ancestors 'none'", "ancestors 'self'"));
    }
  });

  test('plays on past a step that only the spectator cannot be shown, as the host does', async () => {
    const first = connect('0');
    await first.play('hide');
    await until(() => expect(bench.match.cursor).toBe(1));
    await first.play('lead', G().hands[0][0]);
    await until(() => expect(bench.match.cursor).toBe(2));
    await bench.post('open', JSON.stringify(await exported()));
    await until(() => expect(bench.match).toMatchObject({ cursor: 2, replayed: true }));
    const places = [{ line: lineOf('playerID.trim()') }];
    const faults = [undefined, undefined, { source: 'view', places }];
    await until(() => expect(bench.state.viewers.map(({ fault }) => fault)).toMatchObject(faults));
  });

  test('plays on from an edited G, and keeps the edit through an export', async () => {
    const [first] = await playOn();
    await bench.send({ type: 'seek', stateID: 2 });
    await until(() => expect(bench.match.cursor).toBe(2));
    const edit = (position) => bench.send({ type: 'edit', position });
    expect(await edit({ G: {} })).toMatch(/TypeError.*game\.ts/);
    expect(await edit({ G: G(), ctx: { currentPlayer: '7' } })).toContain('cannot be played');
    expect(await edit({ G: G(), ctx: { phase: 'end' } })).toContain('no phase "end"');
    expect(bench.match.steps).toHaveLength(4);

    await edit({ G: { ...G(), hands: [[50], [51]] }, ctx: { currentPlayer: '0' } });
    await until(() => expect(bench.match.steps[3]).toEqual({ edited: true, status: 'same' }));
    await until(() => expect(first.G().hands).toEqual([[50], [null]]));
    await first.play('lead', 50);
    await until(() => expect(bench.match.cursor).toBe(4));
    const match = await exported();
    await bench.post('open', JSON.stringify(match));
    await until(() => expect(bench.match).toMatchObject({ cursor: 4, replayed: true }));
    expect(new Set(statuses())).toEqual(new Set(['same']));
    expect(await exported()).toEqual(match);
  });

  test('starts from a written position, and saves a match that check replays', async () => {
    const written = { ...G(), hands: [[1], [2], [3]], tricksWon: [2, 0, 0] };
    await bench.post('open', JSON.stringify({ G: written, ctx: { numPlayers: 3 } }));
    await until(() => expect(bench.match).toMatchObject({ numPlayers: 3, state: { G: written } }));
    await connect('0').play('lead', 1);
    await until(() => expect(bench.match.cursor).toBe(1));

    const home = process.cwd();
    process.chdir(bench.folder);
    onTestFinished(() => process.chdir(home));
    await Promise.all([bench.send({ type: 'save' }), bench.send({ type: 'save' })]);
    const files = readdirSync('tavolo-matches');
    await until(() =>
      expect([bench.match.savedAs]).toEqual(files.map((file) => `tavolo-matches/${file}`)),
    );
    const command = [join(home, 'dist/command/tavolo.js'), 'check', 'game.ts'];
    await promisify(execFile)(process.execPath, [...command, '--replay', 'tavolo-matches']);
  });

  test('steps back and forth, plays on from any step when told to, and can bring back what that cut', async () => {
    const [first] = await playOn();
    const { steps } = await exported();
    for (const stateID of [1, 3, 0]) {
      await bench.send({ type: 'seek', stateID });
      await until(() => expect(bench.match.cursor).toBe(stateID));
      await first.ready();
      expect(first.G().hands[0]).toEqual((steps[stateID].state!.G as HighCardState).hands[0]);
    }
    expect(await bench.send({ type: 'seek', stateID: 4 })).toBe('The match does not reach step 4.');

    // As a board does that moves by itself when it is shown a step.
    const card = G().hands[0][2];
    await first.play('lead', card);
    await until(() => expect(first.refusals).toMatchObject([{ code: 'not-started' }]));
    expect((await exported()).steps).toEqual(steps);

    await Promise.all([bench.send({ type: 'play-on' }), bench.send({ type: 'play-on' })]);
    await first.play('lead', card);
    await until(() => expect(bench.match.steps).toMatchObject([{}, { play: { args: [card] } }]));
    await bench.send({ type: 'restore' });
    expect((await exported()).steps).toEqual(steps);
  });

  test('replays the match at each save, and loses no step to a file that is broken', async () => {
    await playOn();
    const played = await exported();

    bench.save(GAME.replace('G.tricksWon[Number(winner)]++', 'G.tricksWon[Number(winner)] += 2'));
    await until(() => expect(statuses()).toEqual(['same', 'same', 'differs', 'differs']));
    expect(bench.match).toMatchObject({ cursor: 2, recorded: { G: played.steps[2].state!.G } });

    bench.save(`${GAME}\nconst = 1;`);
    await until(() => expect(bench.state.problem).toMatch(/game\.ts:\d+:7: Unexpected token/));
    await connect('1').ready();

    bench.save(GAME.replace('G.lastTrick = G.trick;', 'throw new Error("Not yet");'));
    await until(() => expect(statuses()).toEqual(['same', 'same', 'unreached', 'unreached']));
    expect(bench.state.problem).toBeUndefined();
    expect(bench.match.failure).toMatchObject({
      stateID: 2,
      message: 'Error: Not yet',
      play: { name: 'answer' },
      places: [{ line: lineOf('G.lastTrick = G.trick;') }],
    });
    const second = connect('1');
    await second.play('answer', G().hands[1][0]);
    await until(() => expect(second.refusals).toMatchObject([{ code: 'not-started' }]));

    bench.save(GAME);
    await until(() => expect(bench.match).toMatchObject({ cursor: 3, replayed: true }));
    expect(await exported()).toEqual(played);
  });

  test('opens an export that a resignation ends, and refuses one of another game', async () => {
    const [first] = await playOn();
    first.socket.act({ type: 'resign' });
    await until(() => expect(bench.match.cursor).toBe(4));
    const file = await exported();
    await bench.send({ type: 'new-match', numPlayers: 3 });

    expect(await bench.post('open?name=x.json', JSON.stringify({ ...file, game: 'chess' }))).toBe(
      'x.json is a match of "chess", but this game is "high-card".',
    );
    expect(await bench.post('open', JSON.stringify(file))).toBe('');
    await until(() => expect(bench.match).toMatchObject({ cursor: 4, replayed: true }));
    expect(statuses()).toEqual(Array(5).fill('same'));
    expect(bench.match.state!.ctx.gameover).toMatchObject({ winner: '1' });
  });

  test('replays an event that only the host may send, for a seat that was late', async () => {
    const file = await exported();
    file.steps.push({ play: { type: 'event', name: 'endTurn', args: [], playerID: '0' } });
    await bench.post('open', JSON.stringify(file));
    await until(() => expect(bench.match.state!.ctx.currentPlayer).toBe('1'));
  });

  test('can start from the recorded setup, where the seed does not give it again', async () => {
    await playOn();
    await bench.post('open', JSON.stringify({ ...(await exported()), seed: 'not the same' }));
    await until(() => expect(statuses()[0]).toBe('differs'));
    await bench.send({ type: 'keep-start', keep: true });
    await until(() => expect(statuses()).toEqual(Array(4).fill('same')));
  });

  test('jumps to and fro in a long match, and no seat is refused', async () => {
    const file = await exported();
    const play = { type: 'move', name: 'wait', args: [], playerID: '0' } as const;
    file.steps.push(...Array.from({ length: 300 }, () => ({ play })));
    await bench.post('open', JSON.stringify(file));
    await until(() => expect(bench.match.cursor).toBe(300));
    const viewers = [connect('0'), connect('spectator')];
    for (const stateID of [300, 0, 300]) {
      await bench.send({ type: 'seek', stateID });
      await until(() => expect(bench.match.cursor).toBe(stateID));
      for (const viewer of viewers) await viewer.ready();
    }
    expect(viewers.flatMap(({ refusals }) => refusals)).toEqual([]);
  });

  test('lets bots play every seat', async () => {
    connect('spectator');
    expect(await bench.send({ type: 'bot', seat: '0', level: 3 })).toBe('The levels are 1.');
    for (const seat of ['0', '1']) await bench.send({ type: 'bot', seat, level: 1 });
    await until(() => expect(G().tricksWon).toContain(1));
    for (const seat of ['0', '1']) await bench.send({ type: 'bot', seat, level: null });
  });

  test('drops one seat, which catches up over a slow line when it is let back', async () => {
    const [first, second] = [connect('0'), connect('1')];
    await second.ready();
    await bench.send({ type: 'drop', viewer: '1', dropped: true });
    await until(() => expect(second.socket.canSend).toBe(false));
    await first.ready();
    await bench.send({ type: 'lag', ms: 200 });
    const sentAt = performance.now();
    await first.play('lead', G().hands[0][0]);
    await until(() => expect(first.socket.confirmed!.state._stateID).toBe(1));
    // Only a floor, which a slow machine cannot miss.
    expect(performance.now() - sentAt).toBeGreaterThan(190);
    expect(second.socket.confirmed!.state._stateID).toBe(0);

    await bench.send({ type: 'drop', viewer: '1', dropped: false });
    await second.ready();
    await bench.send({ type: 'lag', ms: 0 });
  });

  const statusOf = async (url: string, headers = {}) => {
    const [response] = await once(get(url, { headers }), 'response');
    return response.resume().statusCode;
  };
  const refusalOf = async (url: string, options = {}) =>
    (await once(new WebSocket(url, options), 'error'))[0].message;

  test('is closed to other web pages', async () => {
    const { url } = bench.server;
    const origin = 'http://elsewhere.test';
    expect(await statusOf(`${url}/workbench/export`)).toBe(200);
    expect(await statusOf(`${url}/workbench/export`, { origin })).toBe(403);
    expect(await statusOf(`${url}/workbench/export`, { host: 'elsewhere.test' })).toBe(403);
    expect(await refusalOf(`${url}/workbench/state`, { origin })).toContain('403');
    const command = { method: 'POST', headers: { origin }, body: '{"type":"lag","ms":100}' };
    expect((await fetch(`${url}/workbench/command`, command)).status).toBe(403);

    // The host's own port is on loopback too, and gives nothing without the command's token.
    const { host, link } = bench.server.workbench.runner.running!;
    expect(await refusalOf(`${host.url}/inspect/${link.matchID}`)).toContain('404');
  });

  test('gives a phone its seat and nothing else', async () => {
    const [server] = bench.state.guestOrigins!;
    const phone = connect('1', { server });
    await phone.ready();
    expect(phone.G().hands).toEqual([[null, null, null], G().hands[1]]);
    const page = await (await fetch(`${server}/view/${keyOf('1')}`)).text();
    const [script] = /\/assets\/[\w-]+\.js/.exec(page)!;
    const table = `/api/matches/${keyOf('1')}`;
    for (const path of [script, '/back.svg', table, `${table}/record`]) {
      expect(await statusOf(server + path), path).toBe(200);
    }
    const { matchID } = phone.socket.confirmed!.table;
    const closed = [
      '/',
      '/games',
      '/workbench/export',
      '/view/0',
      `${script}.map`,
      '/..%2Fgame.ts',
    ];
    for (const path of [
      ...closed,
      `/api/matches/${matchID}`,
      `/m/${matchID}`,
      `/inspect/${matchID}`,
    ]) {
      expect(await statusOf(server + path), path).toBe(404);
    }
    expect(await refusalOf(`${server}/workbench/state`)).toContain('404');
    const asAnother = connect('1', { server, playerID: '0' });
    await until(() => expect(asAnother.refusals).toMatchObject([{ code: 'bad-credentials' }]));
  });
});

test('the first match has the setupData of about, and follows a change to it', async () => {
  const other = new TestWorkbench();
  onTestFinished(() => other.stop());
  const source = (choices: string) => `export default { setup: (_, data) => data };
    export const about = { options: [{ field: 'size', label: 'Size', choices: [${choices}] }] };`;
  await other.start(source('9, 13'));
  expect(other.match.state!.G).toEqual({ size: 9 });
  other.save(source('13, 9'));
  await until(() => expect(other.match.state!.G).toEqual({ size: 13 }));
});

test('a game may start only with --setup, and a save that ends its process loses nothing', async () => {
  const other = new TestWorkbench();
  onTestFinished(() => other.stop());
  const source = 'export default { setup: (_, { size }) => ({ size }) };';
  await other.start(source, ['--setup', '{ size: 7 }']);
  expect(other.match.state!.G).toEqual({ size: 7 });
  other.save(`globalThis['process'].exit(); ${source}`);
  await until(() => expect(other.state.problem).toContain('ends the process'));
  other.save(source);
  await until(() => expect(other.state.problem).toBeUndefined());
  expect(other.match.state!.G).toEqual({ size: 7 });
});

test.for([
  ['name: "a/b", setup: () => ({})', /cannot be part of a link/],
  ['setup: (_, data) => data.size', /does not start.*\n +at .*game\.ts:1:/],
  ['setup: () => ({}), playerView: ({ G }) => G.no.such', /fails for seat 0.*\n +at .*game\.ts:1:/],
] as const)('a game with %s is refused in the words of build', async ([fields, cause]) => {
  const other = new TestWorkbench();
  onTestFinished(() => other.stop());
  await other.start(`export default { ${fields} };`);
  expect(other.state.match).toBeUndefined();
  expect(other.state.problem).toMatch(cause);
  const args = ['build', join(other.folder, 'game.ts'), '--out', join(other.folder, 'site')];
  await expect(
    promisify(execFile)(process.execPath, ['dist/command/tavolo.js', ...args]),
  ).rejects.toMatchObject({ stderr: `tavolo: ${other.state.problem}\n` });
});

test('with no file it runs a game of the config, with that game’s own bot', async () => {
  const server = await startDevServer(parseDevOptions(['--game', 'carrom'], { PORT: '0' }));
  onTestFinished(() => server.stop());
  const { workbench } = server;
  expect(workbench.state()).toMatchObject({ file: 'tavolo.config.ts', game: { name: 'carrom' } });
  // Bots play only while somebody is connected.
  const spectator = new WebSocket(
    `${server.url}/api/matches/${workbench.keyOf('spectator')}/socket`,
  );
  await once(spectator, 'open');
  await workbench.run({ type: 'bot', seat: '0', level: 1 });
  await until(() =>
    expect(workbench.state().match!.steps[1].play).toMatchObject({ name: 'strike' }),
  );
});

test('a report waits for a file that is broken at the start, and is then reproduced', async () => {
  const other = new TestWorkbench();
  onTestFinished(() => other.stop());
  const play = { type: 'move', name: 'crash', args: [], playerID: '0' };
  const report = { format: 'tavolo-export', version: 1, game: 'high-card', numPlayers: 3, seed: 7 };
  other.save(
    JSON.stringify({ ...report, fault: 'It throws', steps: [{}, { play }] }),
    'found.json',
  );
  await other.start("export { HighCard } from './rules';", [
    '--open',
    join(other.folder, 'found.json'),
  ]);
  expect(other.state.problem).toMatch(/Could not resolve ['"]\.\/rules/);
  expect(other.state.guestOrigins).toBeUndefined();

  other.save(GAME, 'rules.ts');
  await until(() =>
    expect(other.state.match).toMatchObject({ numPlayers: 3, report: 'It throws' }),
  );
  expect(other.match.failure).toMatchObject({
    stateID: 1,
    play,
    places: [{ line: lineOf('crash:') }],
  });

  other.save(GAME.replace('void G.nothing.here', 'G'), 'rules.ts');
  await until(() => expect(other.match.failure).toBeUndefined());
  expect(other.match.report).toBeUndefined();
});
