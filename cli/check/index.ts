// `tavolo check`: plays random matches of an author's game, and reports what goes wrong in them.

import { readAbout } from '../author/about';
import { readConfig } from '../site/config';
import { UsageError } from '../usage';
import { exportFault, saveFault } from './fault-file';
import type { GameFacts } from './jobs';
import { parseOptions, playerCounts, type CheckOptions } from './options';
import { withProgress } from '../progress';
import {
  counted,
  describeFault,
  describeFinding,
  listNotes,
  listWarnings,
  makeTable,
} from './report';
import { Sandbox } from './sandbox';
import { shrink } from './shrink';
import { Survey } from './survey';

const EXIT = { sound: 0, fault: 1, unchecked: 2, interrupted: 130 };

/** The faults beyond this are counted, but not shrunk or printed. */
const MOST_FAULTS_SHOWN = 10;

type Print = (text: string) => void;

/** Throws if no match began for want of the right `setupData`, which is no fault of the game. */
function checkStarted(survey: Survey, facts: GameFacts, { setupData }: CheckOptions): void {
  if (survey.hasStarted) return;
  const advice = `Give the game's setupData with --setup, such as --setup '{"size":9}', or export it as about.setupData.`;
  if (survey.playable.length === 0) {
    const [{ rejection }] = survey.tallies;
    throw new UsageError(`validateSetupData refuses every match: ${rejection}\n${advice}`);
  }
  const [fault] = survey.faults;
  if (setupData === undefined && facts.takesSetupData && fault.kind === 'throw') {
    throw new UsageError(`Without setupData, ${describeFinding(fault)}\n${advice}`);
  }
}

async function checkIn(sandbox: Sandbox, given: CheckOptions, print: Print): Promise<boolean> {
  const facts = await sandbox.load();
  const { setupData = facts.setupData } = given;
  const options = { ...given, setupData };
  const survey = new Survey(sandbox, facts, playerCounts(facts, options.players), options);
  print(`Checking ${facts.name} on boardgame.io ${facts.version}, with seed ${options.seed}.`);
  await withProgress(
    () => survey.progress,
    () => survey.run(),
  );
  checkStarted(survey, facts, options);
  if (facts.hasEnumerate) print(`\n${makeTable(survey.playable)}`);

  const { faults } = survey;
  for (const [index, found] of faults.slice(0, MOST_FAULTS_SHOWN).entries()) {
    const progress = { share: index / faults.length, label: `shrinking fault ${index + 1}` };
    const fault = await withProgress(
      () => progress,
      () => shrink(sandbox, found),
    );
    const saved = await saveFault(await exportFault(sandbox, facts, fault), index, options);
    print(`\n${describeFault(fault, index)}\n  ${saved}`);
  }

  const warnings = listWarnings(survey, facts);
  for (const warning of warnings) print(`\nWarning: ${warning}`);
  for (const note of listNotes(survey, facts, options)) print(`\nNote: ${note}`);
  const played = facts.hasEnumerate
    ? counted(survey.matches, 'match', 'matches')
    : counted(survey.matches, 'setup');
  const shown = faults.length > MOST_FAULTS_SHOWN ? ` (${MOST_FAULTS_SHOWN} shown)` : '';
  print(
    `\n${counted(faults.length, 'fault')}${shown} and ${counted(warnings.length, 'warning')} in ${played}.`,
  );
  return faults.length === 0;
}

/** Prints the report, and returns whether the game showed no fault. */
export function checkGame(options: CheckOptions, print: Print): Promise<boolean> {
  return Sandbox.with(options, (sandbox) => checkIn(sandbox, options, print));
}

export async function check(args: string[]): Promise<void> {
  // Unlike death by the signal, an exit removes the temporary files.
  process.once('SIGINT', () => process.exit(EXIT.interrupted));
  // The code of any failure from here on. The command's usual one would pass for a fault.
  process.exitCode = EXIT.unchecked;
  const options = parseOptions(args);
  const { games } = await readConfig({ file: options.file, game: options.wanted });
  const isConfigured = options.file === undefined;
  let outcome = EXIT.sound;
  for (const [index, { game, bot, about }] of games.entries()) {
    if (index > 0) console.log();
    const source = { file: game.file, wanted: game.exportName, hasOwnBot: bot !== undefined };
    const configured = readAbout({ about });
    const { players = configured.players, setupData = configured.setupData } = options;
    const isSound = await checkGame(
      { ...options, ...source, players, setupData, isConfigured },
      console.log,
    );
    if (!isSound) outcome = EXIT.fault;
  }
  process.exitCode = outcome;
}
