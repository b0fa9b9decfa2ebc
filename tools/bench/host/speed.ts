import { median, millisecondsOf, quantile } from '../report';
import type { Table, Turn } from './table';

/** Opens a new match of the game on one of the servers that are compared. */
export type Opener = () => Promise<Table>;

const GAMES = 10;
export const MOVES_A_MATCH = 50;
const ROUNDS = 3;

export interface AloneFigures {
  medianMs: number;
  slowMs: number;
  movesPerSecond: number;
  bytesPerMove: number;
}

/** Whole games, one at a time. The servers take turns, so that other load falls on all alike. */
export async function oneMatch(games: Turn[][], servers: Opener[]): Promise<AloneFigures[]> {
  const runs = servers.map((open) => ({ open, times: [] as number[], bytes: 0 }));
  for (const turns of games.slice(0, GAMES)) {
    for (const run of runs) {
      const table = await run.open();
      const bytesToConnect = table.bytes();
      for (const turn of turns) run.times.push(await millisecondsOf(() => table.play(turn)));
      run.bytes += table.bytes() - bytesToConnect;
      table.close();
    }
  }
  return runs.map(({ times, bytes }) => ({
    medianMs: median(times),
    slowMs: quantile(times, 0.99),
    movesPerSecond: (1000 * times.length) / times.reduce((sum, time) => sum + time),
    bytesPerMove: bytes / times.length,
  }));
}

export interface CrowdFigures {
  medianMs: number;
  movesPerSecond: number;
}

/**
 * The first moves of many games at once, each played as fast as it is answered. The servers take
 * turns here too, and each is given its middle round.
 */
export async function manyMatches(games: Turn[][], servers: Opener[]): Promise<CrowdFigures[]> {
  const openings = games.map((turns) => turns.slice(0, MOVES_A_MATCH));
  const rounds = servers.map((): CrowdFigures[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, open] of servers.entries())
      rounds[index].push(await playAtOnce(openings, open));
  }
  return rounds.map(
    (figures) => figures.sort((a, b) => a.movesPerSecond - b.movesPerSecond)[(ROUNDS - 1) / 2],
  );
}

async function playAtOnce(games: Turn[][], open: Opener): Promise<CrowdFigures> {
  const tables = await Promise.all(games.map(() => open()));
  const times: number[] = [];
  const playOut = async (table: Table, index: number): Promise<void> => {
    for (const turn of games[index]) times.push(await millisecondsOf(() => table.play(turn)));
  };
  const totalMs = await millisecondsOf(() => Promise.all(tables.map(playOut)));
  for (const table of tables) table.close();
  return { medianMs: median(times), movesPerSecond: (1000 * times.length) / totalMs };
}
