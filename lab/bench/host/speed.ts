import { median, measureMs, quantile } from '../report';
import type { BenchMatch, ScriptedMove } from './match';

/** Opens a new match of the game on one of the servers that are compared. */
export type MatchOpener = () => Promise<BenchMatch>;

const GAMES = 10;
export const MOVES_PER_MATCH = 50;
const ROUNDS = 3;

export interface SingleMatchFigures {
  medianMs: number;
  p99Ms: number;
  movesPerSecond: number;
  bytesPerMove: number;
}

/** Whole games, one at a time. The servers take turns, so that other load falls on all alike. */
export async function measureSingle(
  games: ScriptedMove[][],
  servers: MatchOpener[],
): Promise<SingleMatchFigures[]> {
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
    movesPerSecond: (1000 * times.length) / times.reduce((sum, time) => sum + time),
    bytesPerMove: bytes / times.length,
  }));
}

export interface ConcurrentFigures {
  medianMs: number;
  movesPerSecond: number;
}

/**
 * The first moves of many games at once, each played as fast as it is answered. The servers take
 * turns here too, and each one's median round is reported.
 */
export async function measureConcurrent(
  games: ScriptedMove[][],
  servers: MatchOpener[],
): Promise<ConcurrentFigures[]> {
  const openings = games.map((moves) => moves.slice(0, MOVES_PER_MATCH));
  const rounds = servers.map((): ConcurrentFigures[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, open] of servers.entries())
      rounds[index].push(await playAtOnce(openings, open));
  }
  return rounds.map(
    (figures) => figures.sort((a, b) => a.movesPerSecond - b.movesPerSecond)[(ROUNDS - 1) / 2],
  );
}

async function playAtOnce(games: ScriptedMove[][], open: MatchOpener): Promise<ConcurrentFigures> {
  const matches = await Promise.all(games.map(() => open()));
  const times: number[] = [];
  const playOut = async (match: BenchMatch, index: number): Promise<void> => {
    for (const move of games[index]) times.push(await measureMs(() => match.play(move)));
  };
  const totalMs = await measureMs(() => Promise.all(matches.map(playOut)));
  for (const match of matches) match.close();
  return { medianMs: median(times), movesPerSecond: (1000 * times.length) / totalMs };
}
