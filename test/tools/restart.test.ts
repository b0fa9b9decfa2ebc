// Real restarts, with real time. Each test has a server of its own, and they wait side by side.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, test, type TestContext } from 'vitest';
import { Ringo } from '../../games';
import { claimableAt } from '../../protocol/permissions';
import { timeLeftMs, type Table, type TimeControl } from '../../protocol/table';
import { TestClient } from '../../lab/harness/client';
import { randomMove } from '../../lab/harness/moves';
import { spawnServer } from '../../lab/harness/process';
import { hostTestServer, openMatch } from '../../lab/harness/test-server';
import { startWorkerd } from '../../cli/serve/workerd';

const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
afterAll(() => rmSync(folder, { recursive: true }));

const QUICK: TimeControl = { kind: 'move', seconds: 4 };
const BANK: TimeControl = { kind: 'bank', seconds: 300, increment: 0 };
const DAILY: TimeControl = { kind: 'move', seconds: 86_400 };
/** Long enough for `QUICK`'s flag to be well overdue. */
const OUTAGE_MS = 7500;
const SOON = { timeout: 60_000, interval: 200 };

async function tableAt(url: string, matchID: string): Promise<Table> {
  return (await fetch(`${url}/api/matches/${matchID}`)).json();
}

/** A match in which both have moved, so that seat 0's clock runs. Both are still connected. */
async function begin(url: string, clock: TimeControl, { onTestFinished }: TestContext) {
  const seats = await openMatch(url, 'ringo', { numPlayers: 2, clock });
  const players = seats.map((seat) => new TestClient(hostTestServer(url), Ringo, seat));
  const leave = () => players.forEach(({ client }) => client.stop());
  onTestFinished(leave);
  const move = async (stateID: number) => {
    const player = players[stateID % 2];
    await player.until(() => player.confirmed === stateID);
    const { name, args } = randomMove(Ringo, player.client.getState()!, () => 0);
    player.client.moves[name](...args);
    await player.until(() => player.confirmed > stateID);
  };
  await move(0);
  await move(1);
  return { matchID: seats[0].matchID, leave, move };
}

const usedMs = ({ clock }: Table, side = 0) =>
  clock!.control.seconds * 1000 - timeLeftMs(clock!, side, Date.now());

describe.concurrent('on a runtime that tells the host nothing', () => {
  async function start(data: string, { onTestFinished }: TestContext, port?: number) {
    const server = await startWorkerd({ data: join(folder, data), port });
    onTestFinished(() => server.stop().catch(() => {}));
    return server;
  }

  test('no clock is charged for an outage that dropped its players, nor for the next', async (context) => {
    let server = await start('dropped', context);
    const matches = [];
    for (const clock of [BANK, DAILY, QUICK]) matches.push(await begin(server.url, clock, context));
    await server.stop();
    await sleep(OUTAGE_MS);
    server = await start('dropped', context, server.port);
    for (const { matchID } of matches) {
      const table = await tableAt(server.url, matchID);
      expect([table.status, usedMs(table)]).toEqual(['playing', 0]);
    }

    const { matchID } = matches[0];
    const isBack = async () => (await tableAt(server.url, matchID)).seats.every((s) => s.connected);
    await context.expect.poll(isBack, SOON).toBe(true);
    await server.stop();
    const stoppedAt = Date.now();
    server = await start('dropped', context);
    const { clock } = await tableAt(server.url, matchID);
    expect(clock!.remainingMs[0]).toBe(300_000);
    expect(clock!.running!.since).toBeGreaterThan(stoppedAt + 3000);
  });

  test('a flag that fell in an outage is put off once, and then an absent player loses', async (context) => {
    let server = await start('away', context);
    const bank = await begin(server.url, BANK, context);
    const quick = await begin(server.url, QUICK, context);
    for (const { matchID, leave } of [bank, quick]) {
      leave();
      const isEmpty = async () =>
        !(await tableAt(server.url, matchID)).seats.some((s) => s.connected);
      await context.expect.poll(isEmpty, SOON).toBe(true);
    }
    const before = await tableAt(server.url, bank.matchID);
    await server.stop();
    await sleep(OUTAGE_MS);
    server = await start('away', context);
    expect((await tableAt(server.url, quick.matchID)).status).toBe('playing');
    // Players who left are no sign of an outage, or anybody could make one.
    expect((await tableAt(server.url, bank.matchID)).clock).toEqual(before.clock);
    await context.expect
      .poll(async () => (await tableAt(server.url, quick.matchID)).gameover, SOON)
      .toMatchObject({ winner: '1', reason: 'time' });
  });
});

describe('under tavolo serve', { concurrent: true, skip: process.platform === 'win32' }, () => {
  async function serve(data: string, { onTestFinished }: TestContext) {
    const args = ['dist/command/tavolo.js', '--port', '0', '--data', join(folder, data)];
    const env = { ...process.env, TMPDIR: folder };
    const server = await spawnServer(process.execPath, args, { env });
    onTestFinished(() => server.kill());
    return server;
  }

  function workerdOf(pid: number): number {
    return Number(execFileSync('pgrep', ['-P', String(pid), 'workerd'], { encoding: 'utf8' }));
  }

  test('a kill ends workerd too, and a night without the server costs nobody time', async (context) => {
    const first = await serve('killed', context);
    const { matchID, leave } = await begin(first.url, DAILY, context);
    leave();
    await sleep(3000);
    const usedBefore = usedMs(await tableAt(first.url, matchID));
    first.child.kill('SIGKILL');
    await once(first.child, 'exit');
    const usedByKill = usedBefore + 1000;
    await sleep(4000);

    // It would be refused if the first workerd were still running.
    const { url } = await serve('killed', context);
    const table = await tableAt(url, matchID);
    expect(table.clock!.running!.since).toBeGreaterThan(Date.now());
    expect(usedMs(table)).toBeGreaterThan(0);
    expect(usedMs(table)).toBeLessThan(usedByKill);
  });

  test('a machine that sleeps through a flag decides nothing, and hands out no claim', async (context) => {
    const { url, child } = await serve('asleep', context);
    const { matchID } = await begin(url, QUICK, context);
    process.kill(-child.pid!, 'SIGSTOP');
    await sleep(OUTAGE_MS);
    const wokeAt = Date.now();
    process.kill(-child.pid!, 'SIGCONT');
    const table = await tableAt(url, matchID);
    expect(table.status).toBe('playing');
    expect(claimableAt(table, '1') ?? Infinity).toBeGreaterThan(wokeAt + 60_000);
    expect(table.clock!.running!.since).toBeGreaterThan(wokeAt + 3000);
  });

  test('a workerd that dies is started again at the same address, and play goes on', async (context) => {
    const server = await serve('crashed', context);
    const { url, child } = server;
    const { matchID, move } = await begin(url, BANK, context);
    process.kill(workerdOf(child.pid!), 'SIGKILL');
    await context.expect.poll(() => server.output(), SOON).toContain('Starting it again');
    const isBack = async () => (await tableAt(url, matchID)).seats.every((s) => s.connected);
    await context.expect.poll(isBack, SOON).toBe(true);
    await move(2);
    expect((await tableAt(url, matchID)).toMove).toEqual(['1']);
  });
});
