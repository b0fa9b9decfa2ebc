/** `tavolo solve`: solves Ringo, or one position of it. docs/internals/ringo.md has the method. */

import { availableParallelism } from 'node:os';
import { makePosition } from '../../games/ringo/notation';
import { parseFlags, parseWholeNumber } from '../usage';
import { CACHE_HELP, CACHE_OPTION, openValues } from './options';
import { attackersWin, parseBoard } from './position';
import { RINGS } from './retrograde/grid';
import { solveTablebases } from './run';
import { describeSolution, parseAttackers, topTablebases } from './starts';

const HELP = `Usage: tavolo solve [--attackers N]... [--position TEXT]...
       tavolo solve verify | play   (each has its own --help)

Solves Ringo with five rings and the standard rules. All of it takes 30 GB of disk. A run that is
stopped goes on where it left off.

Options:
  --attackers N     solve only this number of attackers, from 2 to 7; may be repeated
  --position TEXT   say whether the attackers win, solving only what that needs; may be repeated.
                    Put the text in quotes
  --threads N       how many tables to solve at a time (one for each core, as memory allows)
${CACHE_HELP}

Once it is solved:
  verify            check random entries of the tables against the rules
  play              play the proof's strategy against bots

Example: tavolo solve --position "......../......../..A..A../....A.../.D...D.. 0 a"`;

export async function solve(args: string[]): Promise<void> {
  if (args[0] === 'verify') return (await import('./verify')).verifyCommand(args.slice(1));
  if (args[0] === 'play') return (await import('./play')).playCommand(args.slice(1));

  const { flags } = parseFlags(args, HELP, {
    ...CACHE_OPTION,
    attackers: { type: 'string', multiple: true },
    position: { type: 'string', multiple: true },
    threads: { type: 'string', default: `${availableParallelism()}` },
  });
  const threads = parseWholeNumber('--threads', flags.threads, 1, 1024);
  const boards = (flags.position ?? []).map(parseBoard);
  const counts = parseAttackers(flags.attackers, boards.length > 0 ? [] : [2, 3, 4, 5, 6, 7]);
  const values = openValues(flags.cache);

  await solveTablebases(counts.flatMap(topTablebases), values.cache, threads);
  for (const attackers of counts) console.log(describeSolution(values.cache, attackers));
  for (const board of boards) {
    const wins = await attackersWin(board, values, threads);
    console.log(`${makePosition(board, RINGS)}  for the attackers: ${wins ? 'win' : 'no win'}`);
  }
}
