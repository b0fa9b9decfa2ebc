// An author's game with secrets: its stored matches, its export and its built site.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { TestWorkbench } from '../tools/workbench-support';
import { withoutAdditions } from './support/additions';
import { runCommand, serveCommand } from './support/command';
import { corrected } from './support/corrections';
import { startCustomHost } from './support/custom-host';
import { writeDatabases } from './support/databases';
import { json, request } from './support/http';
import { readFixture, releasesWith } from './support/releases';
import { startResults } from './support/results';
import { RawSocket } from './support/socket';
import { withAge } from './support/times';

const PLAY = { name: 'play', args: [0] };

const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'tavolo-'));

async function connect(server: string, match, playerID?: string) {
  const socket = await RawSocket.connect(server, match, playerID);
  onTestFinished(() => socket.close());
  return socket;
}

/** A log without the arguments of other seats' moves, which a later host may keep from a viewer. */
function withOwnArguments({ state, initialState, log }, viewer?: string) {
  const own = log.map((entry) => {
    const { args, ...payload } = entry.action.payload;
    const isOwn = payload.playerID === viewer;
    return {
      ...entry,
      action: { ...entry.action, payload: isOwn ? { ...payload, args } : payload },
    };
  });
  return { state, initialState, log: own };
}

describe.for(releasesWith('cards.json'))('a game with secrets on $version', ({ folder }) => {
  const fixture = readFixture(folder, 'cards.json');
  const exported = readFixture(folder, 'export.json');

  let matches, host, results;

  // Started first, so that the ten seconds until the hook's next try pass during other tests.
  beforeAll(async () => {
    const data = temporaryFolder();
    const stored = withAge(fixture);
    matches = stored.matches;
    await writeDatabases(data, stored.databases);
    results = await startResults(200);
    const vars = { RESULTS_URL: results.url, TAVOLO_OWNER_SECRET: 'owner' };
    host = await startCustomHost(join(folder, 'custom-host.js'), '.', { data, vars });
    return async () => {
      await host.stop();
      results.stop();
      rmSync(data, { recursive: true });
    };
  });

  test('the workbench plays its export again exactly', async () => {
    const workbench = new TestWorkbench();
    onTestFinished(() => workbench.stop());
    const game = readFileSync(join(folder, 'cards.js'), 'utf8');
    await workbench.start(game, ['--open', join(folder, 'export.json')]);
    await expect.poll(() => workbench.match?.cursor).toBe(exported.steps.length - 1);
    expect(workbench.match.steps).toMatchObject(exported.steps.map(() => ({ status: 'same' })));
    expect(workbench.match.state.G).toEqual(exported.steps.at(-1).state.G);
  });

  test('its built site is served, and is built over with its matches kept', async () => {
    const project = temporaryFolder();
    onTestFinished(() => rmSync(project, { recursive: true }));
    const site = join(project, 'site');
    const files = unzipSync(readFileSync(join(folder, 'site.zip')));
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(site, path)), { recursive: true });
      writeFileSync(join(site, path), bytes);
    }
    cpSync(join(folder, 'cards.js'), join(project, 'cards.js'));
    const match = { game: 'cards', matchID: '', credentials: {} };

    /** Checks that the page and its script are served, runs the task, and stops the server. */
    async function withSite(task: (url: string) => Promise<void>) {
      const server = await serveCommand('.', ['serve', site, '--port', '0']);
      try {
        const page = await (await fetch(server.url)).text();
        expect(page).toMatch(/<title>Cards/);
        const script = await fetch(new URL(/<script[^>]* src="(.+?)"/.exec(page)[1], server.url));
        expect(script.headers.get('Content-Type')).toContain('javascript');
        await task(server.url);
      } finally {
        await server.stop();
      }
    }

    let before;
    await withSite(async (url) => {
      match.matchID = (await json(`${url}/games/cards/create`, { numPlayers: 2 })).matchID;
      for (const playerName of ['Red', 'Blue']) {
        const seat = await json(`${url}/games/cards/${match.matchID}/join`, { playerName });
        match.credentials[seat.playerID] = seat.playerCredentials;
      }
      await (await connect(url, match, '0')).move(PLAY);
      before = (await connect(url, match, '1')).view.state.G;
    });

    expect(await runCommand('.', 'build cards.js', { cwd: project })).toMatchObject({
      failed: false,
    });
    expect(readFileSync(join(site, 'worker/index.js')).equals(files['worker/index.js'])).toBe(
      false,
    );
    const { name, migrations } = JSON.parse(Buffer.from(files['wrangler.json']).toString());
    const config = readFixture(site, 'wrangler.json');
    expect(config.name).toBe(name);
    // Cloudflare applies the migrations that follow the last one that it has seen.
    expect(config.migrations.slice(0, migrations.length)).toEqual(migrations);
    expect(config.migrations).toContainEqual({ tag: 'v3', new_sqlite_classes: ['Club'] });
    expect(config.durable_objects.bindings).toContainEqual({ name: 'CLUBS', class_name: 'Club' });

    await withSite(async (url) => {
      const blue = await connect(url, match, '1');
      expect(blue.view.state.G).toEqual(before);
      await blue.move(PLAY);
      const { clubID } = await json(`${url}/api/clubs`, { name: 'Fridays' });
      expect(await json(`${url}/api/clubs/${clubID}`)).toMatchObject({ name: 'Fridays' });
      const link = `${url}/api/transfers/${'0'.repeat(32)}`;
      await fetch(link, { method: 'PUT', body: 'sealed' });
      expect(await (await fetch(link)).text()).toBe('sealed');
    });
  });

  describe('its stored matches', () => {
    // This comes first, so that no request has woken the match.
    test('the onGameOver that was owed is delivered', async () => {
      await expect.poll(() => results.events[0]).toMatchObject(fixture.owed);
    });

    test.for(['running', 'finished'])('the %s one shows each viewer the same', async (kind) => {
      const match = matches[kind];
      const { table } = corrected(match);
      const present = await json(`${host.url}/api/matches/${match.matchID}`);
      expect(withoutAdditions(present, table)).toEqual({ ...table, clock: expect.anything() });

      for (const { playerID, sync } of match.views) {
        const { view, frames } = await connect(host.url, match, playerID);
        const released = withOwnArguments(sync, playerID);
        expect(withoutAdditions(withOwnArguments(view, playerID), released)).toEqual(released);
        const secrets = new Set(JSON.stringify(frames).match(/secret of \d/g));
        expect([...secrets]).toEqual(playerID ? [`secret of ${playerID}`] : []);
      }
    });

    test('the running one goes on without the seat that is out, and its clock runs', async () => {
      const match = matches.running;
      const blue = await connect(host.url, match, '1');
      await blue.move(PLAY);
      const { table, log } = await blue.until(({ state }) => state.ctx.currentPlayer === '3');
      const moves = log.filter(({ action }) => action.type === 'MAKE_MOVE');
      expect(moves.at(-1).action.payload).toMatchObject({ type: 'skip', playerID: '2' });
      expect(table.clock.running.side).toBe(3);
      expect(table.clock.remainingMs[0]).toBe(match.table.clock.remainingMs[0]);
      expect(table.clock.remainingMs[1]).toBeGreaterThan(
        match.table.clock.remainingMs[1] - 600_000,
      );
    });

    test('the owner gets the same export', async () => {
      const url = `${host.url}/api/owner/matches/${exported.matchID}`;
      const { body } = await request(url, undefined, { Authorization: 'Bearer owner' });
      expect(body).toMatchObject({ ...exported, version: expect.any(Number) });
    });
  });
});
