// Matches as files. `--replay` runs saved ones as tests, guesses learn from them, and each fault is
// written as one that `tavolo dev` opens.

import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EXPORT_VERSION, type ExportedStep, type MatchExport } from '../../protocol/export';
import { readExport } from '../author/match-files';
import { errorCode, shellWord, UsageError } from '../usage';
import { writeWhole } from '../write-whole';
import type { GameFacts } from './jobs';
import type { CheckOptions } from './options';
import { counted, describeFinding } from './report';
import type { Placed, Sandbox } from './sandbox';

/** The `.json` files in a folder and below it, or else the one file that `path` names. */
function savedFiles(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).sort();
  return names.filter((name) => /\.json$/i.test(name)).map((name) => join(path, name));
}

/** One file at a time, since an export may be large. */
export function* savedMatches(path: string, game: string): Generator<[string, MatchExport]> {
  for (const file of savedFiles(path)) {
    const match = readExport(readFileSync(file), file);
    if (match.game === game) yield [file, match];
  }
}

/** Prints each match of the game that now goes otherwise. Nothing if the folder has none of its matches. */
export async function replayAll(
  sandbox: Sandbox,
  game: string,
  path: string,
  print: (text: string) => void,
): Promise<boolean | undefined> {
  if (savedFiles(path).length === 0) throw new UsageError(`There is no saved match in ${path}.`);
  let [matches, differing] = [0, 0];
  for (const [file, { numPlayers, setupData, seed, steps }] of savedMatches(path, game)) {
    const start = { numPlayers, setupData, seed, overridesSeed: true };
    const { finding } = await sandbox.replay(start, steps);
    matches++;
    if (!finding) continue;
    differing++;
    print(`\n${file} differs at step ${finding.plays.length}: ${describeFinding(finding)}`);
  }
  print(
    `\nReplayed ${counted(matches, 'match', 'matches')} of ${game}: ${counted(differing, 'differs', 'differ')}.`,
  );
  return matches > 0 ? differing === 0 : undefined;
}

export async function exportFault(
  sandbox: Sandbox,
  facts: GameFacts,
  { start, plays, failed, message }: Placed,
): Promise<MatchExport> {
  const steps: ExportedStep[] = [{}, ...plays.map((play) => ({ play }))];
  // The step that failed is not run again: it may be one that hangs.
  const replayed = await sandbox.replay(start, failed ? steps.slice(0, -1) : steps);
  return {
    format: 'tavolo-export',
    version: EXPORT_VERSION,
    game: facts.name,
    ...start,
    seed: facts.seed ?? start.seed,
    fault: message,
    steps: steps.map((step, index) => replayed.steps[index] ?? step),
  };
}

/** Returns a line for the report: the command that opens the file, or why there is no file. */
export function saveFault(
  exported: MatchExport,
  index: number,
  { file, wanted, out, isConfigured }: CheckOptions,
): string {
  const path = join(out, `${exported.game.replace(/[^\p{L}\p{N}_-]/gu, '-')}-${index + 1}.json`);
  try {
    mkdirSync(out, { recursive: true });
    writeWhole(path, `${JSON.stringify(exported)}\n`);
  } catch (error) {
    return `Could not write ${path} (${errorCode(error)}). Choose another folder with --out.`;
  }
  const ofFile = [file, ...(wanted === undefined ? [] : ['--game', wanted])];
  const words = [...(isConfigured ? ['--game', exported.game] : ofFile), '--open', path];
  return `Open it: npx tavolo dev ${words.map(shellWord).join(' ')}`;
}
