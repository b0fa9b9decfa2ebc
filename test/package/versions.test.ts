// Tavolo beside each boardgame.io that it supports, and beside one that it does not.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hostWorker, startWorkerd } from '../../cli/serve/workerd';
import { bundleWorker } from '../../lab/tasks/bundle.js';
import { Project } from './support/project';

/** One game in each version's signatures. It has dice, a secret, events and a list of moves. */
const GAME_049 = `export const Race = {
  name: 'race',
  setup: (ctx, goal) => ({ goal, squares: Array(ctx.numPlayers).fill(0), secret: ctx.random.D6() }),
  moves: {
    roll(G, ctx, bonus) {
      G.squares[ctx.playerID] += ctx.random.D6() + bonus;
      ctx.events.endTurn();
    },
  },
  endIf: (G, ctx) => G.squares[ctx.currentPlayer] >= G.goal && { winner: ctx.currentPlayer },
  playerView: ({ secret, ...G }, ctx, playerID) => ({ ...G, viewer: playerID }),
  ai: { enumerate: () => [{ move: 'roll', args: [1] }] },
};`;
const GAME_050 = `export const Race = {
  name: 'race',
  setup: ({ ctx, random }, goal) => ({ goal, squares: Array(ctx.numPlayers).fill(0), secret: random.D6() }),
  moves: {
    roll({ G, playerID, random, events }, bonus) {
      G.squares[playerID] += random.D6() + bonus;
      events.endTurn();
    },
  },
  endIf: ({ G, ctx }) => G.squares[ctx.currentPlayer] >= G.goal && { winner: ctx.currentPlayer },
  playerView: ({ G: { secret, ...G }, playerID }) => ({ ...G, viewer: playerID }),
  ai: { enumerate: () => [{ move: 'roll', args: [1] }] },
};`;

const WORKER = `import { Ringo } from 'tavolo/games';
import { createHost } from 'tavolo/host';
import { Race } from './game.js';

const host = createHost({
  games: [Race, Ringo],
  bots: true,
  permissive: true,
  limits: { botPauseMs: 0 },
  hooks: { onGameOver: ({ gameName }) => console.log('Finished:', gameName) },
});
export const { Match, Directory } = host;
export default host;`;

/** Plays against the host's bot with each transport, and prints what the player saw last. */
const PLAY = `import { Client, LobbyClient } from 'boardgame.io/dist/cjs/client.js';
import { SocketIO } from 'boardgame.io/dist/cjs/multiplayer.js';
import { Ringo } from 'tavolo/games';
import { WorkerTransport } from 'tavolo/transport';
import WebSocket from 'ws';
import { Race } from './game.js';

const server = process.argv[2];
setTimeout(() => process.exit(1), 60_000);
const lobby = new LobbyClient({ server });

async function play(game, setupData, multiplayer, isEnough) {
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: 2, setupData, bots: { 1: 1 } });
  const { playerID, playerCredentials } = await lobby.joinMatch(game.name, matchID, { playerName: 'Ada' });
  const client = Client({ game, matchID, playerID, credentials: playerCredentials, multiplayer });
  client.start();
  for (let movedAt = -2; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
    const state = client.getState();
    if (state && isEnough(state)) return state;
    if (!state?.isActive || state._stateID < movedAt + 2) continue;
    movedAt = state._stateID;
    const [{ move, args }] = game.ai.enumerate(state.G, state.ctx, playerID);
    client.moves[move](...args);
  }
}

const own = () => WorkerTransport({ server: new URL(server).host, WebSocket });
const isOver = ({ ctx }) => ctx.gameover;
const states = await Promise.all([
  play(Race, 12, own(), isOver),
  play(Race, 12, SocketIO({ server }), isOver),
  play(Ringo, undefined, own(), ({ log }) => log.length >= 8).catch(() => null),
]);
console.log(JSON.stringify(states));
process.exit();`;

