// Matches that the workbench or `tavolo export` saved: `--replay` runs them as tests, and guesses learn from them.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { MatchExport } from '../../protocol/export';
import { readExport } from '../author/match-files';
import { UsageError } from '../usage';
import { placeFinding } from './findings';
import { counted, describeFinding } from './report';
import type { Sandbox } from './sandbox';

/** The `.json` files in a folder and below it, or else the one file that `path` names. */
export function savedFiles(path: string): string[] {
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
    const { finding } = await sandbox.replay({ start, steps });
    matches++;
    if (!finding) continue;
    differing++;
    const text = describeFinding(placeFinding(sandbox, start, finding));
    print(`\n${file} differs at step ${finding.plays.length}: ${text}`);
  }
  print(
    `\nReplayed ${counted(matches, 'match', 'matches')} of ${game}: ${counted(differing, 'differs', 'differ')}.`,
  );
  return matches > 0 ? differing === 0 : undefined;
}
