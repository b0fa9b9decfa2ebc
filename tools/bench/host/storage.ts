import { setTimeout as sleep } from 'node:timers/promises';
import type { Game } from 'boardgame.io';
import type { TimeControl } from '../../../protocol/table';
import type { TestServer } from '../../harness/test-server';
import { formatNumber, printTable } from '../report';
import { TransportMatch, type ScriptedMove } from './match';
import { usageOf } from './usage';

/**
 * Alarms cost rows only as time passes, so these matches are played at a person's pace, twenty
 * times faster: five seconds a move, under clocks of 5 minutes + 3 s, and of 60 s a move.
 */
const THINKING_MS = 250;
const CLOCKS: Record<string, TimeControl | undefined> = {
  none: undefined,
  '5 min + 3 s': { kind: 'bank', seconds: 15, increment: 0.15 },
  '60 s a move': { kind: 'move', seconds: 3 },
};

/**
 * What the game of median length writes, from creation to last close. `server` is the metered host.
 */
export async function reportStorage(
  server: TestServer,
  game: Game,
  games: ScriptedMove[][],
): Promise<void> {
  const moves = games.toSorted((a, b) => a.length - b.length)[games.length >> 1];
  const rows = Object.entries(CLOCKS).map(async ([name, clock]) => {
    const match = await TransportMatch.open(server, game, { clock });
    const { matchID } = match;
    for (const move of moves) {
      await sleep(THINKING_MS);
      await match.play(move);
    }
    match.close();
    await sleep(THINKING_MS);
    const { rowsWritten, storedBytes } = await usageOf(server.url, matchID);
    return [
      name,
      `${rowsWritten}`,
      formatNumber(rowsWritten / moves.length, 2),
      formatNumber(storedBytes / 1000),
    ];
  });
  printTable(`A whole match of ${moves.length} moves`, [
    ['Clock', 'Rows written', 'Rows a move', 'kB stored'],
    ...(await Promise.all(rows)),
  ]);
}