/** The tutorial's client, with no match and no credentials. It plays two of three seats in turn. */
const TUTORIAL = `import { Client } from 'boardgame.io/dist/cjs/client.js';
import { WorkerTransport } from 'tavolo/transport';
import WebSocket from 'ws';
import { Race } from './game.js';

setTimeout(() => process.exit(1), 60_000);
const multiplayer = WorkerTransport({ server: process.argv[2], WebSocket });
const client = Client({ game: Race, numPlayers: 3, playerID: '0', multiplayer });
async function until(isSo) {
  while (!isSo(client.getState() ?? {})) await new Promise((resolve) => setTimeout(resolve, 10));
}
client.start();
for (const [seat, next] of ['01', '12']) {
  await until(({ isConnected, G }) => isConnected && G.viewer === seat);
  client.moves.roll(1);
  await until(({ ctx }) => ctx.currentPlayer === next);
  client.updatePlayerID(next);
}
console.log(JSON.stringify(client.getState().G.squares));
process.exit();`;

/** Has Tavolo's bots play its games on the project's own `Client`, and prints where they end. */
const BOTS = `import { Bot, Step } from 'boardgame.io/dist/cjs/ai.js';
import { Client } from 'boardgame.io/dist/cjs/client.js';
import { createBot } from 'tavolo/bots';
import { Carrom, Ringo } from 'tavolo/games';

const results = [];
for (const game of [Ringo, Carrom]) {
  const client = Client({ game, numPlayers: 2 });
  const bot = createBot(game.name, { level: 1, seed: 1 });
  for (let moves = 0; moves < 30; moves++) await Step(client, bot);
  const { G, ctx, _stateID } = client.getState();
  results.push({ isBot: bot instanceof Bot, moves: _stateID, G, ctx });
}
console.log(JSON.stringify(results));`;

const VERSIONS = [
  {
    version: '0.49.11',
    packages: ['boardgame.io@0.49.11'],
    game: GAME_049,
    move: '(G, ctx)',
    hasRingo: false,
  },
  // npm installs the newest peer by itself.
  { version: '0.50.', packages: [], game: GAME_050, move: '({ G, ctx })', hasRingo: true },
];

const projects = new Map<string, Project>();
beforeAll(async () => {
  for (const { version, packages, game } of VERSIONS) {
    const project = await Project.with(...packages);
    project.write('game.js', game);
    projects.set(version, project);
  }
});

test('the package loads in Node beside a boardgame.io whose exports map hides its dist folder', async () => {
  const project = await Project.with();
  const file = 'node_modules/boardgame.io/package.json';
  const manifest = JSON.parse(readFileSync(join(project.folder, file), 'utf8'));
  const exports = { './*': './dist/cjs/*.js', './package.json': './package.json' };
  // It is a hard link, which other projects share.
  await project.shell(`rm ${file}`);
  project.write(file, JSON.stringify({ ...manifest, exports }));
  project.write('load.js', `import 'tavolo/transport';\n${BOTS.replace(/dist\/cjs\/|\.js/g, '')}`);
  expect(JSON.parse(await project.shell('node load.js'))).toMatchObject([
    { isBot: true, moves: 30 },
    { isBot: true },
  ]);
});

