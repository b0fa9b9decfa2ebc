// Plays a game with secrets on an author's host, and saves the rows, each viewer's view and an export.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { runCommand } from '../support/command';
import { startCustomHost } from '../support/custom-host';
import { readDatabases } from '../support/databases';
import { json } from '../support/http';
import { startResults } from '../support/results';
import { RawSocket } from '../support/socket';
import { FIXTURES, RELEASE, withDataFolder, writeJsonFixture } from './release';

const ENTRY = fileURLToPath(new URL('custom-host.js', import.meta.url));
const OWNER = { TAVOLO_OWNER_SECRET: 'owner' };

/** Green resigns after two rounds. The others play on until `done`. */
async function playMatch(server: string, done: (view) => unknown) {
  const clock = { kind: 'bank', seconds: 3600, increment: 2 };
  const { matchID } = await json(`${server}/games/cards/create`, { numPlayers: 4, clock });
  const match = { game: 'cards', matchID, credentials: {} };
  const sockets: RawSocket[] = [];
  for (const playerName of ['Red', 'Blue', 'Green', 'Yellow']) {
    const seat = await json(`${server}/games/cards/${matchID}/join`, { playerName });
    match.credentials[seat.playerID] = seat.playerCredentials;
    sockets.push(await RawSocket.connect(server, match, seat.playerID));
  }
  while (!done(sockets[0].view)) {
    const { ctx, _stateID } = sockets[0].view.state;
    const seat = ctx.currentPlayer;
    if (ctx.turn === 11) sockets[2].act({ type: 'resign' });
    else if (ctx.turn <= 4) await sockets[seat].move({ name: 'note', args: [`secret of ${seat}`] });
    else if (seat !== '2' || ctx.turn < 11)
      await sockets[seat].move({ name: 'play', args: [ctx.turn % 2] });
    for (const socket of sockets) await socket.until(({ state }) => state._stateID > _stateID);
  }
  for (const socket of sockets) socket.close();
  return match;
}

async function describeMatch(server: string, match) {
  const table = await json(`${server}/api/matches/${match.matchID}`);
  const views = [];
  for (const playerID of [undefined, ...Object.keys(match.credentials)]) {
    const socket = await RawSocket.connect(server, match, playerID);
    socket.close();
    const { state, initialState, log } = socket.frames[0];
    views.push({ playerID, sync: { state, initialState, log } });
  }
  return { ...match, table, views };
}

test('stored matches with secrets', () =>
  withDataFolder(async (data) => {
    const results = await startResults(503);
    const options = { data, vars: { ...OWNER, RESULTS_URL: results.url } };
    let host = await startCustomHost(ENTRY, RELEASE, options);
    // Past the 32 steps at which a row is closed and deflated.
    const running = await playMatch(host.url, ({ state }) => state.ctx.turn === 34);
    const finished = await playMatch(host.url, ({ table }) => table.gameover);
    await expect.poll(() => results.events).toHaveLength(1);
    const [owed] = results.events;
    const exported = await runCommand(
      RELEASE,
      `export ${finished.matchID} --server ${host.url} --out ${join(FIXTURES, 'export.json')}`,
      { variables: OWNER },
    );
    expect(exported).toMatchObject({ failed: false });
    await host.stop();

    const savedAt = Date.now();
    const databases = await readDatabases(data, [running.matchID, finished.matchID]);
    host = await startCustomHost(ENTRY, RELEASE, options);
    const matches = {
      running: await describeMatch(host.url, running),
      finished: await describeMatch(host.url, finished),
    };
    await host.stop();
    results.stop();
    writeJsonFixture('cards.json', { savedAt, databases, matches, owed }, 4);
  }));
