// `tavolo check`: plays random matches of an author's game, and reports what goes wrong in them.

import { readAbout } from '../author/about';
import { SAVED_MATCHES } from '../author/match-files';
import { readConfig } from '../site/config';
import { UsageError } from '../usage';
import type { GameFacts } from './jobs';
import { parseOptions, playerCounts, type CheckOptions } from './options';
import { withProgress } from '../progress';
import {
  counted,
  describeFault,
  describeFinding,
  describeSurvey,
  listNotes,
  listWarnings,
} from './report';
import { Sandbox } from './sandbox';
import { exportFault, replayAll, saveFault, savedMatches } from './saved';
import { shrink } from './shrink';
import { Survey } from './survey';

const EXIT = { sound: 0, fault: 1, unchecked: 2, interrupted: 130 };

/** The faults beyond this are counted, but not shrunk or printed. */
const MOST_FAULTS_SHOWN = 10;

type Print = (text: string) => void;
/** Whether the game showed no fault. Nothing if no move of it was played. */
type Verdict = boolean | undefined;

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

async function teachGuesser(sandbox: Sandbox, game: string, print: Print): Promise<void> {
  try {
    for (const [, { steps }] of savedMatches(SAVED_MATCHES, game)) await sandbox.study(steps);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    print(`Not all saved matches were learned from. ${error.message}`);
  }
}

async function checkIn(sandbox: Sandbox, given: CheckOptions, print: Print): Promise<Verdict> {
  const facts = await sandbox.load();
  if (given.replay !== undefined) return replayAll(sandbox, facts.name, given.replay, print);
  const { setupData = facts.setupData } = given;
  const options = { ...given, setupData };
  print(`Checking ${facts.name} on boardgame.io ${facts.version}, with seed ${options.seed}.`);
  if (facts.isGuessed) await teachGuesser(sandbox, facts.name, print);
  const survey = new Survey(sandbox, playerCounts(facts, options.players), options);
  await withProgress(() => survey.progress, survey.run());
  checkStarted(survey, facts, options);
  print(describeSurvey(survey, facts));

  const { faults } = survey;
  for (const [index, found] of faults.slice(0, MOST_FAULTS_SHOWN).entries()) {
    const progress = { share: index / faults.length, label: `shrinking fault ${index + 1}` };
    const fault = await withProgress(() => progress, shrink(sandbox, found));
    const saved = saveFault(await exportFault(sandbox, facts, fault), index, options);
    print(`\n${describeFault(fault, index)}\n  ${saved}`);
  }

  const warnings = listWarnings(survey, facts);
  for (const warning of warnings) print(`\nWarning: ${warning}`);
  for (const note of listNotes(survey, facts, options)) print(`\nNote: ${note}`);
  if (survey.moves === 0 && faults.length === 0) {
    print('\nNo move was played, so the game is not checked.');
    return undefined;
  }
  const played = counted(survey.matches, 'match', 'matches');
  const shown = faults.length > MOST_FAULTS_SHOWN ? ` (${MOST_FAULTS_SHOWN} shown)` : '';
  print(
    `\n${counted(faults.length, 'fault')}${shown} and ${counted(warnings.length, 'warning')} in ${played}.`,
  );
  return faults.length === 0;
}

export function checkGame(options: CheckOptions, print: Print): Promise<Verdict> {
  return Sandbox.with(options, (sandbox) => checkIn(sandbox, options, print));
}

export async function check(args: string[]): Promise<void> {
  // Unlike death by the signal, an exit removes the temporary files.
  process.once('SIGINT', () => process.exit(EXIT.interrupted));
  // The code of any failure from here on. The command's usual one would pass for a fault.
  process.exitCode = EXIT.unchecked;
  const options = parseOptions(args);
  const { games } = await readConfig({ file: options.file, game: options.wanted });
  if (options.movesFile && games.length > 1) {
    throw new UsageError('--moves lists the moves of one game. Choose it with --game.');
  }
  const isConfigured = options.file === undefined;
  const verdicts: Verdict[] = [];
  for (const [index, { game, bot, about }] of games.entries()) {
    if (index > 0) console.log();
    const source = { file: game.file, wanted: game.exportName, hasOwnBot: bot !== undefined };
    const configured = readAbout({ about });
    const { players = configured.players, setupData = configured.setupData } = options;
    const given = { ...options, ...source, players, setupData, isConfigured };
    verdicts.push(await checkGame(given, console.log));
  }
  // A folder of saved matches need not have some of every game.
  const isChecked = options.replay ? verdicts.includes(true) : !verdicts.includes(undefined);
  if (verdicts.includes(false)) process.exitCode = EXIT.fault;
  else if (isChecked) process.exitCode = EXIT.sound;
}