describe.for(VERSIONS)('beside boardgame.io $version', ({ version, move, hasRingo }) => {
  let project: Project;
  beforeAll(() => void (project = projects.get(version)!));

  test('there is one copy of it', async () => {
    const copies = (
      await project.shell('find node_modules -path "*node_modules/boardgame.io"')
    ).trim();
    expect(copies).toBe('node_modules/boardgame.io');
    expect(readFileSync(join(project.folder, copies, 'package.json'), 'utf8')).toContain(
      `"version": "${version}`,
    );
  });

  test('the host plays the project’s game, and Ringo beside 0.50, with bots, hooks and both transports', async () => {
    project.write('worker.js', WORKER);
    project.write('play.js', PLAY);
    const script = join(project.folder, 'out/worker.js');
    await bundleWorker(join(project.folder, 'worker.js'), script);
    const data = join(project.folder, 'data');
    const lines: string[] = [];
    const host = await startWorkerd({
      data,
      worker: hostWorker(script),
      onLine: (line) => lines.push(line),
    });
    onTestFinished(() => host.stop());

    const [own, stock, ringo] = JSON.parse(await project.shell(`node play.js ${host.url}`));
    for (const { G, ctx } of [own, stock]) {
      expect(G).toEqual({ goal: 12, squares: expect.any(Array), viewer: '0' });
      expect(G.squares[ctx.gameover.winner]).toBeGreaterThanOrEqual(12);
    }
    expect(ringo?.log.some(({ action }) => action.payload.playerID === '1') ?? false).toBe(
      hasRingo,
    );
    await expect.poll(() => lines, { timeout: 60_000 }).toContain('Finished: race');

    project.write('tutorial.js', TUTORIAL);
    const squares = JSON.parse(await project.shell(`node tutorial.js ${host.url}`));
    expect(squares.map(Math.sign)).toEqual([1, 1, 0]);
  });

  test('the command checks the project’s game, and solves its own', async () => {
    project.write(
      'goal.js',
      `import { Race } from './game.js';
      export default { ...Race, setup: (context) => Race.setup(context, 12) };`,
    );
    await project.shell('npx tavolo check goal.js --matches 5');
    const position = 'AA....../......../......../......../....D... 0 a';
    expect(await project.shell(`npx tavolo solve --position "${position}"`)).toContain(': win');
  });

  test('a TableGame has that version’s types', async () => {
    project.write(
      'typed.ts',
      `import { createHost, type TableGame } from 'tavolo/host';
      import { Ringo } from 'tavolo/games';

      const game: TableGame<{ last: string }> = {
        name: 'last',
        moves: { play: ${move} => ({ last: G.last + ctx.currentPlayer.trim() }) },
      };
      createHost({ games: [game, Ringo] });`,
    );
    expect(await project.typeCheck('typed.ts', 'preserve')).toBe('');
  });
});

test('Tavolo’s games and bots play in plain Node beside 0.50', async () => {
  const project = projects.get('0.50.')!;
  project.write('bots.js', BOTS);
  const results = JSON.parse(await project.shell('node bots.js'));
  expect(results).toMatchObject([0, 1].map(() => ({ isBot: true, moves: 30 })));
});

test.for(['Ringo', 'Carrom'])('beside 0.49, %s says that it needs 0.50', async (name) => {
  const project = projects.get('0.49.11')!;
  project.write(
    'start.js',
    `import { Client } from 'boardgame.io/dist/cjs/client.js';
    import { ${name} as game } from 'tavolo/games';
    Client({ game, numPlayers: 2 });`,
  );
  await expect(project.shell('node start.js')).rejects.toThrow('needs boardgame.io 0.50');
});

test('an older boardgame.io is named by npm, and by Tavolo if npm is overruled', async () => {
  const project = await Project.with();
  await project.shell('npm install --legacy-peer-deps boardgame.io@0.48.0');
  await expect(project.shell('npm ls boardgame.io')).rejects.toThrow('^0.49.11 || ^0.50.0');

  const message = 'Tavolo needs boardgame.io 0.49.11';
  project.write('client.js', "import 'tavolo/transport';");
  await expect(project.shell('node client.js')).rejects.toThrow(message);

  project.write('game.js', GAME_049);
  await expect(project.shell('npx tavolo check game.js')).rejects.toThrow(message);

  project.write('worker.js', WORKER);
  const script = join(project.folder, 'out/worker.js');
  await bundleWorker(join(project.folder, 'worker.js'), script);
  const data = join(project.folder, 'data');
  const lines: string[] = [];
  const started = startWorkerd({
    data,
    worker: hostWorker(script),
    onLine: (line) => lines.push(line),
  });
  await expect(started).rejects.toThrow('failed to start');
  await expect.poll(() => lines.join('\n')).toContain(message);
});
