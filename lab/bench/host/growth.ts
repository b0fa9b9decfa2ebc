// How the cost of a move, a sync and a broadcast grows with a match's length and its audience.

import { setTimeout as sleep } from 'node:timers/promises';
import { formatNumber, median, measureMs, printTable, type Row } from '../../harness/report';
import { hostTestServer } from '../../harness/test-server';
import { TransportMatch } from '../../harness/transport-match';
import type { MeteredServer } from '../../metered/server';
import { Tally } from '../../metered/tally';

/** Ten idle seconds make an object hibernate. */
const HIBERNATION_MS = 11_000;
const SAMPLES = 200;

const addOne = (match: TransportMatch): Promise<void> =>
  match.play({ seat: match.moves % 2, name: 'add', args: [] });

/** Opens a match of Tally, and plays that many moves in it. */
async function openTallyAfter(server: MeteredServer, moves: number): Promise<TransportMatch> {
  const match = await TransportMatch.open(hostTestServer(server.url), Tally);
  while (match.moves < moves) await addOne(match);
  return match;
}

/** Does `work` on each match in turn, `count` times, and gives its median time and mean bytes. */
async function sample(
  matches: TransportMatch[],
  count: number,
  work: (match: TransportMatch) => Promise<void>,
) {
  const runs = matches.map((match) => ({ match, before: match.bytes(), times: [] as number[] }));
  for (let round = 0; round < count; round++) {
    for (const { match, times } of runs) times.push(await measureMs(() => work(match)));
  }
  return runs.map(({ match, before, times }) => ({
    ms: median(times),
    bytes: (match.bytes() - before) / count,
  }));
}

export async function reportGrowth(server: MeteredServer): Promise<void> {
  await reportLateMoves(server);
  await reportSyncs(server);
  await reportBroadcasts(server);
}

async function reportLateMoves(server: MeteredServer): Promise<void> {
  const late = await openTallyAfter(server, 2000 - SAMPLES / 2);
  const [earlyMs, lateMs]: number[][] = [[], []];
  while (lateMs.length < SAMPLES) {
    const early = await openTallyAfter(server, 10);
    while (early.moves < 30) {
      earlyMs.push(await measureMs(() => addOne(early)));
      lateMs.push(await measureMs(() => addOne(late)));
    }
    early.close();
  }

  const early = await openTallyAfter(server, 20);
  await sleep(HIBERNATION_MS);
  const row = async (name: string, match: TransportMatch, times: number[]): Promise<Row> => {
    const bytesBefore = match.bytes();
    const { rows, rowsRead, wakeUps } = await server.measure(() => addOne(match));
    const bytes = match.bytes() - bytesBefore;
    match.close();
    return [name, formatNumber(median(times), 2), bytes, rows, wakeUps > 0 ? rowsRead : 'awake'];
  };
  printTable('A move, early and late in a match', [
    ['Move', 'Median ms', 'Bytes', 'Rows written', 'Rows read on waking'],
    await row('20', early, earlyMs),
    await row('2,000', late, lateMs),
  ]);
}

async function reportSyncs(server: MeteredServer): Promise<void> {
  const lengths = [20, 200, 2000];
  const matches = await Promise.all(lengths.map((moves) => openTallyAfter(server, moves)));
  const figures = await sample(matches, 25, async (match) => {
    await match.connect([{ matchID: match.matchID }]);
    match.disconnectLast();
  });
  printCosts('A spectator connects and syncs', 'Moves so far', lengths, figures);
  for (const match of matches) match.close();
}

async function reportBroadcasts(server: MeteredServer): Promise<void> {
  const spectatorCounts = [0, 10, 100];
  const matches: TransportMatch[] = [];
  for (const length of spectatorCounts) {
    const match = await openTallyAfter(server, 2);
    if (length > 0) await match.connect(Array.from({ length }, () => ({ matchID: match.matchID })));
    matches.push(match);
  }
  const figures = await sample(matches, SAMPLES, addOne);
  printCosts('A move reaches everyone', 'Spectators', spectatorCounts, figures);
  for (const match of matches) match.close();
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
      values[index],
      formatNumber(ms, 2),
      bytes,
      formatNumber((1000 * ms) / bytes, 3),
    ]),
  ]);
}
