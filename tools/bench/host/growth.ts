import { setTimeout as sleep } from 'node:timers/promises';
import type { TestServer } from '../../harness/test-server';
import { figure, median, millisecondsOf, printTable } from '../report';
import { GameTable } from './table';
import { Tally } from './tally';
import { usageOf } from './usage';

/** Ten idle seconds make an object hibernate. */
const HIBERNATION_MS = 11_000;
const SAMPLES = 200;

const addOne = (table: GameTable): Promise<void> =>
  table.play({ seat: table.moves % 2, name: 'add', args: [] });

async function tallyAt(venue: TestServer, moves: number): Promise<GameTable> {
  const table = await GameTable.open(venue, Tally);
  while (table.moves < moves) await addOne(table);
  return table;
}

/** Does `work` at each table in turn, `count` times, and gives its median time and mean bytes. */
async function sample(
  tables: GameTable[],
  count: number,
  work: (table: GameTable) => Promise<void>,
) {
  const runs = tables.map((table) => ({ table, before: table.bytes(), times: [] as number[] }));
  for (let round = 0; round < count; round++) {
    for (const { table, times } of runs) times.push(await millisecondsOf(() => work(table)));
  }
  return runs.map(({ table, before, times }) => ({
    ms: median(times),
    bytes: (table.bytes() - before) / count,
  }));
}

/** How the cost of a move, a sync and a broadcast grows. `venue` is the metered host. */
export async function reportGrowth(venue: TestServer): Promise<void> {
  await reportLateMoves(venue);
  await reportSyncs(venue);
  await reportBroadcasts(venue);
}

async function reportLateMoves(venue: TestServer): Promise<void> {
  const late = await tallyAt(venue, 2000 - SAMPLES / 2);
  const [earlyMs, lateMs]: number[][] = [[], []];
  while (lateMs.length < SAMPLES) {
    const early = await tallyAt(venue, 10);
    while (early.moves < 30) {
      earlyMs.push(await millisecondsOf(() => addOne(early)));
      lateMs.push(await millisecondsOf(() => addOne(late)));
    }
    early.close();
  }

  const early = await tallyAt(venue, 20);
  await sleep(HIBERNATION_MS);
  const row = async (name: string, table: GameTable, times: number[]): Promise<string[]> => {
    const [before, bytes] = [await usageOf(venue.url, table.matchID), table.bytes()];
    await addOne(table);
    const after = await usageOf(venue.url, table.matchID);
    const read = after.wakings > before.wakings ? `${after.rowsRead - before.rowsRead}` : 'awake';
    const written = `${after.rowsWritten - before.rowsWritten}`;
    const cells = [name, figure(median(times), 2), figure(table.bytes() - bytes), written, read];
    table.close();
    return cells;
  };
  printTable('A move, early and late in a match', [
    ['Move', 'Median ms', 'Bytes', 'Rows written', 'Rows read on waking'],
    await row('20', early, earlyMs),
    await row('2,000', late, lateMs),
  ]);
}

async function reportSyncs(venue: TestServer): Promise<void> {
  const lengths = [20, 200, 2000];
  const tables = await Promise.all(lengths.map((moves) => tallyAt(venue, moves)));
  const figures = await sample(tables, 25, async (table) => {
    await table.connect([{ matchID: table.matchID }]);
    table.disconnectLast();
  });
  printCosts('A spectator connects and syncs', 'Moves so far', lengths, figures);
  for (const table of tables) table.close();
}

async function reportBroadcasts(venue: TestServer): Promise<void> {
  const audiences = [0, 10, 100];
  const tables: GameTable[] = [];
  for (const length of audiences) {
    const table = await tallyAt(venue, 2);
    if (length > 0) await table.connect(Array.from({ length }, () => ({ matchID: table.matchID })));
    tables.push(table);
  }
  const figures = await sample(tables, SAMPLES, addOne);
  printCosts('A move reaches everyone', 'Spectators', audiences, figures);
  for (const table of tables) table.close();
}

function printCosts(
  title: string,
  variable: string,
  values: number[],
  figures: { ms: number; bytes: number }[],
): void {
  printTable(title, [
    [variable, 'Median ms', 'Bytes', 'ms a kB'],
    ...figures.map(({ ms, bytes }, index) => [
      figure(values[index]),
      figure(ms, 2),
      figure(bytes),
      figure((1000 * ms) / bytes, 3),
    ]),
  ]);
}
