/** The whole solution: each number of attackers, with its counts and the result of its start. */

import type { Board } from '../../games/ringo/rules';
import { CHOICES, DEFAULTS, startingBoard } from '../../games/ringo/setup';
import { parseWholeNumber } from '../usage';
import type { Cache } from './cache';
import { attackersOf } from './retrograde/formations';
import { MAX_DEFENDERS } from './retrograde/placements';
import {
  ALWAYS_EXACT,
  findTablebase,
  MAX_ATTACKERS,
  withDependencies,
  type Goal,
  type Tablebase,
} from './retrograde/tablebase';
import { PROOF_SPREAD, Values, type Value } from './values';

const RESULTS: Record<Value, string> = {
  win: 'the attackers win',
  draw: 'a draw',
  loss: 'the defenders win',
};

/** The values of `--attackers`, each once and the lowest first. */
export function parseAttackers(
  texts: string[] | undefined,
  byDefault: number[],
  least = 2,
): number[] {
  const counts = texts?.map((text) =>
    parseWholeNumber('--attackers', text, least, MAX_ATTACKERS.win),
  );
  return [...new Set(counts ?? byDefault)].sort((a, b) => a - b);
}

/** The tablebases with all attackers on the outer ring. The others are their dependencies. */
export function topTablebases(attackers: number): Tablebase[] {
  const goals: Goal[] = attackers <= ALWAYS_EXACT ? ['win', 'hold'] : ['win'];
  const slice = [0, 0, 0, 0, 0, attackers];
  return goals.map(
    (goal) =>
      findTablebase({ goal, slice, defenders: MAX_DEFENDERS, spread: PROOF_SPREAD }) as Tablebase,
  );
}

/** How many positions, with the attackers to move, each side wins against 1 to 4 defenders. */
function countWins(cache: Cache, attackers: number): Record<'won' | 'lost', number[]> {
  const won = Array<number>(MAX_DEFENDERS).fill(0);
  const lost = [...won];
  for (const tablebase of ownTablebases(attackers)) {
    const { positions, reached } = cache.summaryOf(tablebase);
    if (tablebase.goal === 'win') won[tablebase.defenders - 1] += reached;
    else lost[tablebase.defenders - 1] += positions - reached;
  }
  return { won, lost };
}

/** The tablebases with just this many attackers. */
export function ownTablebases(attackers: number): Tablebase[] {
  const all = withDependencies(topTablebases(attackers));
  return all.filter(({ slice }) => attackersOf(slice) === attackers);
}

export function startOf(attackers: number): Board | undefined {
  const choice = CHOICES.attackers.find((count) => count === attackers);
  return choice && startingBoard({ ...DEFAULTS, attackers: choice });
}

/** What the solved tablebases say of one number of attackers. */
export function describeSolution(cache: Cache, attackers: number): string {
  const list = (counts: number[]): string =>
    counts.map((count) => count.toLocaleString('en').padStart(17)).join('');
  const { won, lost } = countWins(cache, attackers);
  const sweeps = Math.max(
    ...ownTablebases(attackers).map((tablebase) => cache.summaryOf(tablebase).sweeps),
  );
  const start = startOf(attackers);
  const values = new Values(cache);
  const isExact = attackers <= ALWAYS_EXACT;
  const result = (board: Board): string => {
    if (isExact) return RESULTS[values.valueOf(board)];
    return values.wins(board) ? RESULTS.win : 'not proved';
  };
  return [
    `${attackers} attackers${start ? `, from the start: ${result(start)}` : ''}`,
    `  Defenders       ${list([1, 2, 3, 4])}`,
    `  ${isExact ? 'Attackers win   ' : 'Proved wins     '}${list(won)}`,
    ...(isExact ? [`  Defenders win   ${list(lost)}`] : []),
    `  No win takes more than ${sweeps} moves from one capture or step inward to the next.`,
  ].join('\n');
}
