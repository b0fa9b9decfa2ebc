import { setTimeout as sleep } from 'node:timers/promises';
import type { Game } from 'boardgame.io';
import type { TimeControl } from '../../../protocol/table';
import type { TestServer } from '../../harness/test-server';
import { figure, printTable } from '../report';
import { GameTable, type Turn } from './table';
import { usageOf } from './usage';

/**
 * Alarms cost rows only as time passes, so these matches are played at a person's pace, twenty
 * times faster: five seconds a move, under clocks of 5+3 minutes and seconds, and 60 s a move.
 */
const THINKING_MS = 250;
const CLOCKS: Record<string, TimeControl | undefined> = {
  none: undefined,
  '5 min + 3 s': { kind: 'bank', seconds: 15, increment: 0.15 },
  '60 s a move': { kind: 'move', seconds: 3 },
};

/** What the match of middle length writes, from its creation to the last socket's close, on the metered host. */
export async function reportStorage(venue: TestServer, game: Game, games: Turn[][]): Promise<void> {
  const turns = games.toSorted((a, b) => a.length - b.length)[games.length >> 1];
  const rows = Object.entries(CLOCKS).map(async ([name, clock]) => {
    const table = await GameTable.open(venue, game, { clock });
    const { matchID } = table;
    for (const turn of turns) {
      await sleep(THINKING_MS);
      await table.play(turn);
    }
    table.close();
    await sleep(THINKING_MS);
    const { rowsWritten, storedBytes } = await usageOf(venue.url, matchID);
    return [
      name,
      `${rowsWritten}`,
      figure(rowsWritten / turns.length, 2),
      figure(storedBytes / 1000),
    ];
  });
  printTable(`A whole match of ${turns.length} moves`, [
    ['Clock', 'Rows written', 'Rows a move', 'kB stored'],
    ...(await Promise.all(rows)),
  ]);
}
