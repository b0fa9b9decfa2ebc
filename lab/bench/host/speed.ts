// The round trip of a move, its CPU time and the moves a second, on servers that play the same games.

import type { ScriptedMove } from '../../harness/moves';
import {
  cpuMs,
  formatNumber,
  mean,
  median,
  measureMs,
  printTable,
  quantile,
} from '../../harness/report';
import type { BenchMatch } from '../../harness/transport-match';
import { cpuMsOf } from '../../harness/usage';
import type { BenchServer } from './servers';

const GAMES = 10;
export const MOVES_PER_MATCH = 50;
const ROUNDS = 3;
/** The matches that are played at once for their CPU time, and the moves of each in a server's turn. */
const CPU_BATCH = { matches: 10, moves: 10 };

/** The server whose CPU time is taken off the others', to leave what is their own. */
export const REDUCER = 'Reducer and one row';

/** The ratios compare the first server, this host, with each of the others. */
export async function reportSpeed(
  games: ScriptedMove[][],
  servers: Record<string, BenchServer>,
): Promise<void> {
  const names = Object.keys(servers);
  // This comes first because it also warms every server up.
  const concurrent = await measureConcurrent(games, Object.values(servers));
  printTable(`${games.length} matches at once`, [
    ['Server', 'Median ms', 'Moves a second'],
    ...concurrent.map(({ medianMs, movesPerSecond }, index) => [
      names[index],
      formatNumber(medianMs, 1),
      movesPerSecond,
    ]),
  ]);

  const cpu = await measureCpu(games, Object.values(servers));
  const floor = cpu[names.indexOf(REDUCER)].serverUs;
  printTable('The CPU time of a move', [
    ['Server', 'Clients µs', 'Server µs', 'Beyond the reducer'],
    ...cpu.map(({ clientUs, serverUs }, index) => [
      names[index],
      clientUs,
      serverUs,
      serverUs - floor,
    ]),
  ]);

  const single = await measureSingle(games, Object.values(servers));
  printTable('One match at a time', [
    ['Server', 'Median ms', '99% ms', 'Moves a second', 'Bytes a move'],
    ...single.map(({ medianMs, p99Ms, movesPerSecond, bytesPerMove }, index) => [
      names[index],
      formatNumber(medianMs, 2),
      formatNumber(p99Ms, 2),
      movesPerSecond,
      bytesPerMove,
    ]),
  ]);

  const ratios = <Name extends string>([host, ...peers]: Record<Name, number>[], name: Name) =>
    peers.map((peer) => formatNumber(host[name] / peer[name], 2));
  printTable(`${names[0]}, divided by each of the others`, [
    ['Figure', ...names.slice(1)],
    ['Median round trip, one match', ...ratios(single, 'medianMs')],
    ['Moves a second, 100 matches', ...ratios(concurrent, 'movesPerSecond')],
    ["The server's CPU time", ...ratios(cpu, 'serverUs')],
    ['Bytes a move', ...ratios(single, 'bytesPerMove')],
  ]);
}

/** Whole games, one at a time. The servers take turns, so that other load falls on all alike. */
async function measureSingle(games: ScriptedMove[][], servers: BenchServer[]) {
  const runs = servers.map((server) => ({ server, times: [] as number[], bytes: 0 }));
  for (const moves of games.slice(0, GAMES)) {
    for (const run of runs) {
      const match = await run.server.open();
      const bytesToConnect = match.bytes();
      for (const move of moves) run.times.push(await measureMs(() => match.play(move)));
      run.bytes += match.bytes() - bytesToConnect;
      match.close();
    }
  }
  return runs.map(({ times, bytes }) => ({
    medianMs: median(times),
    p99Ms: quantile(times, 0.99),
    movesPerSecond: 1000 / mean(times),
    bytesPerMove: bytes / times.length,
  }));
}

/**
 * The first moves of many games at once, each played as fast as it is answered. The servers take
 * turns here too, and each one's median round is reported.
 */
async function measureConcurrent(games: ScriptedMove[][], servers: BenchServer[]) {
  const openings = games.map((moves) => moves.slice(0, MOVES_PER_MATCH));
  const rounds = servers.map(() => [] as { medianMs: number; movesPerSecond: number }[]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, server] of servers.entries()) {
      const matches = await Promise.all(games.map(() => server.open()));
      rounds[index].push(await playAtOnce(matches, openings));
      for (const match of matches) match.close();
    }
  }
  return rounds.map(
    (figures) => figures.sort((a, b) => a.movesPerSecond - b.movesPerSecond)[(ROUNDS - 1) / 2],
  );
}

/** Other load slows even CPU time, through the caches, so the servers' turns here are short. */
async function measureCpu(games: ScriptedMove[][], servers: BenchServer[]) {
  const totals = servers.map(() => ({ clientUs: 0, serverUs: 0 }));
  const usPerMove = (ms: number) => (1000 * ms) / (games.length * MOVES_PER_MATCH);
  for (let first = 0; first < games.length; first += CPU_BATCH.matches) {
    const batch = games.slice(first, first + CPU_BATCH.matches);
    const open = (server: BenchServer) => Promise.all(batch.map(() => server.open()));
    const matches = await Promise.all(servers.map(open));
    for (let from = 0; from < MOVES_PER_MATCH; from += CPU_BATCH.moves) {
      const turn = batch.map((moves) => moves.slice(from, from + CPU_BATCH.moves));
      for (const [index, { pid }] of servers.entries()) {
        const before = { server: cpuMsOf(pid), client: cpuMs() };
        await playAtOnce(matches[index], turn);
        totals[index].clientUs += usPerMove(cpuMs() - before.client);
        totals[index].serverUs += usPerMove(cpuMsOf(pid) - before.server);
      }
    }
    for (const match of matches.flat()) match.close();
  }
  return totals;
}

async function playAtOnce(matches: BenchMatch[], games: ScriptedMove[][]) {
  const times: number[] = [];
  const playOut = async (match: BenchMatch, index: number): Promise<void> => {
    for (const move of games[index]) times.push(await measureMs(() => match.play(move)));
  };
  const totalMs = await measureMs(() => Promise.all(matches.map(playOut)));
  return { medianMs: median(times), movesPerSecond: (1000 * times.length) / totalMs };
}
