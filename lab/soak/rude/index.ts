// The rude visitor: one address that runs each loop under the default limits, beside polite players.

import { join } from 'node:path';
import { type Cost, objectRequests } from './cost';
import { LOOPS } from './loops';
import { type LoopResult, measureLoop } from './measure';
import { startMeteredServer } from './server';

function describeCost(cost: Cost | undefined): string {
  if (!cost) return '';
  const figures = [cost.rows, objectRequests(cost), cost.requests];
  return figures
    .map((figure) => figure.toLocaleString('en', { maximumFractionDigits: figure < 10 ? 1 : 0 }))
    .join(' / ');
}

function describeResult({ name, burst, refused, hourly }: LoopResult): string {
  const limit = burst.refusal ? `\`${burst.refusal}\`` : 'not refused';
  const costs = [burst, refused, hourly].map(describeCost);
  return `| ${[name, burst.attempts, limit, ...costs].join(' | ')} |`;
}

/** Prints each loop's costs as a row of a Markdown table, and returns the faults found. */
export async function runRudeVisitor(folder: string, minutes: number): Promise<string[]> {
  console.log("The rude visitor's costs, as rows written / object requests / Worker requests:");
  console.log('| Loop | Runs | Refused as | Until then | A refused try | An hour |');
  console.log('| - | - | - | - | - | - |');
  const faults: string[] = [];
  for (const [index, loop] of LOOPS.entries()) {
    const server = await startMeteredServer(join(folder, `rude-${index}`));
    const found: string[] = [];
    try {
      const result = await measureLoop(server, loop, minutes);
      console.log(describeResult(result));
      found.push(...result.faults);
    } catch (error) {
      found.push(String(error));
    } finally {
      await server.stop();
    }
    if (server.errors.length > 0) found.push(`the host logged ${server.errors[0]}`);
    faults.push(...found.map((fault) => `${loop.name}: ${fault}`));
  }
  return faults;
}
