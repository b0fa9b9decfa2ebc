// The rude visitor: one address that runs each loop under the default limits, beside polite players.

import { showProgress } from '../../../cli/progress';
import { formatNumber, printTable, type Row } from '../../harness/report';
import { type Cost, objectRequests } from '../../metered/cost';
import { withMeteredServer } from '../../metered/server';
import { LOOPS } from './loops';
import { measureLoop } from './measure';

function describeCost(cost: Cost | undefined): string {
  if (!cost) return '';
  const figures = [cost.rows, objectRequests(cost), cost.requests];
  return figures
    .map((figure) => formatNumber(figure, figure < 10 && figure % 1 ? 1 : 0))
    .join(' / ');
}

/** Prints each loop's costs, and returns the faults found. */
export async function runRudeVisitor(minutes: number): Promise<string[]> {
  const rows: Row[] = [['Loop', 'Runs', 'Refused as', 'Until then', 'A refused try', 'An hour']];
  const faults: string[] = [];
  for (const [index, loop] of LOOPS.entries()) {
    try {
      const result = await withMeteredServer((server) => measureLoop(server, loop, minutes));
      const { burst, refused, hourly } = result;
      const limit = burst.refusal ? `\`${burst.refusal}\`` : 'not refused';
      rows.push([loop.name, burst.attempts, limit, ...[burst, refused, hourly].map(describeCost)]);
      faults.push(...result.faults.map((fault) => `${loop.name}: ${fault}`));
    } catch (error) {
      faults.push(`${loop.name}: ${String(error)}`);
    }
    showProgress(index + 1, LOOPS.length, 'of the loops');
  }
  printTable("The rude visitor's costs, as rows written / object requests / Worker requests", rows);
  return faults;
}
