// `npm run bench -- scale`: what a move and a match cost among 100 live matches and among 1,000, and
// what the open tables cost to serve. Each player has an address, under the default limits.

import { join } from 'node:path';
import type { Game } from 'boardgame.io';
import { Ringo } from '../../games';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { type ScriptedMove, scriptGames } from '../harness/moves';
import { withTemporaryFolder } from '../harness/process';
import { formatNumber, mean, measureMs, median, printTable, type Row } from '../harness/report';
import { cpuMsOf, residentBytesOf, startMeasuredWorkerd } from '../harness/usage';
import { Visitor, type VisitorSocket } from '../harness/visitor';

const GAME = Ringo as Game;
const SIZES = [100, 1000];
/** Moves or requests under way at once. It is the same at each size, so only the matches differ. */
const AT_ONCE = 10;
const WARM_UP = { matches: 20, moves: 80 };
/** In a round, every match makes a move. */
const ROUNDS = 10;
const LISTS = 2000;
const HEARTBEAT_MS = 30_000;
/** An object that is idle for this long hibernates, and its next move costs more. */
const HIBERNATION_MS = 10_000;
const LONGEST_RUN_MS = 10 * 60_000;

interface LiveMatch {
  sockets: VisitorSocket[];
  script: ScriptedMove[];
}

/** The people at one server, and what they cost it. */
class Crowd {
  readonly #visitors: Visitor[] = [];
  readonly #deadline = AbortSignal.timeout(LONGEST_RUN_MS);
  readonly #heartbeat = setInterval(() => {
    for (const visitor of this.#visitors) visitor.sendHeartbeats();
  }, HEARTBEAT_MS);

  constructor(readonly server: Awaited<ReturnType<typeof startMeasuredWorkerd>>) {}

  newVisitor(): Visitor {
    const { length } = this.#visitors;
    this.#visitors.push(new Visitor(this.server.url, `10.0.${length >> 8}.${length & 255}`));
    return this.#visitors[length];
  }

  /** Does a task `count` times. Gives the server's processor time for one, and the median wait. */
  async measure(count: number, task: (index: number) => Promise<unknown>) {
    const cpuBefore = cpuMsOf(this.server.pid);
    const waits: number[] = [];
    let next = 0;
    const work = async (): Promise<void> => {
      for (let index = next++; index < count; index = next++) {
        this.#deadline.throwIfAborted();
        waits.push(await measureMs(() => task(index)));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return { cpuMs: (cpuMsOf(this.server.pid) - cpuBefore) / count, waitMs: median(waits) };
  }

  /** They are listed, and so also report to the directory. */
  async openMatches(count: number, scripts: ScriptedMove[][]) {
    const matches: LiveMatch[] = [];
    const { cpuMs } = await this.measure(count, async (index) => {
      const players = [this.newVisitor(), this.newVisitor()];
      const first = await players[0].create(GAME);
      const seats = [first, await players[1].join(GAME, first.matchID)];
      const sockets = await Promise.all(seats.map((seat, id) => players[id].connect(GAME, seat)));
      matches.push({ sockets, script: scripts[index % scripts.length] });
    });
    return { matches, openingMs: cpuMs };
  }

  playRound(matches: LiveMatch[]) {
    return this.measure(matches.length, async (index) => {
      const { sockets, script } = matches[index];
      const stateID = sockets[0].state!._stateID;
      const { seat, name, args } = script[stateID];
      sockets[seat].send({ type: 'move', name, args, stateID });
      for (const socket of sockets) await socket.until(() => socket.state!._stateID > stateID);
    });
  }

  stop(): Promise<void> {
    clearInterval(this.#heartbeat);
    return this.server.stop();
  }
}

/** The matches that warm the server up stay in play, or later ones would reuse their memory. */
async function fill(crowd: Crowd, size: number, scripts: ScriptedMove[][]) {
  const warmUp = await crowd.openMatches(WARM_UP.matches, scripts);
  for (let move = 0; move < WARM_UP.moves; move++) await crowd.playRound(warmUp.matches);
  const bytesBefore = residentBytesOf(crowd.server.pid);
  const rounds: { cpuMs: number; waitMs: number }[] = [];
  const { matches, openingMs } = await crowd.openMatches(size - WARM_UP.matches, scripts);
  return { crowd, bytesBefore, rounds, openingMs, matches: [...warmUp.matches, ...matches] };
}

/** The servers take turns, so that other load falls on both alike. */
async function reportMatches(crowds: Crowd[]): Promise<void> {
  const scripts = scriptGames(GAME, 20, WARM_UP.moves + ROUNDS + 2);
  const runs = await Promise.all(SIZES.map((size, index) => fill(crowds[index], size, scripts)));
  // This wakes those that hibernated while the others were opened.
  for (const { crowd, matches } of runs.toReversed()) await crowd.playRound(matches);
  const roundsMs: number[] = [];
  while (roundsMs.length < ROUNDS) {
    const start = performance.now();
    for (const { crowd, matches, rounds } of runs) rounds.push(await crowd.playRound(matches));
    roundsMs.push(performance.now() - start);
  }
  printTable('Live matches, each with two sockets', [
    ['Matches', 'CPU ms to open', 'CPU ms a move', 'Median round trip ms', 'kB a match'],
    ...runs.map(({ crowd, matches, bytesBefore, openingMs, rounds }): Row => [
      matches.length,
      formatNumber(openingMs, 1),
      formatNumber(mean(rounds.map(({ cpuMs }) => cpuMs)), 2),
      formatNumber(median(rounds.map(({ waitMs }) => waitMs)), 1),
      (residentBytesOf(crowd.server.pid) - bytesBefore) / (matches.length - WARM_UP.matches) / 1000,
    ]),
  ]);
  const slow = roundsMs.filter((ms) => ms > HIBERNATION_MS).length;
  if (slow > 0) console.log(`${slow} of ${ROUNDS} rounds were so slow that matches hibernated.\n`);
}

async function reportLists(crowd: Crowd): Promise<void> {
  const tables = DEFAULT_LIMITS.listedMatches;
  await crowd.measure(tables, async () => {
    const maker = crowd.newVisitor();
    await maker.connect(GAME, await maker.create(GAME));
  });
  const rows: Row[] = [['From', 'CPU ms a request']];
  const sources = { 'The directory': { 'Cache-Control': 'no-cache' }, 'A recent copy': {} };
  for (const [name, headers] of Object.entries(sources)) {
    const list = () => crowd.newVisitor().request('/api/tables', undefined, '', headers);
    rows.push([name, formatNumber((await crowd.measure(LISTS, list)).cpuMs, 2)]);
  }
  printTable(`A list of ${tables} open tables`, rows);
}

export function benchScale(): Promise<void> {
  return withTemporaryFolder(async (folder) => {
    const crowds: Crowd[] = [];
    try {
      for (const size of SIZES) {
        crowds.push(new Crowd(await startMeasuredWorkerd({ data: join(folder, `${size}`) })));
      }
      await reportMatches(crowds);
      await reportLists(crowds[0]);
    } finally {
      await Promise.all(crowds.map((crowd) => crowd.stop()));
    }
  });
}
