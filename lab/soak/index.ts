// `npm run soak`: the command's options and its report. run.ts drives the soak itself.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseFlags, UsageError, parseWholeNumber } from '../../cli/usage';
import { soakClub } from './club';
import { runRudeVisitor } from './rude';
import { Soak, type SoakOptions } from './run';
import { SoakServer } from './server';

const HELP = `Usage: npm run soak -- [options]

Plays the site's games, and one with secrets and four sides, against a tavolo serve of its own, on
loopback. Meanwhile it kills that process or its workerd, drops and stalls sockets, and lets matches
hibernate. Fails if a move, a turn notice, an ending or a listing is lost, if a move or a join counts
twice, if a secret reaches another viewer, or if a clock is charged for an outage.

Then a club plays a Swiss under kills of its own. Fails if a result is lost, wrong or counted twice,
if a match is made twice, if two meet twice, or if anybody forfeits.

Then one rude visitor runs costly loops under the default limits. Fails if a loop is never refused,
if it costs too much, or if anybody else is refused.

  --kills <number>     SIGKILLs, one in four of tavolo serve and the rest of workerd (default: 50)
  --moves <number>     Moves to play, at least; 0 skips these matches (default: 10000)
  --lulls <number>     Pauses long enough to hibernate (default: 3)
  --matches <number>   Matches at once (default: 12)
  --settle <seconds>   How long the directory has after the last kill; 0 skips it (default: 90)
  --club <members>     An even number; 0 skips the club (default: 64, or 0 with --kills or --moves)
  --rude <minutes>     Simulated time for each of the rude visitor's loops; 0 skips it
                       (default: 60, or 0 with --kills or --moves)
  --seed <text>        Decides the moves, and when trouble comes (default: tavolo)`;

export async function soak(args: string[]): Promise<void> {
  const { flags } = parseFlags(args, HELP, {
    kills: { type: 'string' },
    moves: { type: 'string' },
    lulls: { type: 'string', default: '3' },
    matches: { type: 'string', default: '12' },
    settle: { type: 'string', default: '90' },
    club: { type: 'string' },
    rude: { type: 'string' },
    seed: { type: 'string', default: 'tavolo' },
  });
  const options = {
    seed: flags.seed,
    kills: parseWholeNumber('--kills', flags.kills ?? '50', 0, 10_000),
    moves: parseWholeNumber('--moves', flags.moves ?? '10000', 0, 1_000_000),
    lulls: parseWholeNumber('--lulls', flags.lulls, 0, 100),
    matches: parseWholeNumber('--matches', flags.matches, 1, 200),
    settle: parseWholeNumber('--settle', flags.settle, 0, 3600),
  };

  // A soak whose length is given keeps to that length, and does not add the visitor's minutes.
  const hasLength = (flags.kills ?? flags.moves) !== undefined;
  const isSized = options.moves > 0 && hasLength;
  const members = parseWholeNumber('--club', flags.club ?? (hasLength ? '0' : '64'), 0, 128);
  if (members % 2 === 1) throw new UsageError('--club must be an even number.');
  const rudeMinutes = parseWholeNumber('--rude', flags.rude ?? (isSized ? '0' : '60'), 0, 600);

  // Node runs the `exit` handlers that end workerd on an exit, but not on death by signal.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

  const folder = await mkdtemp(join(tmpdir(), 'tavolo-soak-'));
  const faults = [
    ...(options.moves > 0 ? await playThroughFaults(folder, options) : []),
    ...(members > 0 ? await playInClub(join(folder, 'club'), members, flags.seed) : []),
    ...(rudeMinutes > 0 ? await runRudeVisitor(rudeMinutes) : []),
  ];
  if (faults.length > 0) {
    throw new UsageError(`The soak failed. Its matches are in ${folder}.\n${faults.join('\n')}`);
  }
  if (options.moves > 0) {
    console.log('No move was lost or applied twice, and every client ended equal to the server.');
    console.log('No notice or ending was lost, no secret leaked, and no clock paid for an outage.');
  }
  console.log('The soak found no fault.');
  await rm(folder, { recursive: true });
}

async function playThroughFaults(folder: string, options: SoakOptions): Promise<string[]> {
  const server = new SoakServer(folder);
  const run = new Soak(server, options);
  const progress = setInterval(() => {
    const megabytes = Math.round(process.memoryUsage.rss() / 1e6);
    const state = `${Math.round(process.uptime())} s, ${megabytes} MB, ${run.faults.length} faults`;
    console.error(`${state}: ${summary(run)}`);
  }, 15_000);
  try {
    await run.run();
  } finally {
    clearInterval(progress);
    await server.close();
  }

  console.log(summary(run));
  if (run.settledMs !== undefined) {
    const seconds = Math.round(run.settledMs / 1000);
    console.log(
      `All ${run.listed.length} listed matches were right ${seconds} s after the last kill.`,
    );
  }
  return [...run.faults, ...server.faults];
}

async function playInClub(folder: string, members: number, seed: string): Promise<string[]> {
  const server = new SoakServer(folder);
  const faults = await soakClub(server, members, seed).finally(() => server.close());
  return [...faults, ...server.faults];
}

function summary({ counts, finished }: Soak): string {
  const matches = [...finished].map(([game, count]) => `${count} matches of ${game}`);
  const events = Object.entries(counts).map(([name, count]) => `${count} ${name}`);
  return [...events, ...matches].join(', ');
}
