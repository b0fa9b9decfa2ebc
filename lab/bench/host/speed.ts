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
  const floor = concurrent[names.indexOf(REDUCER)].serverUs;
  printTable(`${games.length} matches at once, with the CPU time of a move`, [
    ['Server', 'Median ms', 'Moves a second', 'Clients µs', 'Server µs', 'Beyond the reducer'],
    ...concurrent.map(({ medianMs, movesPerSecond, clientUs, serverUs }, index) => [
      names[index],
      formatNumber(medianMs, 1),
      movesPerSecond,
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
    ["The server's CPU time", ...ratios(concurrent, 'serverUs')],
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

type Round = Awaited<ReturnType<typeof playAtOnce>>;

/**
 * The first moves of many games at once, each played as fast as it is answered. The servers take
 * turns here too, and each figure is the median of a server's rounds.
 */
async function measureConcurrent(games: ScriptedMove[][], servers: BenchServer[]) {
  const openings = games.map((moves) => moves.slice(0, MOVES_PER_MATCH));
  const rounds = servers.map((): Round[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, server] of servers.entries())
      rounds[index].push(await playAtOnce(openings, server));
  }
  return rounds.map((own): Round => {
    const middle = (name: keyof Round) => median(own.map((round) => round[name]));
    return {
      medianMs: middle('medianMs'),
      movesPerSecond: middle('movesPerSecond'),
      clientUs: middle('clientUs'),
      serverUs: middle('serverUs'),
    };
  });
}

async function playAtOnce(games: ScriptedMove[][], server: BenchServer) {
  const matches = await Promise.all(games.map(() => server.open()));
  const times: number[] = [];
  const playOut = async (match: BenchMatch, index: number): Promise<void> => {
    for (const move of games[index]) times.push(await measureMs(() => match.play(move)));
  };
  const before = { client: cpuMs(), server: cpuMsOf(server.pid) };
  const totalMs = await measureMs(() => Promise.all(matches.map(playOut)));
  const clientUs = (1000 * (cpuMs() - before.client)) / times.length;
  const serverUs = (1000 * (cpuMsOf(server.pid) - before.server)) / times.length;
  for (const match of matches) match.close();
  const movesPerSecond = (1000 * times.length) / totalMs;
  return { medianMs: median(times), movesPerSecond, clientUs, serverUs };
}
