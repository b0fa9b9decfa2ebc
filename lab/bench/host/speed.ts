// The round trip of a move, and the moves a second, on servers that play the same games.

import type { ScriptedMove } from '../../harness/moves';
import { formatNumber, mean, median, measureMs, printTable, quantile } from '../../harness/report';
import type { BenchMatch } from '../../harness/transport-match';

/** Opens a new match of the game on one of the servers that are compared. */
type MatchOpener = () => Promise<BenchMatch>;

const GAMES = 10;
export const MOVES_PER_MATCH = 50;
const ROUNDS = 3;

/** The ratios compare the first server, this host, with each of the others. */
export async function reportSpeed(
  games: ScriptedMove[][],
  servers: Record<string, MatchOpener>,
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
    ['Bytes a move', ...ratios(single, 'bytesPerMove')],
  ]);
}

/** Whole games, one at a time. The servers take turns, so that other load falls on all alike. */
async function measureSingle(games: ScriptedMove[][], servers: MatchOpener[]) {
  const runs = servers.map((open) => ({ open, times: [] as number[], bytes: 0 }));
  for (const moves of games.slice(0, GAMES)) {
    for (const run of runs) {
      const match = await run.open();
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
async function measureConcurrent(games: ScriptedMove[][], servers: MatchOpener[]) {
  const openings = games.map((moves) => moves.slice(0, MOVES_PER_MATCH));
  const rounds = servers.map(() => [] as { medianMs: number; movesPerSecond: number }[]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, open] of servers.entries())
      rounds[index].push(await playAtOnce(openings, open));
  }
  return rounds.map(
    (figures) => figures.sort((a, b) => a.movesPerSecond - b.movesPerSecond)[(ROUNDS - 1) / 2],
  );
}

async function playAtOnce(games: ScriptedMove[][], open: MatchOpener) {
  const matches = await Promise.all(games.map(() => open()));
  const times: number[] = [];
  const playOut = async (match: BenchMatch, index: number): Promise<void> => {
    for (const move of games[index]) times.push(await measureMs(() => match.play(move)));
  };
  const totalMs = await measureMs(() => Promise.all(matches.map(playOut)));
  for (const match of matches) match.close();
  return { medianMs: median(times), movesPerSecond: (1000 * times.length) / totalMs };
}
