/**
 * Checks random entries of the tablebases against the game's own rules. The solver shares no move
 * generation with those, so each entry must also follow from the entries that its moves lead to.
 */

import { pick, seededRandom, type Random } from '../../games/random';
import { makePosition } from '../../games/ringo/notation';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { victory, type Board } from '../../games/ringo/rules';
import { showProgress } from '../progress';
import { parseFlags, parseWholeNumber } from '../usage';
import { sidesOf } from './cache';
import { CACHE_HELP, CACHE_OPTION, openValues, SEED_OPTION } from './options';
import { formationsOf } from './retrograde/formations';
import { CELLS, mirror, RINGS } from './retrograde/grid';
import { nameOf, type Tablebase } from './retrograde/tablebase';
import { ownTablebases, parseAttackers } from './starts';
import { boardOf, successors, type Values } from './values';

const HELP = `Usage: tavolo solve verify [--attackers N]... [--each 100] [--seed 1]

Checks random entries of every table against the game's rules, each from the entries that its moves
lead to. It exits with 1 if any is wrong.

  --attackers N     only the tables with this many attackers; may be repeated
  --each N          how many entries of each table
${CACHE_HELP}`;

export function verifyCommand(args: string[]): void {
  const { flags } = parseFlags(args, HELP, {
    ...CACHE_OPTION,
    ...SEED_OPTION,
    attackers: { type: 'string', multiple: true },
    each: { type: 'string', default: '100' },
  });
  const tablebases = parseAttackers(flags.attackers, [2, 3, 4, 5, 6, 7]).flatMap(ownTablebases);
  const each = parseWholeNumber('--each', flags.each, 1, 1_000_000);
  const { checked, reached, faults } = verify(
    openValues(flags.cache),
    tablebases,
    each,
    flags.seed,
  );
  for (const fault of faults.slice(0, 20)) console.log(fault);
  console.log(
    `${checked} entries of ${tablebases.length} tables, ${reached} of them good for the attackers: ${faults.length} wrong`,
  );
  if (faults.length > 0) process.exitCode = 1;
}

export interface Verification {
  checked: number;
  /** How many of them say that the attackers reach their goal. */
  reached: number;
  faults: string[];
}

/** Checks as many entries of each tablebase, so that the small endings get their share. */
export function verify(
  values: Values,
  tablebases: Tablebase[],
  each: number,
  seed: string,
): Verification {
  const random = seededRandom(seed);
  const result: Verification = { checked: 0, reached: 0, faults: [] };
  for (const [index, tablebase] of tablebases.entries()) {
    const reaches = (board: Board): boolean => values.reaches(board, tablebase.goal);
    for (let sample = 0; sample < each; sample++) {
      const board = randomEntry(tablebase, random);
      const stored = reaches(board);
      result.checked++;
      result.reached += Number(stored);
      if (stored !== fromSuccessors(board, reaches)) {
        result.faults.push(`${nameOf(tablebase)} says ${stored} of ${makePosition(board, RINGS)}`);
      }
    }
    showProgress(index + 1, tablebases.length);
  }
  return result;
}

function fromSuccessors(board: Board, reaches: (board: Board) => boolean): boolean {
  const winner = victory(board, STANDARD)?.winner;
  if (winner) return winner === 'attackers';
  const next = successors(board);
  return board.toMove === 'attackers' ? next.some(reaches) : next.every(reaches);
}

function randomEntry(tablebase: Tablebase, random: Random): Board {
  const below = (count: number): number => Math.floor(random() * count);
  const formations = formationsOf(tablebase.slice);
  const stored = formations.at(below(formations.rows));
  const formation = below(2) ? stored.map(mirror) : stored;
  const free = [...CELLS.keys()].filter((cell) => !formation.includes(cell));
  const placement = Array.from(
    { length: tablebase.defenders },
    () => free.splice(below(free.length), 1)[0],
  );
  return boardOf(formation, placement, pick(sidesOf(tablebase), random));
}
