// Writes a fault as a file that `tavolo dev` opens.

import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { EXPORT_VERSION, type ExportedStep, type MatchExport } from '../../protocol/export';
import { errorCode } from '../usage';
import { writeWhole } from '../write-whole';
import type { Placed } from './findings';
import type { GameFacts } from './jobs';
import type { CheckOptions } from './options';
import type { Sandbox } from './sandbox';

/** The step that failed is not run again: it may be one that hangs. */
async function stepsTo(
  sandbox: Sandbox,
  { start, plays, failed }: Placed,
): Promise<ExportedStep[]> {
  const steps: ExportedStep[] = [{}, ...plays.map((play) => ({ play }))];
  const replayed = await sandbox.replay({ start, steps: failed ? steps.slice(0, -1) : steps });
  return steps.map((step, index) => replayed.steps[index] ?? step);
}

export async function exportFault(
  sandbox: Sandbox,
  facts: GameFacts,
  fault: Placed,
): Promise<MatchExport> {
  const { numPlayers, setupData, seed } = fault.start;
  return {
    format: 'tavolo-export',
    version: EXPORT_VERSION,
    game: facts.name,
    numPlayers,
    setupData,
    seed: facts.seed ?? seed,
    fault: fault.message,
    steps: await stepsTo(sandbox, fault),
  };
}

function quoted(word: string): string {
  return /^[\w@%+=:,./\\-]+$/.test(word) ? word : `"${word}"`;
}

/** Returns a line for the report: the command that opens the file, or why there is no file. */
export async function saveFault(
  exported: MatchExport,
  index: number,
  { file, wanted, out, isConfigured }: CheckOptions,
): Promise<string> {
  const path = join(out, `${exported.game.replace(/[^\p{L}\p{N}_-]/gu, '-')}-${index + 1}.json`);
  try {
    await mkdir(out, { recursive: true });
    writeWhole(path, `${JSON.stringify(exported)}\n`);
  } catch (error) {
    return `Could not write ${path} (${errorCode(error)}). Choose another folder with --out.`;
  }
  const ofFile = [file, ...(wanted === undefined ? [] : ['--game', wanted])];
  const words = [...(isConfigured ? ['--game', exported.game] : ofFile), '--open', path];
  return `Open it: npx tavolo dev ${words.map(quoted).join(' ')}`;
}
